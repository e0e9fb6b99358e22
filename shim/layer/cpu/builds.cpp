// Building, compiling and linking through the transform.
#include <algorithm>
#include <iterator>
#include <sstream>

#include "device/sources.hpp"
#include "layer/core/offer.hpp"
#include "layer/core/options.hpp"
#include "layer/core/survey.hpp"
#include "layer/cpu/hooks.hpp"
#include "layer/cpu/transformed.hpp"
#include "transform/abi/ask.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

using notifier = void(CL_CALLBACK*)(cl_program, void*);
using device_list = std::vector<cl_device_id>;

bool are_transformed(const device_list& devices) {
  return std::all_of(devices.begin(), devices.end(),
                     [](cl_device_id device) { return offer_for(device).transformed; });
}

/// The program's compiler has what the application is told of the device.
transform::request request_for(transform::task wanted, cl_device_id device, const char* options) {
  const offer given = offer_for(device);
  transform::request made{wanted,
                          {given.width, given.widths(), {}, asked.checks, asked.lockstep, true}};
  made.target.kernel_widths = asked.kernel_widths;
  std::istringstream names(query_text("", device_info, device, CL_DEVICE_EXTENSIONS));
  made.target.extensions.assign(std::istream_iterator<std::string>(names), {});
  for (const auto& feature :
       query_list<cl_name_version>("", device_info, device, CL_DEVICE_OPENCL_C_FEATURES))
    made.target.extensions.emplace_back(feature.name);
  made.options = words_of(options != nullptr ? options : "");
  return made;
}

bool has_failed(const build_record& record) {
  return record.transformation && record.transformation->type == CL_PROGRAM_BINARY_TYPE_NONE;
}

/// A build ends before the call returns, callback or none.
cl_int finish(cl_program program, build_record record, const device_list& devices,
              const char* options, cl_int failure, notifier notify, void* data) {
  const cl_int status = has_failed(record) ? failure : CL_SUCCESS;
  for (cl_device_id device : devices) record.options[device] = options != nullptr ? options : "";
  set_record(program, std::move(record));
  if (notify != nullptr) notify(program, data);
  return status;
}

cl_int judge(cl_program program, cl_uint count, const cl_device_id* list, notifier notify,
             void* data) {
  if ((count == 0) != (list == nullptr) || (notify == nullptr && data != nullptr))
    return CL_INVALID_VALUE;
  return references_to(program).kernels != 0 ? CL_INVALID_OPERATION : CL_SUCCESS;
}

/// A program with no subgroups, such as one with pipes, loses nothing by going to the driver.
std::optional<build_record> as_it_is(cl_program program, const device_list& devices,
                                     const std::string& source, const std::string& options,
                                     const std::string& log) {
  const survey found = take_survey(source, options, {});
  if (asked.needs_a_cpu() || found.uses_subgroups || found.requires_width ||
      log.find("sub_group") != std::string::npos ||
      next.clBuildProgram(program, devices.size(), devices.data(), for_the_driver(options).c_str(),
                          nullptr, nullptr) != CL_SUCCESS)
    return std::nullopt;
  return build_record{share(program), 0, "",
                      "lanepack: built by the driver alone, as the transform says:\n" + log};
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* list,
                     const char* options, notifier notify, void* data) {
  return guard([&] {
    // One stand-in serves them all, so it is built for them all.
    const device_list devices = devices_of(program);
    const auto loaded = transformed_of(program);
    const std::string source = source_of(program);
    // What `lanepack compile` wrote has no subgroups left, and nothing that could be checked.
    const bool is_done = source.rfind(transform::plain_mark, 0) == 0 && asked.checks == 0;
    if (!are_transformed(devices) || (!loaded && source.empty()) || is_done)
      return rest.clBuildProgram(program, count, list, options, notify, data);
    check(judge(program, count, list, notify, data), "");

    transform::request wanted = request_for(transform::task::build, devices.front(), options);
    wanted.source = source;
    if (source.empty()) {
      wanted.wanted = transform::task::link;
      wanted.objects = {loaded->made.object};
    }
    const transform::reply made =
        source.empty() && loaded->made.object.empty() ? loaded->made : ask(wanted);
    std::optional<build_record> record;
    if (made.ended != transform::outcome::done && made.ended != transform::outcome::too_large &&
        !source.empty())
      record = as_it_is(program, devices, source, options != nullptr ? options : "", made.log);
    if (!record)
      record = stand_in(context_of(program), devices, made, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    const bool bad_options = made.ended == transform::outcome::bad_options;
    return finish(program, *record, devices, options,
                  bad_options ? CL_INVALID_BUILD_OPTIONS : CL_BUILD_PROGRAM_FAILURE, notify, data);
  });
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* list,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, notifier notify, void* data) {
  return guard([&] {
    const device_list devices = devices_of(program);
    const std::string source = source_of(program);
    if (!are_transformed(devices) || source.empty())
      return rest.clCompileProgram(program, count, list, options, header_count, headers, names,
                                   notify, data);
    check(judge(program, count, list, notify, data), "");
    if (header_count != 0 && (headers == nullptr || names == nullptr)) return CL_INVALID_VALUE;

    transform::request wanted = request_for(transform::task::compile, devices.front(), options);
    wanted.source = source;
    for (cl_uint k = 0; k < header_count; ++k)
      wanted.headers.emplace(names[k], source_of(headers[k]));
    const transform::reply made = ask(wanted);
    const bool bad_options = made.ended == transform::outcome::bad_options;
    return finish(
        program,
        stand_in(context_of(program), devices, made, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT),
        devices, options, bad_options ? CL_INVALID_COMPILER_OPTIONS : CL_COMPILE_PROGRAM_FAILURE,
        notify, data);
  });
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* list,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        notifier notify, void* data, cl_int* status_out) {
  if (inputs == nullptr || std::none_of(inputs, inputs + input_count, transformed_of))
    return rest.clLinkProgram(context, count, list, options, input_count, inputs, notify, data,
                              status_out);
  return guard_creation<cl_program>(status_out, [&](cl_program& linked) -> cl_int {
    check(judge(nullptr, count, list, notify, data), "");
    const device_list devices = devices_of(inputs[0]);
    transform::request wanted = request_for(transform::task::link, devices.front(), options);
    const bool is_library =
        std::count(wanted.options.begin(), wanted.options.end(), "-create-library") != 0;
    if (is_library) wanted.wanted = transform::task::archive;
    for (cl_uint k = 0; k < input_count; ++k) {
      const auto input = transformed_of(inputs[k]);
      if (!input || input->made.object.empty()) return CL_INVALID_OPERATION;
      wanted.objects.push_back(input->made.object);
    }
    const build_record record =
        stand_in(context, devices, ask(wanted),
                 is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    linked = sourceless(context);
    return finish(linked, record, devices, options, CL_LINK_PROGRAM_FAILURE, notify, data);
  });
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info key,
                  size_t capacity, void* out, size_t* size_out) {
  const reply with{capacity, out, size_out};
  const auto known = transformed_of(program);
  switch (known ? key : 0) {
    case CL_PROGRAM_BUILD_LOG:
      return with.text(known->made.log);
    case CL_PROGRAM_BINARY_TYPE:
      return with.value(known->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return with.value(known->made.variables.size());
    default:
      return rest.clGetProgramBuildInfo(program, device, key, capacity, out, size_out);
  }
}

}  // namespace

void hook_builds(cl_icd_dispatch& table) {
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
  table.clGetProgramBuildInfo = build_info;
}

}  // namespace lanepack::detail::layer::cpu
