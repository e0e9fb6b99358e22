#include "lanepack/kernel.hpp"

#include <sstream>

#include "call/engine_state.hpp"
#include "device/probe.hpp"
#include "device/sources.hpp"
#include "memory/fork.hpp"

namespace lanepack {
namespace {

subgroup_target choose(const engine& owner, const detail::target& wanted) {
  detail::engine_state& state = owner.detail_state();
  const detail::target chosen = detail::choose_target(
      state.described, wanted,
      [&](const auto& candidate) { return state.variants.probed(candidate).passed; });
  return {chosen.backend, chosen.width, detail::author_options(state.described, chosen)};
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
  const variant& forced = owner.detail_state().variants.forced();
  return choose(owner, {forced.backend, width != 0 ? width : forced.width});
}

std::vector<lane_place> map_lanes(const engine& owner, const subgroup_target& target,
                                  size_t columns, size_t rows) {
  detail::refuse_fork();
  const detail::description& device = owner.detail_state().described;
  if (columns == 0 || rows == 0 || columns > device.max_work_group / rows) {
    throw error("a work-group of this device has from 1 to " +
                std::to_string(device.max_work_group) + " work-items");
  }
  std::vector<lane_place> places;
  for (const auto [subgroup, lane] :
       lane_mapping(detail::loader_api(), owner.context(), owner.device(), device,
                    {target.backend, target.width}, {columns, rows}))
    places.push_back({subgroup, lane});
  return places;
}

handle<cl_kernel> subgroup_program::kernel(const std::string& name) const {
  return handle(detail::create(("clCreateKernel of '" + name + "'").c_str(), clCreateKernel,
                               program.get(), name.c_str()));
}

subgroup_program build_subgroup_program(const engine& owner, const std::string& source,
                                        const std::string& options, unsigned width) {
  const detail::engine_state& state = owner.detail_state();
  subgroup_program built = build_for(owner, find_subgroup_target(owner, width), source, options);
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
