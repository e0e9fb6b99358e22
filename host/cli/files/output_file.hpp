// A file that appears whole or not at all.
#pragma once

#include <filesystem>
#include <string>

#include "files/file.hpp"
#include "store/draft.hpp"

namespace lanepack::cli {

/// Collects the contents in a draft, of which an exception or a signal leaves nothing. Only
/// `commit` touches `path`. A process has one of these at a time.
class output_file {
 public:
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  const file& contents() const noexcept { return contents_; }
  /// A nameless file on the same disk, since the system's temporary folder may live in memory.
  file make_scratch() const;
  void commit();

 private:
  std::filesystem::path target_;
  detail::draft draft_;
  file contents_;
};

}  // namespace lanepack::cli
