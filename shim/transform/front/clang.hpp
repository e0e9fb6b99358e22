// OpenCL C to bitcode, by clang, with no pass run on it.
#pragma once

#include "base/system/memory_file.hpp"
#include "transform/abi/protocol.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {

/// The build option that asks for `machine::remarks`.
constexpr const char* remarks_option = "-lanepack-remarks";

struct bad_option : refusal {
  using refusal::refusal;
};

/// These throw `bad_option`, and `refusal` for a source that is too large.
std::string preprocess(const request& asked);
finished compile(const request& asked);

}  // namespace lanepack::detail::transform
