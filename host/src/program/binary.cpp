#include "program/binary.hpp"

#include <algorithm>

#include "device/api.hpp"

namespace lanepack::detail {

std::string binary_of(cl_program program, cl_device_id device) {
  const char* call = "clGetProgramInfo";
  const auto devices =
      query_list<cl_device_id>(call, clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  const auto sizes = query_list<size_t>(call, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const size_t ours = std::find(devices.begin(), devices.end(), device) - devices.begin();
  if (ours >= sizes.size() || sizes[ours] == 0) throw opencl_error(call, CL_INVALID_BINARY);

  // Not every driver skips a null pointer, so each device has room.
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> places(sizes.size());
  for (size_t k = 0; k < sizes.size(); ++k) places[k] = binaries[k].assign(sizes[k], '\0').data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*), places.data(),
                         nullptr),
        call);
  return std::move(binaries[ours]);
}

handle<cl_program> build_binary(cl_context context, cl_device_id device, const std::string& binary,
                                const std::string& options) {
  const size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  handle program(create("clCreateProgramWithBinary", clCreateProgramWithBinary, context, 1, &device,
                        &size, &bytes, nullptr));
  try {
    check(clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr), "clBuildProgram");
  } catch (const std::bad_alloc&) {
    abandon(std::move(program), "clBuildProgram");
  }
  return program;
}

void abandon(handle<cl_program> program, const char* call) {
  alignas(handle<cl_program>) char never_destroyed[sizeof program];
  new (never_destroyed) handle<cl_program>(std::move(program));
  throw opencl_error(call, CL_OUT_OF_HOST_MEMORY);
}

}  // namespace lanepack::detail
