// Building a program once more, from PTX that makes its lanes reconverge.
#include "layer/core/binaries.hpp"
#include "layer/nvidia/hooks.hpp"
#include "layer/nvidia/reconverge.hpp"

namespace lanepack::detail::layer::nvidia {

void rebuild_if_needed(build_record& record, const std::string& options) {
  if (record.width <= 1) return;
  cl_program built = record.built.get();
  const std::vector<cl_device_id> all = devices_of(built);
  std::vector<std::string> modules = binaries_of(built);
  std::vector<cl_device_id> devices;
  std::vector<size_t> sizes;
  std::vector<const unsigned char*> texts;
  bool changed = false;
  for (size_t k = 0; k < all.size(); ++k) {
    if (modules[k].empty()) continue;
    if (query<cl_program_binary_type>("", next.clGetProgramBuildInfo, built, all[k],
                                      CL_PROGRAM_BINARY_TYPE) != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
      continue;
    const size_t size = modules[k].size();
    modules[k] = with_reconvergence(modules[k], record.width);
    changed |= modules[k].size() != size;
    devices.push_back(all[k]);
    sizes.push_back(modules[k].size());
    texts.push_back(reinterpret_cast<const unsigned char*>(modules[k].data()));
  }
  if (!changed) return;

  const shared_program rebuilt(
      create("", next.clCreateProgramWithBinary, context_of(built), devices.size(), devices.data(),
             sizes.data(), texts.data(), nullptr),
      next.clReleaseProgram);
  if (next.clBuildProgram(rebuilt.get(), 0, nullptr, options.c_str(), nullptr, nullptr) ==
      CL_SUCCESS) {
    record.rebuilt = rebuilt;
  } else {
    record.note =
        "lanepack: warning: shuffles and ballots may miss lanes after a loop on an atomic\n" +
        query_text("", next.clGetProgramBuildInfo, rebuilt.get(), devices[0], CL_PROGRAM_BUILD_LOG);
  }
}

}  // namespace lanepack::detail::layer::nvidia
