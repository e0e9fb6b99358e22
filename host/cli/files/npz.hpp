// NumPy's .npz format: .npy files in a zip archive.
#pragma once

#include <string>

#include "files/file.hpp"
#include "files/tensor_choice.hpp"

namespace lanepack::cli {

struct npz_member {
  std::string name;  // Without ".npy", as NumPy lists it.
  file contents;
};

/// The chosen name may end in ".npy" or not.
npz_member open_npz_member(const file& archive, tensor_choice choice,
                           const scratch_maker& make_scratch);

}  // namespace lanepack::cli
