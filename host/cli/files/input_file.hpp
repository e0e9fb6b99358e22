// A file or a stream that the user names as an input, and the arrays in it.
#pragma once

#include <optional>
#include <string>

#include "files/array_file.hpp"
#include "files/recognise.hpp"
#include "files/tensor_choice.hpp"

namespace lanepack::cli {

/// Whether a file may be read as bare items.
enum class raw_policy { never, unless_recognised, always };

class input_file {
 public:
  /// `declared` is the type of a raw file, and must be there for `raw_policy::always`.
  input_file(const std::string& path, const std::optional<dtype>& declared, raw_policy raw,
             scratch_maker make_scratch);

  input_format format() const noexcept { return format_; }
  const file& source() const noexcept { return source_; }
  /// Whether an index that `array` has read lists this file as a shard.
  bool has_shard(const file_id& id) const;

  /// A header must agree with `declared`.
  array_file array(const tensor_choice& choice, const std::optional<dtype>& declared);

 private:
  array_file locate(const tensor_choice& choice, const std::optional<dtype>& declared);
  array_file locate_in_shard(const tensor_choice& choice);

  std::string path_;
  scratch_maker make_scratch_;
  file source_;
  input_format format_ = input_format::raw;
  std::vector<file_id> shards_;
};

}  // namespace lanepack::cli
