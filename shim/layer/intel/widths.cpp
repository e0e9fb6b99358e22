// The compiler has a key that forces a width, but it overrides what a kernel requires, and then
// makes wrong code. So macros put the attribute before each `kernel`.
#include "layer/intel/widths.hpp"

#include <cstdio>

#include "layer/intel/copies.hpp"

namespace lanepack::detail::layer::intel {
namespace {

std::string forcing_options() {
  const std::string attribute =
      "__attribute__((intel_reqd_sub_group_size(" + std::to_string(simulated.width) + ")))";
  return " -Dkernel=" + attribute + "kernel -D__kernel=" + attribute + "__kernel";
}

/// By kernel, where 0 is none. Empty if it does not build.
std::map<std::string, size_t> required_widths(cl_program program, const std::string& options) {
  const auto copy = built_copy(program, options);
  if (copy == nullptr) return {};

  std::vector<cl_kernel> all(query<size_t>("clGetProgramInfo", driver.clGetProgramInfo, copy.get(),
                                           CL_PROGRAM_NUM_KERNELS));
  if (!all.empty())
    accepted(driver.clCreateKernelsInProgram(copy.get(), all.size(), all.data(), nullptr));
  std::map<std::string, size_t> widths;
  for (cl_kernel each : all) {
    const owned<cl_kernel> kernel(each, driver.clReleaseKernel);
    widths[query_text("clGetKernelInfo", driver.clGetKernelInfo, each, CL_KERNEL_FUNCTION_NAME)] =
        query<size_t>("clGetKernelSubGroupInfo", driver.clGetKernelSubGroupInfo, each, nullptr,
                      CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, 0, nullptr);
  }
  return widths;
}

}  // namespace

std::string with_forced_width(cl_program program, const std::string& options) {
  auto wanted = required_widths(program, options);
  std::string unforced;
  for (auto& [name, width] : wanted) {
    if (width != 0) continue;
    width = simulated.width;
    unforced += ' ' + name;
  }
  if (unforced.empty()) return options;
  std::string forcing = options + forcing_options();
  if (required_widths(program, forcing) == wanted) return forcing;
  std::fprintf(stderr, "lanepack: cannot force width %u, so the compiler chooses for:%s\n",
               simulated.width, unforced.c_str());
  return options;
}

std::string without_forced_width(std::string options) {
  const std::string added = forcing_options();
  if (const size_t at = options.rfind(added); at != std::string::npos)
    options.erase(at, added.size());
  return options;
}

}  // namespace lanepack::detail::layer::intel
