#include "lanepack/kernel.hpp"

#include <sstream>

#include "call/engine_state.hpp"
#include "device/probe.hpp"
#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "engine/transformed.hpp"
#include "memory/fork.hpp"
#include "transform/abi/ask.hpp"

namespace lanepack {
namespace {

subgroup_target choose(const engine& owner, const detail::target& wanted) {
  detail::engine_state& state = owner.detail_state();
  const detail::target chosen = detail::choose_target(
      state.described, wanted,
      [&](const auto& candidate) { return state.variants.probed(candidate).passed; });
  return {chosen.backend, chosen.width, detail::author_options(state.described, chosen)};
}

/// Whether the transform serves a device, if it is installed. Under the layer it does so already.
bool may_transform(const detail::engine_state& state) {
  return runs_transformed_code(state.described) && state.variants.forced().backend.empty();
}

[[noreturn]] void refuse_the_emulation(const detail::description& device) {
  const std::string& obstacle = detail::transform::obstacle();
  const std::string exact =
      !runs_transformed_code(device) ? "use PoCL 3 or later, which the transform serves"
      : !obstacle.empty()
          ? "get the transform: " + obstacle
          : "build through the transform, with build_subgroup_program, "
            "Python's build_program, `lanepack compile` or `lanepack run --width N`";
  throw error("PoCL " + device.driver +
              " miscompiles some kernels on emulated subgroups, so lanepack does not choose them. "
              "There are two ways out:\n  - For exact subgroups, " +
              exact +
              ".\n  - To take the emulation all the same, name it: LANEPACK_BACKEND=emulated, "
              "--backend emulated, or that back end for the engine. Read \"On PoCL\" in "
              "docs/subgroups.md first.");
}

subgroup_program build_for(const engine& owner, subgroup_target chosen, const std::string& source,
                           const std::string& options) {
  const bool trusts_pocl = options.find("LP_TRUST_POCL") != std::string::npos;
  chosen.options =
      author_options(owner.detail_state().described, {chosen.backend, chosen.width}, trusts_pocl);
  return {chosen, handle(detail::build_source(detail::loader_api(), owner.context(), owner.device(),
                                              detail::expand_includes("source", source),
                                              chosen.options + " " + options))};
}

}  // namespace

subgroup_target find_subgroup_target(const engine& owner, unsigned width) {
  detail::refuse_fork();
  const detail::engine_state& state = owner.detail_state();
  const variant& forced = state.variants.forced();
  subgroup_target chosen = choose(owner, {forced.backend, width != 0 ? width : forced.width});
  if (chosen.backend == "emulated" && forced.backend.empty() &&
      miscompiles_the_emulation(state.described))
    refuse_the_emulation(state.described);
  return chosen;
}

subgroup_target find_program_target(const engine& owner, unsigned width) {
  detail::refuse_fork();
  if (may_transform(owner.detail_state()) && detail::transform::obstacle().empty())
    return detail::transformed_target(width != 0 ? width : owner.forced().width);
  return find_subgroup_target(owner, width);
}

std::vector<lane_place> map_lanes(const engine& owner, const subgroup_target& target,
                                  size_t columns, size_t rows) {
  detail::refuse_fork();
  const detail::description& device = owner.detail_state().described;
  if (columns == 0 || rows == 0 || columns > device.max_work_group / rows) {
    throw error("a work-group of this device has from 1 to " +
                std::to_string(device.max_work_group) + " work-items");
  }
  const std::string source = detail::mapping_source();
  const handle<cl_program> program =
      target.is_transformed ? build_transformed(owner.detail_state(), target, source, "")
                            : handle(detail::build_source(
                                  detail::loader_api(), owner.context(), owner.device(), source,
                                  build_options(device, {target.backend, target.width})));
  std::vector<lane_place> places(columns * rows);
  detail::trial(detail::loader_api(), owner.context(), owner.device(), program)
      .run("mapping", {columns, rows}, 1, {places});
  return places;
}

handle<cl_kernel> subgroup_program::kernel(const std::string& name) const {
  return handle(detail::create(("clCreateKernel of '" + name + "'").c_str(), clCreateKernel,
                               program.get(), name.c_str()));
}

subgroup_program build_subgroup_program(const engine& owner, const std::string& source,
                                        const std::string& options, unsigned width) {
  const detail::engine_state& state = owner.detail_state();
  const subgroup_target chosen = find_program_target(owner, width);
  if (chosen.is_transformed) return {chosen, build_transformed(state, chosen, source, options)};
  subgroup_program built = build_for(owner, chosen, source, options);
  const detail::target asked{built.backend, built.width};
  if (inspect(detail::loader_api(), built.program, owner.device(), state.described, asked)
          .has_its_width)
    return built;
  if (!state.variants.forced().backend.empty())
    throw error("the compiler gave a kernel another width than that of " + to_string(asked));
  return build_for(owner, choose(owner, {"emulated", built.width}), source, options);
}

std::string standalone_header(const std::string& name) {
  if (name.find('/') != std::string::npos ||
      detail::shim_headers().count("lanepack/" + name) == 0) {
    throw error("there is no header '" + name +
                "'; there are subgroup.h, subgroup_vector.h, work_group.h and khronos.h");
  }
  std::istringstream expanded(
      detail::expand_includes(name, detail::shim_headers().at("lanepack/" + name)));
  std::string text;
  for (std::string line; std::getline(expanded, line);) {
    if (line.rfind("#line ", 0) != 0) text.append(line).append("\n");
  }
  return text;
}

std::map<std::string, std::string> kernel_headers() {
  return {detail::shim_headers().begin(), detail::shim_headers().end()};
}

}  // namespace lanepack
