#include "layer/intel/copies.hpp"

namespace lanepack::detail::layer::intel {

std::string source_of(cl_program program) {
  return query_text("clGetProgramInfo", driver.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
}

std::string binary_of(cl_program program) {
  std::string bytes(
      query<size_t>("clGetProgramInfo", driver.clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES),
      '\0');
  char* start = bytes.data();
  accepted(driver.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(start),
                                   static_cast<void*>(&start), nullptr));
  return bytes;
}

std::shared_ptr<_cl_program> built_copy(cl_program program, const std::string& options) {
  const std::string source = source_of(program);
  if (source.empty()) return nullptr;
  const char* text = source.c_str();
  const auto context =
      query<cl_context>("clGetProgramInfo", driver.clGetProgramInfo, program, CL_PROGRAM_CONTEXT);
  const std::shared_ptr<_cl_program> copy(
      create("clCreateProgramWithSource", driver.clCreateProgramWithSource, context, 1, &text,
             nullptr),
      driver.clReleaseProgram);
  const cl_int status =
      driver.clBuildProgram(copy.get(), 0, nullptr, options.c_str(), nullptr, nullptr);
  return status == CL_SUCCESS ? copy : nullptr;
}

}  // namespace lanepack::detail::layer::intel
