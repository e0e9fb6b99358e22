#include "engine/transformed.hpp"

#include <algorithm>

#include "device/declarations.hpp"
#include "device/sources.hpp"
#include "transform/abi/ask.hpp"
#include "transform/abi/limits.hpp"

namespace lanepack {

static_assert(most_source_bytes == detail::transform::most_source_bytes);

namespace detail {
namespace {

/// No device is asked, so that one text serves every PoCL.
transform::machine plain_machine(unsigned width) {
  transform::machine made{width, {8, 16, 32, 64}};
  made.lockstep = true;
  made.extensions = {"cl_intel_required_subgroup_size",
                     "cl_intel_subgroups",
                     "cl_khr_3d_image_writes",
                     "cl_khr_byte_addressable_store",
                     "cl_khr_fp16",
                     "cl_khr_fp64",
                     "cl_khr_global_int32_base_atomics",
                     "cl_khr_global_int32_extended_atomics",
                     "cl_khr_int64_base_atomics",
                     "cl_khr_int64_extended_atomics",
                     "cl_khr_local_int32_base_atomics",
                     "cl_khr_local_int32_extended_atomics",
                     "__opencl_c_3d_image_writes",
                     "__opencl_c_atomic_order_acq_rel",
                     "__opencl_c_atomic_order_seq_cst",
                     "__opencl_c_atomic_scope_device",
                     "__opencl_c_fp64",
                     "__opencl_c_images",
                     "__opencl_c_int64",
                     "__opencl_c_read_write_images"};
  made.extensions.insert(made.extensions.end(), subgroup_extensions.begin(),
                         subgroup_extensions.end());
  made.extensions.insert(made.extensions.end(), transform::features.begin(),
                         transform::features.end());
  return made;
}

[[noreturn]] void fail_with(const std::string& log) {
  throw build_error("the program does not build:\n" + log.substr(0, log.find_last_not_of('\n') + 1),
                    log);
}

transform::reply transform_for(const subgroup_target& target, const std::string& source,
                               const std::string& options, const std::string& name) {
  transform::request wanted{transform::task::build, plain_machine(target.width), source};
  wanted.headers = kernel_headers();
  wanted.name = name;
  // That is PoCL's own default language. A later option replaces it.
  wanted.options = words_of("-cl-std=CL3.0 " + target.options + " " + options);
  transform::reply made = transform::ask(wanted);
  if (made.ended != transform::outcome::done) fail_with(made.log);
  return made;
}

/// Makes the driver's build log repeat the transform's.
std::string as_messages(const std::string& log) {
  std::string text;
  for (const char c : log) {
    if (c == '\n' || c == '\r' || c == '"' || c == '\\' || c == '?') text += '\\';
    text += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  return log.empty() ? "" : "#pragma message(\"\\n" + text + "\")\n";
}

/// PoCL would end the process at the launch.
void require_local_memory(const description& device, const transform::reply& made) {
  for (const auto& [name, facts] : made.kernels) {
    if (facts.local_bytes <= device.local_bytes) continue;
    fail_with("error: the kernel '" + name + "' has " + std::to_string(facts.local_bytes) +
              " bytes of local arrays, and the device has room for " +
              std::to_string(device.local_bytes));
  }
}

}  // namespace

subgroup_target transformed_target(unsigned width) {
  if (width == 0) width = 32;
  const std::vector<size_t> widths = plain_machine(width).widths;
  if (std::count(widths.begin(), widths.end(), width) == 0) {
    throw error("the transform has no subgroups of width " + std::to_string(width) +
                "; it has 8, 16, 32 and 64");
  }
  return {"khr_ballot", width,
          "-DLP_BACKEND=LP_BACKEND_KHR_BALLOT -DLP_WIDTH=" + std::to_string(width), true};
}

handle<cl_program> build_transformed(const engine_state& state, const subgroup_target& target,
                                     const std::string& source, const std::string& options) {
  const transform::reply made = transform_for(target, source, options, "source");
  require_local_memory(state.described, made);
  return handle(
      build_with_few_declarations(loader_api(), state.context, state.device, state.described,
                                  as_messages(made.log) + made.source,
                                  transform::driver_options(made) + " -cl-kernel-arg-info"));
}

}  // namespace detail

transformed_source transform_source(const std::string& source, const std::string& options,
                                    unsigned width, const std::string& name) {
  const subgroup_target target =
      detail::transformed_target(width != 0 ? width : detail::with_environment({}).width);
  if (const std::string& obstacle = detail::transform::obstacle(); !obstacle.empty())
    throw error("the transform is missing: " + obstacle);
  detail::transform::reply made = detail::transform_for(target, source, options, name);
  return {std::move(made.source), std::move(made.log), target.width};
}

}  // namespace lanepack
