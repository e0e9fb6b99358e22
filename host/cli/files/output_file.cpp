#include "files/output_file.hpp"

#include "base/files.hpp"
#include "base/system/folders.hpp"
#include "files/streams.hpp"
#include "lanepack/error.hpp"
#include "system/self.hpp"

namespace lanepack::cli {
namespace {

namespace fs = std::filesystem;

fs::path writable_target(const std::string& name) {
  const fs::path path = fs::u8path(name);
  std::error_code cause;
  if (!fs::status_known(fs::status(path, cause))) throw error(name + ": " + cause.message());
  if (const auto facts = detail::facts_at(path)) {
    if (facts->kind == detail::file_kind::folder) throw error(name + ": is a directory");
    if (facts->kind != detail::file_kind::regular)
      throw error(name + ": the output must be a regular file, or - for stdout");
    detail::require_writable(path);
  }
  fs::path target = detail::link_target(path);
  if (!target.has_filename()) throw error("the output '" + name + "' has no file name");
  return target;
}

detail::descriptor another_for(const detail::draft& made) {
  return detail::descriptor::copy_of(made.contents().number());
}

}  // namespace

output_file::output_file(const std::string& path) try {
  survive_failed_writes(false);
  if (path == standard_stream) {
    stream_ = take_standard_output();
    target_ = detail::scratch_folder() / "lanepack-scratch";
    contents_ = make_scratch();
    return;
  }
  target_ = writable_target(path);
  draft_.emplace(target_, 0666);
  contents_.emplace([&] { return another_for(*draft_); }, path);
  if (!draft_->leftover().empty()) remove_on_interrupt(&draft_->leftover());
} catch (const std::system_error& failure) {
  throw error(path + ": " + failure.code().message());
}

output_file::~output_file() { remove_on_interrupt(nullptr); }

std::optional<file_id> output_file::existing() const {
  return stream_ ? stream_->id() : id_of(target_);
}

file output_file::make_scratch() const {
  return {[&] { return another_for(detail::draft(target_, 0600)); },
          stream_ ? "temporary file in " + target_.parent_path().u8string() + " (" +
                        detail::scratch_variable + " chooses)"
                  : "temporary file beside " + contents_->name()};
}

void output_file::commit() {
  if (stream_) {
    send(*contents_, *stream_);
    return stream_->close();
  }
  contents_->close();
  contents_->named([&] { draft_->publish(); });
}

}  // namespace lanepack::cli
