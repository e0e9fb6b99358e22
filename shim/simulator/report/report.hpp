// The command's side of `lanepack run --profile` and `--listing`.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "base/temporary_folder.hpp"

namespace lanepack::simulator {

/// Members throw `error`.
class report {
 public:
  /// Either path may be empty. It fails at once if one cannot be written, and changes neither.
  report(std::filesystem::path profile_file, std::filesystem::path listing_file);

  /// For `record_launch`. It lasts as long as the report.
  const std::filesystem::path& folder() const { return records_.path(); }

  /// Writes the files, and prints the table.
  void write(std::ostream& table) const;

 private:
  std::filesystem::path profile_file_;
  std::filesystem::path listing_file_;
  detail::temporary_folder records_;
};

}  // namespace lanepack::simulator
