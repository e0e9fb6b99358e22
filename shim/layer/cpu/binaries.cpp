// A transformed program's binary is a label, its type, and the transform's reply.
#include <algorithm>
#include <cstdio>

#include "layer/core/binaries.hpp"
#include "layer/core/offer.hpp"
#include "layer/cpu/hooks.hpp"
#include "layer/cpu/transformed.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

std::string label() { return signature(true) + "\n"; }

cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                              cl_int* status_out) {
  const bool is_whole = count != 0 && devices != nullptr && sizes != nullptr &&
                        binaries != nullptr && binaries[0] != nullptr;
  std::string_view bytes;
  if (is_whole) bytes = {reinterpret_cast<const char*>(binaries[0]), sizes[0]};
  const bool is_ours = bytes.rfind(label(), 0) == 0 && bytes.size() > label().size();
  // The driver's own binary could be neither checked nor another GPU's.
  if (!is_whole || !offer_for(devices[0]).transformed || (!is_ours && !asked.needs_a_cpu()))
    return rest.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                          status_out);
  return guard_creation<cl_program>(status_out, [&](cl_program& program) {
    if (statuses != nullptr) std::fill_n(statuses, count, CL_INVALID_BINARY);
    if (!is_ours) return CL_INVALID_BINARY;
    bytes.remove_prefix(label().size());
    transform::reply made;
    try {
      made = transform::decode<transform::reply>(bytes.substr(1));
    } catch (const nlohmann::json::exception&) {
      return CL_INVALID_BINARY;
    }
    build_record record = stand_in(context, {devices, devices + count}, std::move(made), bytes[0]);
    program = sourceless(context);
    set_record(program, std::move(record));
    if (statuses != nullptr) std::fill_n(statuses, count, CL_SUCCESS);
    return CL_SUCCESS;
  });
}

cl_program create_with_il(cl_context context, const void* il, size_t size, cl_int* status_out) {
  return guard_creation<cl_program>(status_out, [&](cl_program& program) {
    cl_int status = CL_INVALID_OPERATION;
    if (offer_for(
            query_list<cl_device_id>("", next.clGetContextInfo, context, CL_CONTEXT_DEVICES).at(0))
            .transformed) {
      std::fputs("lanepack: the transform takes OpenCL C, and no SPIR-V\n", stderr);
    } else {
      program = rest.clCreateProgramWithIL(context, il, size, &status);
    }
    return status;
  });
}

cl_int program_info(cl_program program, cl_program_info key, size_t capacity, void* out,
                    size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const auto known = transformed_of(program);
    if (known && key == CL_PROGRAM_SOURCE) return with.text(source_of(program));
    if (!known || (key != CL_PROGRAM_BINARY_SIZES && key != CL_PROGRAM_BINARIES))
      return rest.clGetProgramInfo(program, key, capacity, out, size_out);
    const std::string binary =
        known->type == CL_PROGRAM_BINARY_TYPE_NONE
            ? ""
            : label() + static_cast<char>(known->type) + transform::encode(known->made);
    return reply_with_binaries(std::vector(devices_of(program).size(), binary), key, with);
  });
}

}  // namespace

void hook_binaries(cl_icd_dispatch& table) {
  table.clCreateProgramWithBinary = create_with_binary;
  table.clCreateProgramWithIL = create_with_il;
  table.clGetProgramInfo = program_info;
}

}  // namespace lanepack::detail::layer::cpu
