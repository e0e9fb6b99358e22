// The user's tuning file.
#pragma once

#include <filesystem>

#include "variant/tuning.hpp"

namespace lanepack::detail {

class tuning_file {
 public:
  /// `LANEPACK_TUNING_FILE`, or tuning.json in the user's settings folder.
  tuning_file();

  const std::filesystem::path& path() const { return path_; }
  /// None if there is no file. Throws if it cannot be used, and says why.
  std::vector<tuning_entry> read() const;
  /// None if it cannot be used, which a process says once on stderr.
  std::vector<tuning_entry> read_or_report() const;
  /// Makes the folder, and throws what `save` would, as far as that can be known.
  void prepare_to_save() const;
  /// Loses nothing that another process saves meanwhile. Leaves an unusable file as it is.
  void save(const std::vector<tuning_entry>& added) const;

 private:
  /// Gives the errors of `step` this file's name.
  template <class Step>
  auto named(Step step) const;
  std::string contents() const;

  std::filesystem::path path_;
};

}  // namespace lanepack::detail
