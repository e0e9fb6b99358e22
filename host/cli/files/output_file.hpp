// An output that appears whole or not at all.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/system/draft.hpp"
#include "files/file.hpp"

namespace lanepack::cli {

/// Collects the contents in a draft, of which an exception or a signal leaves nothing. Only
/// `commit` touches `path`, which may be "-" for stdout. A process has one of these at a time.
class output_file {
 public:
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  const file& contents() const noexcept { return *contents_; }
  bool is_stream() const noexcept { return stream_.has_value(); }
  /// The file that `commit` would replace or write to, if there is one.
  std::optional<file_id> existing() const;
  /// A nameless file on the same disk, since the system's temporary folder may live in memory.
  file make_scratch() const;
  /// The file that it replaces must be closed by now.
  void commit();

 private:
  std::optional<file> stream_;
  std::filesystem::path target_;  // For a stream, only the folder matters.
  std::optional<detail::draft> draft_;
  std::optional<file> contents_;
};

}  // namespace lanepack::cli
