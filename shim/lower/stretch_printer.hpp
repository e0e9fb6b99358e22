// A stretch as an OpenCL C function, which runs it for the lanes that wait.
#pragma once

#include <map>

#include "lower/frames.hpp"

namespace lanepack::lower {

/// What a kernel's stretches share.
struct kernel_scope {
  const division& parts;
  const frame_plan& frames;
  globals& outside;
  unsigned width;
  bool checked;
  layout local_memory;
  std::map<const llvm::GlobalVariable*, std::uint64_t> local_offsets;

  /// A C string that says where a site is, if the checker needs that.
  std::string place_text(const llvm::CallInst& site) const;
};

struct printed_stretch {
  std::string definition;
  std::string call;
};

/// The name of a kernel's parameter, and its declaration in a stretch.
std::string parameter_name(const llvm::Argument& parameter);
std::string parameter_text(const llvm::Argument& parameter);

/// Throws `refusal`.
printed_stretch print_stretch(kernel_scope& scope, unsigned number, const std::string& name);

}  // namespace lanepack::lower
