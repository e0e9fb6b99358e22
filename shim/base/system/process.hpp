// What the library asks about its own process.
#pragma once

#include <string>

namespace lanepack::detail {

/// Has `in_child` called in every process that is forked from this one.
void on_fork(void (*in_child)());

/// Drivers fail in many ways when the address space runs out, and seldom say that it has. This is a
/// line to end an error with, if the process has such a cap. Otherwise it is empty.
std::string memory_cap_hint();

/// How many more memory mappings the process may make. Very many, where no limit is known.
size_t spare_mappings();

/// A function of the OpenCL library that the process is linked with, or null if that lacks it.
void* opencl_symbol(const char* name);

}  // namespace lanepack::detail
