#include "files/zip.hpp"

#include <zip.h>

#include <algorithm>
#include <exception>
#include <new>

#include "common/progress.hpp"
#include "files/tensor_choice.hpp"

namespace lanepack::cli {
namespace {

constexpr size_t piece_bytes = 1 << 20;
constexpr const char* damaged_directory = "the zip archive's directory is damaged";
constexpr const char* wrong_size = "is damaged: its size is not the one that the archive lists";

}  // namespace

/// A `file` as a source for libzip.
struct zip_archive::cursor {
  const file& source;
  std::uint64_t size = source.size();
  std::uint64_t position = 0;
  zip_error_t error = {};
  std::exception_ptr failed_read = nullptr;  // Nothing may be thrown through libzip.

  zip_int64_t answer(void* data, zip_uint64_t bytes, zip_source_cmd_t command) try {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_STAT:
        static_cast<zip_stat_t*>(data)->size = size;
        static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_READ:
        bytes = std::min(bytes, size - position);
        source.read(position, static_cast<char*>(data), bytes);
        position += bytes;
        return static_cast<zip_int64_t>(bytes);
      case ZIP_SOURCE_SEEK: {
        const auto target = zip_source_seek_compute_offset(position, size, data, bytes, &error);
        if (target < 0) return -1;
        position = target;
        return 0;
      }
      case ZIP_SOURCE_TELL:
        return static_cast<zip_int64_t>(position);
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&error, data, bytes);
      default:  // Opening, closing and freeing.
        return 0;
    }
  } catch (...) {
    failed_read = std::current_exception();
    zip_error_set(&error, ZIP_ER_READ, 0);
    return -1;
  }

  /// The code of a failure that lies in the archive's contents. Any other is thrown.
  int fault_in(const zip_error_t* failure) const {
    if (failed_read) std::rethrow_exception(failed_read);
    if (zip_error_code_zip(failure) == ZIP_ER_MEMORY) throw std::bad_alloc();
    return zip_error_code_zip(failure);
  }
};

zip_archive::zip_archive(const file& source)
    : cursor_(new cursor{source}), archive_(nullptr, zip_discard) {
  zip_error_t failure = {};
  zip_source_t* input = zip_source_function_create(
      [](void* self, auto... request) { return static_cast<cursor*>(self)->answer(request...); },
      cursor_.get(), &failure);
  if (input == nullptr) throw std::bad_alloc();
  archive_.reset(zip_open_from_source(input, ZIP_RDONLY, &failure));
  if (archive_) return;
  zip_source_free(input);
  cursor_->fault_in(&failure);  // Its codes do not tell these two causes apart.
  source.fail(std::string("is truncated, or ") + damaged_directory);
}

zip_archive::~zip_archive() = default;

std::vector<std::string> zip_archive::names() const {
  std::vector<std::string> all;
  while (const char* name = zip_get_name(archive_.get(), all.size(), ZIP_FL_ENC_RAW))
    all.emplace_back(name);
  return all;
}

file zip_archive::open(size_t index, const scratch_maker& make_scratch) {
  const file& source = cursor_->source;
  zip_stat_t listed;
  if (zip_stat_index(archive_.get(), index, ZIP_FL_ENC_RAW, &listed) != 0)
    source.fail(damaged_directory);
  const file member = source.part(0, 0, source.name() + ": " + in_quotes(listed.name));
  const bool stored = listed.comp_method == ZIP_CM_STORE;
  if (listed.encryption_method != ZIP_EM_NONE) member.fail("is encrypted; unpack it first");
  if (!stored && listed.comp_method != ZIP_CM_DEFLATE) {
    member.fail("is compressed by zip method " + std::to_string(listed.comp_method) +
                ", not by deflate as NumPy does it; unpack it first");
  }
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> contents(
      zip_fopen_index(archive_.get(), index, 0), zip_fclose);
  if (!contents) {
    cursor_->fault_in(zip_get_error(archive_.get()));
    source.fail(damaged_directory);
  }

  const std::optional<file> scratch = stored ? std::nullopt : std::optional(make_scratch());
  progress bar(stored ? "checking" : "unpacking", listed.size);
  std::vector<char> piece(piece_bytes);
  std::uint64_t done = 0;
  while (const zip_int64_t step = zip_fread(contents.get(), piece.data(), piece.size())) {
    if (step < 0) break;
    if (static_cast<std::uint64_t>(step) > listed.size - done) member.fail(wrong_size);
    if (scratch) scratch->write(done, piece.data(), step);
    done += step;
    bar.advance(step);
  }
  const int fault = cursor_->fault_in(zip_file_get_error(contents.get()));
  if (fault == ZIP_ER_ZLIB) member.fail("is damaged: it does not unpack");
  if (fault != ZIP_ER_OK && fault != ZIP_ER_CRC) source.fail(damaged_directory);
  if (done != listed.size) member.fail(wrong_size);
  if (fault == ZIP_ER_CRC) member.fail("is damaged: its CRC is not the one that the archive lists");
  // libzip does not tell where a stored member lies, but it has just read up to the member's end.
  return scratch ? scratch->part(0, done, member.name())
                 : source.part(cursor_->position - done, done, member.name());
}

}  // namespace lanepack::cli
