// Objects to a program: linking, and the transform of each kernel.
#pragma once

#include <filesystem>

#include "lower/protocol.hpp"

namespace lanepack::lower {

/// These throw `refusal`. `built_ins` is kernels/builtins, as bitcode.
std::string archive(const std::vector<std::string>& objects);
reply transform(const std::vector<std::string>& objects, const std::filesystem::path& built_ins,
                const machine& target);

}  // namespace lanepack::lower
