#include "files/foreign.hpp"

#include <algorithm>

namespace lanepack::cli {
namespace {

using namespace std::string_view_literals;

constexpr const char* unpack = "unpack it first, or pipe it unpacked to 'lanepack compact -'";
constexpr const char* save_column = "save one column of it as .npy";
constexpr const char* save_array = "save one array of it as .npy";

constexpr foreign_format pickle(std::string_view protocol_and_opcode) {
  return {{protocol_and_opcode, 0, "."}, "a Python pickle", "save the array with numpy.save"};
}

constexpr foreign_format foreign_formats[] = {
    {{"\x1f\x8b\x08", 0xf9'00000000'e0}, "a gzip file", unpack},
    {{"\x28\xb5\x2f\xfd", 0x18}, "a Zstandard file", unpack},
    {{"\xfd\x37zXZ\0"sv}, "an xz file", unpack},
    {{"BZh?1AY&SY"}, "a bzip2 file", unpack},
    {{"PAR1", 0, "PAR1"}, "a Parquet file", save_column},
    {{"ARROW1\0\0"sv}, "an Arrow (Feather) file", save_column},
    {{"FEA1", 0, "FEA1"}, "a Feather file", save_column},
    // As Arrow's own libraries start a stream, and as Polars does.
    {{"\xff\xff\xff\xff????\x10\0\0\0\0\0\x0a\0"sv}, "an Arrow stream", save_column},
    {{"\xff\xff\xff\xff????\x04\0\0\0\xf2\xff\xff\xff"sv}, "an Arrow stream", save_column},
    {{"SQLite format 3\0"sv}, "an SQLite database", save_column},
    {{"GGUF", 0xfffffff0}, "a GGUF model", "use the model's .safetensors files"},
    {{"\x89HDF\r\n\x1a\n"}, "an HDF5 file", save_array},
    {{"MATLAB ?.? MAT-file"}, "a MATLAB file", save_array},
    {{"version https://git-lfs"}, "a Git LFS pointer, not the data", "run 'git lfs pull'"},
    {{"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20"},
     "a PyTorch checkpoint, which is a pickle",
     "save its tensors with safetensors.torch.save_file"},
    // An object, a dictionary, a list or a tuple. From protocol 4 on, a frame comes first.
    pickle("\200\2c"),
    pickle("\200\2}"),
    pickle("\200\2]"),
    pickle("\200\2("),
    pickle("\200\3c"),
    pickle("\200\3}"),
    pickle("\200\3]"),
    pickle("\200\3("),
    pickle("\200\4\x95"),
    pickle("\200\5\x95"),
};

}  // namespace

bool magic_number::matches(const file& source, std::string_view head) const {
  const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
  return head.size() >= start.size() + end.size() &&
         std::equal(start.begin(), start.end(), head.begin(), fits) &&
         (integer_at(head, start.size(), 8) & zero_bits) == 0 &&
         source.read(source.size() - end.size(), end.size()) == end;
}

const foreign_format* find_foreign(const file& source, std::string_view head) {
  for (const foreign_format& format : foreign_formats) {
    if (format.magic.matches(source, head)) return &format;
  }
  return nullptr;
}

}  // namespace lanepack::cli
