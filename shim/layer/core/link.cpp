// clLinkProgram: links the stand-ins, if they agree on a width.
#include <algorithm>

#include "layer/core/options.hpp"
#include "layer/core/programs.hpp"

namespace lanepack::detail::layer {
namespace {

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        void(CL_CALLBACK* notify)(cl_program, void*), void* data,
                        cl_int* status_out) {
  if (inputs == nullptr || std::none_of(inputs, inputs + input_count, record_of)) {
    return next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data,
                              status_out);
  }
  return guard_creation<cl_program>(status_out, [&](cl_program& linked) -> cl_int {
    if (notify == nullptr && data != nullptr) return CL_INVALID_VALUE;
    std::vector<cl_program> objects(input_count);
    std::transform(inputs, inputs + input_count, objects.begin(), built_for);
    unsigned width = 0;
    bool agree = true;
    for (cl_uint k = 0; k < input_count; ++k) {
      const auto record = record_of(inputs[k]);
      if (!record || record->width == 0) continue;
      agree &= width == 0 || width == record->width;
      width = record->width;
    }

    const std::string given = options != nullptr ? options : "";
    cl_int status = CL_LINK_PROGRAM_FAILURE;
    build_record record;
    if (agree) {
      linked = next.clLinkProgram(context, count, devices, for_the_driver(given).c_str(),
                                  input_count, objects.data(), nullptr, nullptr, &status);
      if (linked == nullptr) return status;
      record = {share(linked), width};
      if (status == CL_SUCCESS) finish_build(record, "");
    } else {
      record = refusal(context,
                       "these objects were compiled for different subgroup sizes, but a "
                       "program has one; require the same in each that uses subgroups");
      linked = record.built.get();
      next.clRetainProgram(linked);
      next.clBuildProgram(linked, count, devices, "", nullptr, nullptr);
    }
    for (cl_device_id device : devices_of(linked)) record.options[device] = given;
    set_record(linked, std::move(record));
    if (notify != nullptr) notify(linked, data);
    return status;
  });
}

}  // namespace

void hook_link(cl_icd_dispatch& table) { table.clLinkProgram = link_program; }

}  // namespace lanepack::detail::layer
