// Kernels, and their arguments.
#include "layer/intel/programs.hpp"

namespace lanepack::detail::layer::intel {
namespace {

void adopt_kernel(cl_kernel made, const kernel_record& like) {
  programs().retain(like.program);
  kernels().add(made, {new kernel_record(like), [](const kernel_record* ending) {
                         programs().release(ending->program);
                         delete ending;
                       }});
}

void adopt_new_kernel(cl_kernel made, cl_program program) {
  const auto count =
      query<cl_uint>("clGetKernelInfo", driver.clGetKernelInfo, made, CL_KERNEL_NUM_ARGS);
  const auto record = programs().find(program);
  if (record == nullptr) accepted(CL_INVALID_PROGRAM);
  adopt_kernel(made, {program, *record, std::vector<set_argument>(count)});
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status_out) {
  return guard_creation<cl_kernel>(status_out, [&](cl_kernel& kept) {
    owned<cl_kernel> made(create("clCreateKernel", driver.clCreateKernel, program, name),
                          driver.clReleaseKernel);
    adopt_new_kernel(made.get(), program);
    kept = made.release();
    return CL_SUCCESS;
  });
}

cl_int create_all_kernels(cl_program program, cl_uint capacity, cl_kernel* out,
                          cl_uint* count_out) {
  cl_uint count = 0;
  accepted(driver.clCreateKernelsInProgram(program, capacity, out, &count));
  for (cl_uint k = 0; out != nullptr && k < count; ++k) adopt_new_kernel(out[k], program);
  if (count_out != nullptr) *count_out = count;
  return CL_SUCCESS;
}

cl_kernel clone_kernel(cl_kernel original, cl_int* status_out) {
  return guard_creation<cl_kernel>(status_out, [&](cl_kernel& made) {
    made = create("clCloneKernel", driver.clCloneKernel, original);
    adopt_kernel(made, *kernels().find(original));
    return CL_SUCCESS;
  });
}

cl_int set_by_value(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  accepted(driver.clSetKernelArg(kernel, index, size, value));
  set_argument set{value == nullptr ? "" : std::string(static_cast<const char*>(value), size),
                   size};
  if (set.bytes.size() == sizeof(cl_mem)) {
    cl_mem handle = nullptr;
    std::memcpy(&handle, value, sizeof(cl_mem));
    set.buffer = find_contents(handle);
  }
  kernels().find(kernel)->arguments.at(index) = std::move(set);
  return CL_SUCCESS;
}

cl_int set_shared_pointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  accepted(driver.clSetKernelArgSVMPointer(kernel, index, pointer));
  set_argument set;
  set.shared_pointer = pointer;
  kernels().find(kernel)->arguments.at(index) = std::move(set);
  return CL_SUCCESS;
}

}  // namespace

void hook_kernels(cl_icd_dispatch& table) {
  table.clCreateKernel = create_kernel;
  table.clCreateKernelsInProgram = guarded<create_all_kernels>;
  table.clCloneKernel = clone_kernel;
  table.clSetKernelArg = guarded<set_by_value>;
  table.clSetKernelArgSVMPointer = guarded<set_shared_pointer>;
  table.clRetainKernel = [](cl_kernel kernel) {
    kernels().retain(kernel);
    return driver.clRetainKernel(kernel);
  };
  table.clReleaseKernel = [](cl_kernel kernel) {
    kernels().release(kernel);
    return driver.clReleaseKernel(kernel);
  };
}

}  // namespace lanepack::detail::layer::intel
