#include "files/foreign.hpp"

#include "files/inflate.hpp"
#include "files/names.hpp"

namespace lanepack::cli {
namespace {

using namespace std::string_view_literals;

bool ends_in(const file& source, std::string_view end) {
  return source.size() >= end.size() && source.read(source.size() - end.size(), end.size()) == end;
}

/// Parquet and the first Feather end with a footer, its length, and their magic again.
bool has_footer(const file& source, std::string_view start) {
  const std::uint64_t size = source.size();
  return size > 12 && ends_in(source, start.substr(0, 4)) &&
         source.read_integer(size - 8, 4) <= size - 12;
}

/// The first message is a padded flatbuffer, and an empty one comes last.
bool is_arrow_stream(const file& source, std::string_view start) {
  const std::uint64_t length = integer_at(start, 4, 4), root = integer_at(start, 8, 4);
  if (length % 8 != 0 || length + 16 > source.size() || root >= length) return false;
  const std::uint64_t to_fields = integer_at(start, 8 + root, 4);
  return to_fields >= 10 && to_fields <= root &&
         integer_at(start, 8 + root - to_fields, 2) == to_fields &&
         ends_in(source, "\xff\xff\xff\xff\0\0\0\0"sv);
}

bool is_gguf(const file&, std::string_view start) {
  const std::uint64_t version = integer_at(start, 4, 4);
  const std::uint64_t tensors = integer_at(start, 8, 8), keys = integer_at(start, 16, 8);
  return start.size() >= 24 && version >= 2 && version <= 9 && (tensors | keys) >> 24 == 0;
}

bool is_pickle(const file& source, std::string_view start) {
  if (start.size() < 12 || !ends_in(source, ".")) return false;
  if (start[1] >= 4) return start[2] == '\x95' && integer_at(start, 3, 8) < source.size();
  return "c}](\x8a"sv.find(start[2]) != std::string_view::npos;
}

bool is_gzip(const file& source, std::string_view start) {
  return has_extension(source.name(), ".gz") || starts_as_gzip(start);
}

/// Follows the blocks of the first frame, as RFC 8878 lays them out.
bool is_zstd(const file& source, std::string_view start) {
  constexpr std::uint64_t dictionary_bytes[] = {0, 1, 2, 4}, size_bytes[] = {0, 2, 4, 8};
  const std::uint64_t flags = integer_at(start, 4, 1), size = source.size();
  const bool one_segment = (flags & 32) != 0;
  std::uint64_t at = 5 + dictionary_bytes[flags & 3] + size_bytes[flags >> 6];
  if (!one_segment || flags >> 6 == 0) ++at;
  for (int blocks = 0; blocks < 8; ++blocks) {
    if (at + 3 > size) return false;
    const std::uint64_t header = source.read_integer(at, 3), kind = header >> 1 & 3;
    if (header == 0 || kind == 3 || header >> 3 > 1 << 17) return false;
    at += 3 + (kind == 1 ? 1 : header >> 3);
    if ((header & 1) == 0) continue;
    at += flags & 4;  // The checksum.
    return at == size || (at + 4 <= size && source.read(at, 4) == start.substr(0, 4));
  }
  return true;
}

bool is_xz(const file& source, std::string_view) { return ends_in(source, "YZ"); }

bool is_bzip2(const file&, std::string_view start) {
  return start.size() >= 10 && start.substr(4, 6) == "1AY&SY";
}

constexpr const char* unpack = "unpack it first, or pipe it unpacked to 'lanepack compact -'";
constexpr const char* save_column = "save one column of it as .npy";
constexpr const char* save_array = "save one array of it as .npy";
constexpr const char* save_pickled = "save the array with numpy.save";

constexpr foreign_format foreign_formats[] = {
    {"\x1f\x8b\x08", "a gzip file", unpack, is_gzip},
    {"\x28\xb5\x2f\xfd", "a Zstandard file", unpack, is_zstd},
    {"\xfd\x37zXZ\0"sv, "an xz file", unpack, is_xz},
    {"BZh", "a bzip2 file", unpack, is_bzip2},
    {"PAR1", "a Parquet file", save_column, has_footer},
    {"ARROW1\0\0"sv, "an Arrow (Feather) file", save_column},
    {"FEA1", "a Feather file", save_column, has_footer},
    {"\xff\xff\xff\xff", "an Arrow stream", save_column, is_arrow_stream},
    {"SQLite format 3\0"sv, "an SQLite database", save_column},
    {"GGUF", "a GGUF model", "use the model's .safetensors files", is_gguf},
    {"\x89HDF\r\n\x1a\n", "an HDF5 file", save_array},
    {"MATLAB 5.0 MAT-file", "a MATLAB file", save_array},
    {"MATLAB 7.3 MAT-file", "a MATLAB file", save_array},
    {"version https://git-lfs", "a Git LFS pointer, not the data", "run 'git lfs pull'"},
    {"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20", "a PyTorch checkpoint, which is a pickle",
     "save its tensors with safetensors.torch.save_file"},
    {"\x80\x02", "a Python pickle", save_pickled, is_pickle},
    {"\x80\x03", "a Python pickle", save_pickled, is_pickle},
    {"\x80\x04", "a Python pickle", save_pickled, is_pickle},
    {"\x80\x05", "a Python pickle", save_pickled, is_pickle},
};

}  // namespace

const foreign_format* find_foreign(std::string_view start) {
  for (const foreign_format& format : foreign_formats) {
    if (starts_with(start, format.magic)) return &format;
  }
  return nullptr;
}

}  // namespace lanepack::cli
