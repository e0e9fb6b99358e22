#include "files/output_format.hpp"

#include "common/warning.hpp"
#include "files/names.hpp"

namespace lanepack::cli {
namespace {

/// Endings such as .bin, .dat and .out promise nothing.
constexpr const char* promises[] = {
    ".npy",  ".safetensors", ".npz",    ".csv",  ".tsv",     ".txt", ".json",  ".jsonl",
    ".xml",  ".yaml",        ".xls",    ".xlsx", ".parquet", ".pq",  ".arrow", ".arrows",
    ".ipc",  ".feather",     ".orc",    ".avro", ".sqlite",  ".db",  ".pt",    ".pth",
    ".ckpt", ".pkl",         ".pickle", ".gguf", ".onnx",    ".h5",  ".hdf5",  ".hdf",
    ".nc",   ".mat",         ".zarr",   ".fits", ".raw",     ".wav", ".png",   ".jpg",
    ".jpeg", ".tif",         ".tiff",   ".zip",  ".tar",     ".gz",  ".bz2",   ".xz",
    ".zst",  ".lz4"};

}  // namespace

output_format choose_output_format(const std::string& path, const std::string& asked) {
  const bool safetensors =
      asked.empty() ? has_extension(path, ".safetensors") : asked == "safetensors";
  const std::string written = safetensors ? ".safetensors" : ".npy";
  for (const char* promise : promises) {
    if (promise == written || !has_extension(path, promise)) continue;
    std::string text = path;
    warn(text.append(": is written as ")
             .append(written)
             .append(", though its name says ")
             .append(promise)
             .append(asked.empty() ? "; lanepack writes only .npy and .safetensors" : ""));
  }
  return safetensors ? output_format::safetensors : output_format::npy;
}

}  // namespace lanepack::cli
