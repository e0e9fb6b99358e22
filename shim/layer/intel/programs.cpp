// A program's record lasts while it or one of its kernels does, as its variables must.
#include "layer/intel/programs.hpp"

#include "layer/intel/widths.hpp"

namespace lanepack::detail::layer::intel {
namespace {

using build_callback = void (*)(cl_program, void*);

cl_program adopt_program(cl_program made) {
  if (made != nullptr) {
    programs().add(
        made, std::make_shared<std::shared_ptr<built_program>>(std::make_shared<built_program>()));
  }
  return made;
}

template <auto entry, class... Parameters>
cl_program create_program(Parameters... given) {
  return adopt_program((driver.*entry)(given...));
}

// A callback may make kernels, so each of these calls it once the record is ready.

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, build_callback notify, void* data) {
  std::string forcing;
  if (simulated.width != 0) {
    forcing = with_forced_width(program, options == nullptr ? "" : options);
    options = forcing.c_str();
  }
  const cl_int status = driver.clBuildProgram(program, count, devices, options, nullptr,
                                              notify != nullptr ? nullptr : data);
  if (status != CL_SUCCESS && status != CL_BUILD_PROGRAM_FAILURE) return status;
  if (const auto record = programs().find(program)) *record = std::make_shared<built_program>();
  if (notify != nullptr) notify(program, data);
  return status;
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint parts, const cl_program* linked,
                        build_callback notify, void* data, cl_int* status_out) {
  cl_program made =
      adopt_program(driver.clLinkProgram(context, count, devices, options, parts, linked, nullptr,
                                         notify != nullptr ? nullptr : data, status_out));
  if (made != nullptr && notify != nullptr) notify(made, data);
  return made;
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info key,
                  size_t capacity, void* out, size_t* size_out) {
  if (key != CL_PROGRAM_BUILD_OPTIONS)
    return driver.clGetProgramBuildInfo(program, device, key, capacity, out, size_out);
  return reply{capacity, out, size_out}.text(without_forced_width(
      query_text("clGetProgramBuildInfo", driver.clGetProgramBuildInfo, program, device, key)));
}

}  // namespace

void* program_extension(std::string_view name) {
  const decltype(driver.clCreateProgramWithIL) hook =
      create_program<&cl_icd_dispatch::clCreateProgramWithIL>;
  return name == "clCreateProgramWithILKHR" ? reinterpret_cast<void*>(hook) : nullptr;
}

void hook_programs(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_program<&cl_icd_dispatch::clCreateProgramWithSource>;
  table.clCreateProgramWithBinary = create_program<&cl_icd_dispatch::clCreateProgramWithBinary>;
  table.clCreateProgramWithIL = create_program<&cl_icd_dispatch::clCreateProgramWithIL>;
  table.clBuildProgram = guarded<build_program>;
  table.clLinkProgram = link_program;
  table.clGetProgramBuildInfo = guarded<build_info>;
  table.clRetainProgram = [](cl_program program) {
    programs().retain(program);
    return driver.clRetainProgram(program);
  };
  table.clReleaseProgram = [](cl_program program) {
    programs().release(program);
    return driver.clReleaseProgram(program);
  };
}

}  // namespace lanepack::detail::layer::intel
