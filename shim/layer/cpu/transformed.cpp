#include "layer/cpu/transformed.hpp"

#include "device/declarations.hpp"
#include "layer/core/offer.hpp"
#include "transform/abi/ask.hpp"

namespace lanepack::detail::layer::cpu {

build_record stand_in(cl_context context, const std::vector<cl_device_id>& devices,
                      transform::reply made, cl_program_binary_type type) {
  const bool is_done = made.ended == transform::outcome::done;
  // An object has no code for the driver, which still answers the queries of its status.
  build_record record = is_done ? build_record{} : refusal(context, "");
  const std::string options = transform::driver_options(made);
  const auto build = [&](const std::string& declared, const char* more) {
    if (is_done) record.built = from_source(context, declared + made.source + "\n");
    const cl_int status = next.clBuildProgram(record.built.get(), devices.size(), devices.data(),
                                              (options + more).c_str(), nullptr, nullptr);
    if (status != CL_BUILD_PROGRAM_FAILURE) check(status, "clBuildProgram");
    return status;
  };
  const auto declared = is_done && offer_for(devices.front()).declares_built_ins
                            ? declarations_for(made.source)
                            : std::nullopt;
  const cl_int status =
      declared && build(*declared, without_opencl_c_h) == CL_SUCCESS ? CL_SUCCESS : build("", "");
  if (is_done && status != CL_SUCCESS) {
    made.log += "error: the driver cannot build the transformed program:\n" +
                query_text("", next.clGetProgramBuildInfo, record.built.get(), devices.front(),
                           CL_PROGRAM_BUILD_LOG);
  }

  auto kept = std::make_shared<transformed>();
  if (status == CL_SUCCESS) kept->type = type;
  if (!made.variables.empty()) {
    kept->variables = {create("", next.clCreateBuffer, context, CL_MEM_COPY_HOST_PTR,
                              made.variables.size(), made.variables.data()),
                       next.clReleaseMemObject};
  }
  kept->made = std::move(made);
  record.transformation = std::move(kept);
  return record;
}

std::shared_ptr<const transformed> transformed_of(cl_program program) {
  const auto record = record_of(program);
  return record ? record->transformation : nullptr;
}

transformed_kernel::transformed_kernel(cl_kernel kernel)
    : program(transformed_of(program_of(kernel))) {
  if (!program) return;
  facts = &program->made.kernels.at(
      query_text("", next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME));
}

}  // namespace lanepack::detail::layer::cpu
