// Knowing a file's format by its content.
#pragma once

#include <optional>

#include "files/dtype.hpp"
#include "files/file.hpp"

namespace lanepack::cli {

enum class input_format { npy, npz, safetensors, shard_index, raw };

struct recognised {
  input_format format;
  bool looks_like_table = false;  // Raw bytes that are read as asked, though they may be a CSV.
};

/// Throws, naming the format where it can, if that is not one to read. Raw items can start with any
/// bytes, so it takes more than a format's first few to overrule a `declared` type.
///
/// A file of which only the first MiB has arrived is refused only if the whole would be.
recognised recognise(const file& source, const std::optional<dtype>& declared,
                     bool could_be_raw = true);

}  // namespace lanepack::cli
