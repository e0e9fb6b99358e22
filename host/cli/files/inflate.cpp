#include "files/inflate.hpp"

#ifdef LANEPACK_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif

#include <algorithm>
#include <new>
#include <vector>

#include "common/progress.hpp"

namespace lanepack::cli {
namespace {

bool has_gzip_header(std::string_view start) {
  const std::uint64_t flags = integer_at(start, 3, 1), level = integer_at(start, 8, 1);
  const std::uint64_t system = integer_at(start, 9, 1);
  return start.size() >= 20 && flags < 32 && level <= 4 && (system <= 19 || system == 255);
}

}  // namespace

#ifdef LANEPACK_ZLIB

namespace {

constexpr size_t piece_bytes = 1 << 20;

const Bytef* as_bytes(const char* data) { return reinterpret_cast<const Bytef*>(data); }

class inflater {
 public:
  static constexpr int bare = -MAX_WBITS, gzip = 16 + MAX_WBITS;

  explicit inflater(int wrapping) {
    if (inflateInit2(&stream_, wrapping) != Z_OK) throw std::bad_alloc();
  }
  inflater(const inflater&) = delete;
  inflater& operator=(const inflater&) = delete;
  ~inflater() { inflateEnd(&stream_); }

  /// Hands all that `packed` unpacks to `take`, in pieces. Returns false if it is not valid.
  template <class Take>
  bool feed(std::string_view packed, const Take& take) {
    stream_.next_in = as_bytes(packed.data());
    stream_.avail_in = packed.size();
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(piece_.data());
      stream_.avail_out = piece_.size();
      status_ = inflate(&stream_, Z_NO_FLUSH);
      if (status_ == Z_MEM_ERROR) throw std::bad_alloc();
      take(piece_.data(), piece_.size() - stream_.avail_out);
    } while (status_ == Z_OK && stream_.avail_out == 0);
    return status_ == Z_OK || status_ == Z_BUF_ERROR || ended();
  }

  bool ended() const { return status_ == Z_STREAM_END; }

 private:
  z_stream stream_{};
  int status_ = Z_OK;
  std::vector<char> piece_ = std::vector<char>(piece_bytes);
};

template <class Visit>
void for_each_piece(const file& source, const char* label, const Visit& visit) {
  const std::uint64_t size = source.size();
  progress bar(label, size);
  for (std::uint64_t first = 0; first < size; first += piece_bytes) {
    const std::string piece =
        source.read(first, std::min<std::uint64_t>(piece_bytes, size - first));
    visit(piece);
    bar.advance(piece.size());
  }
}

constexpr const char* wrong_crc = "is damaged: its CRC is not the one that the archive lists";
constexpr const char* wrong_size = "is damaged: its size is not the one that the archive lists";

}  // namespace

file inflate_checked(const file& packed, std::uint64_t bytes, std::uint64_t crc,
                     const file& scratch) {
  inflater stream(inflater::bare);
  std::uint64_t written = 0;
  uLong found = 0;
  const auto keep = [&](const char* data, size_t count) {
    if (count > bytes - written) packed.fail(wrong_size);
    scratch.write(written, data, count);
    found = crc32(found, as_bytes(data), count);
    written += count;
  };
  for_each_piece(packed, "unpacking", [&](std::string_view piece) {
    if (!stream.feed(piece, keep)) packed.fail("is damaged: it does not unpack");
  });
  if (!stream.ended() || written != bytes) packed.fail(wrong_size);
  if (found != crc) packed.fail(wrong_crc);
  return scratch.part(0, bytes, packed.name());
}

void check_crc(const file& contents, std::uint64_t crc) {
  uLong found = 0;
  for_each_piece(contents, "checking", [&](std::string_view piece) {
    found = crc32(found, as_bytes(piece.data()), piece.size());
  });
  if (found != crc) contents.fail(wrong_crc);
}

bool starts_as_gzip(std::string_view start) {
  return has_gzip_header(start) && inflater(inflater::gzip).feed(start, [](const char*, size_t) {});
}

#else

file inflate_checked(const file& packed, std::uint64_t, std::uint64_t, const file&) {
  packed.fail(
      "is compressed, and this lanepack was built without zlib; unpack it with unzip, or build "
      "with zlib's headers (zlib1g-dev)");
}

void check_crc(const file&, std::uint64_t) {}

bool starts_as_gzip(std::string_view start) { return has_gzip_header(start); }

#endif

}  // namespace lanepack::cli
