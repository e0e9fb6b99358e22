// A transformed kernel shows the parameters and attributes that the application wrote.
#include "layer/core/offer.hpp"
#include "layer/cpu/hooks.hpp"
#include "layer/cpu/transformed.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

cl_int kernel_info(cl_kernel kernel, cl_kernel_info key, size_t capacity, void* out,
                   size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const transformed_kernel known(kernel);
    if (known && key == CL_KERNEL_NUM_ARGS)
      return with.value<cl_uint>(known.facts->parameters.size());
    if (known && key == CL_KERNEL_ATTRIBUTES) return with.text(known.facts->attributes);
    return rest.clGetKernelInfo(kernel, key, capacity, out, size_out);
  });
}

cl_int parameter_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info key, size_t capacity,
                      void* out, size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const transformed_kernel known(kernel);
    if (!known) return rest.clGetKernelArgInfo(kernel, index, key, capacity, out, size_out);
    if (index >= known.facts->parameters.size()) return CL_INVALID_ARG_INDEX;
    const transform::parameter& own = known.facts->parameters[index];
    const auto bit_if = [&](const char* word, cl_kernel_arg_type_qualifier bit) {
      return own.qualifiers.find(word) != std::string::npos ? bit : 0;
    };
    constexpr std::array<cl_uint, 4> spaces{
        CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
        CL_KERNEL_ARG_ADDRESS_LOCAL};
    switch (key) {
      case CL_KERNEL_ARG_NAME:
        return with.text(own.name);
      case CL_KERNEL_ARG_TYPE_NAME:
        return with.text(own.type);
      case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return with.value(spaces.at(own.address_space));
      case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return with.value(bit_if("const", CL_KERNEL_ARG_TYPE_CONST) |
                          bit_if("restrict", CL_KERNEL_ARG_TYPE_RESTRICT) |
                          bit_if("volatile", CL_KERNEL_ARG_TYPE_VOLATILE));
      case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return with.value<cl_uint>(own.access == "read_only"    ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                                   : own.access == "write_only" ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                                   : own.access == "read_write" ? CL_KERNEL_ARG_ACCESS_READ_WRITE
                                                                : CL_KERNEL_ARG_ACCESS_NONE);
      default:
        return CL_INVALID_VALUE;
    }
  });
}

/// The hidden parameters are not the application's to set.
cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return guard([&] {
    const transformed_kernel known(kernel);
    if (known && index >= known.facts->parameters.size()) return CL_INVALID_ARG_INDEX;
    check(rest.clSetKernelArg(kernel, index, size, value), "");
    if (known && known.facts->parameters[index].address_space == transform::local_space) {
      const std::lock_guard lock(known.program->launching);
      known.program->local_arguments[kernel][index] = size;
    }
    return CL_SUCCESS;
  });
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void* value) {
  return guard([&] {
    const transformed_kernel known(kernel);
    if (known && index >= known.facts->parameters.size()) return CL_INVALID_ARG_INDEX;
    return rest.clSetKernelArgSVMPointer(kernel, index, value);
  });
}

/// A clone has its source's arguments. The lock also keeps a launch from setting the hidden ones.
cl_kernel clone_kernel(cl_kernel source, cl_int* status_out) {
  return guard_creation<cl_kernel>(status_out, [&](cl_kernel& clone) {
    const transformed_kernel known(source);
    std::unique_lock<std::mutex> lock;
    if (known) lock = std::unique_lock(known.program->launching);
    clone = create("", rest.clCloneKernel, source);
    if (known) known.program->local_arguments[clone] = known.program->local_arguments[source];
    return CL_SUCCESS;
  });
}

cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key,
                       size_t capacity, void* out, size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const transformed_kernel known(kernel);
    switch (known ? key : 0) {
      case CL_KERNEL_WORK_GROUP_SIZE:
        return with.value(offer_for(devices_of(program_of(kernel)).front()).max_work_group);
      case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return with.value(known.facts->required_group);
      case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return with.value<size_t>(known.facts->width);
      case CL_KERNEL_PRIVATE_MEM_SIZE:
      case CL_KERNEL_SPILL_MEM_SIZE_INTEL:
        return with.value<cl_ulong>(0);  // Frames say nothing of what a GPU would spill.
      default:
        return rest.clGetKernelWorkGroupInfo(kernel, device, key, capacity, out, size_out);
    }
  });
}

}  // namespace

void hook_kernels(cl_icd_dispatch& table) {
  table.clGetKernelInfo = kernel_info;
  table.clGetKernelWorkGroupInfo = work_group_info;
  table.clGetKernelArgInfo = parameter_info;
  table.clCloneKernel = clone_kernel;
  table.clSetKernelArg = set_argument;
  table.clSetKernelArgSVMPointer = set_shared_argument;
}

}  // namespace lanepack::detail::layer::cpu
