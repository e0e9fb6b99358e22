// Queries of programs, which show the application's source and options with the stand-in's code.
#include "device/sources.hpp"
#include "layer/core/binaries.hpp"

namespace lanepack::detail::layer {
namespace {

cl_int program_info(cl_program program, cl_program_info key, size_t capacity, void* out,
                    size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const auto record = record_of(program);
    if (!record || key == CL_PROGRAM_SOURCE)
      return next.clGetProgramInfo(program, key, capacity, out, size_out);
    if (key == CL_PROGRAM_BINARY_SIZES || key == CL_PROGRAM_BINARIES)
      return reply_with_binaries(*record, key, with);
    if (key == CL_PROGRAM_REFERENCE_COUNT) {
      const reference_counts references = references_to(program);
      return with.value<cl_uint>(references.direct + references.kernels);
    }
    return next.clGetProgramInfo(record->built.get(), key, capacity, out, size_out);
  });
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info key,
                  size_t capacity, void* out, size_t* size_out) {
  return guard([&] {
    const reply with{capacity, out, size_out};
    const auto record = record_of(program);
    cl_program built = record ? record->built.get() : program;
    if (record && key == CL_PROGRAM_BUILD_OPTIONS && record->options.count(device) != 0)
      return with.text(record->options.at(device));
    if (record && key == CL_PROGRAM_BUILD_LOG) {
      const std::string log = query_text("", next.clGetProgramBuildInfo, built, device, key);
      return with.text((built == program ? log : with_presumed_places(log, record->source)) +
                       record->note);
    }
    return next.clGetProgramBuildInfo(built, device, key, capacity, out, size_out);
  });
}

}  // namespace

void hook_program_queries(cl_icd_dispatch& table) {
  table.clGetProgramInfo = program_info;
  table.clGetProgramBuildInfo = build_info;
}

}  // namespace lanepack::detail::layer
