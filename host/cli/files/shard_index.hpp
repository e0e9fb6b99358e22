// The index of a model whose tensors are spread over several .safetensors files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/file.hpp"
#include "files/tensor_choice.hpp"

namespace lanepack::cli {

struct sharded_tensor {
  std::string name;
  file shard;
  std::vector<file_id> all_shards;  // Those of the whole model that exist.
};

/// Only the shard that holds the chosen tensor must be in `folder`.
sharded_tensor open_shard(const file& index, const std::filesystem::path& folder,
                          const tensor_choice& choice);

}  // namespace lanepack::cli
