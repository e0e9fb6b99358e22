#include "device/probe.hpp"

#include <algorithm>
#include <array>

#include "device/quirks.hpp"
#include "device/sources.hpp"

namespace lanepack::detail {

const source_files& shim_kernels();

namespace {

std::string source_of(const char* file) { return expand_includes(file, shim_kernels().at(file)); }

/// What a work-item reports, at its `lp_linear_id`.
constexpr std::array fields{"LP_BACKEND", "lp_size",      "lp_id",      "lp_local_id",
                            "lp_ballot",  "lp_broadcast", "lp_shuffle", "lp_reduce_add"};
using record = std::array<cl_ulong, fields.size()>;

record expected(const target& candidate, size_t items, size_t item) {
  const size_t lane = item % candidate.width;
  const size_t first = item - lane;
  const size_t size = std::min<size_t>(candidate.width, items - first);
  const size_t last = first + size - 1;
  cl_ulong ballot = 0;
  for (size_t k = first; k <= last; ++k) ballot |= cl_ulong{k % 3 == 0} << (k - first);
  return {backend_number(candidate.backend),
          size,
          item / candidate.width,
          lane,
          ballot,
          last,
          last - lane,
          (first + last) * size / 2};
}

std::string first_error(const std::string& log) {
  const size_t found = log.find("rror");
  const size_t start = found == std::string::npos ? 0 : log.rfind('\n', found) + 1;
  return log.substr(start, log.find('\n', start) - start);
}

bool is_pinned(const description& described, const target& chosen) {
  return !uses_built_ins(chosen) || !described.pinnable_widths.empty();
}

}  // namespace

std::string probe_source() { return source_of("probe.cl"); }

probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate) {
  // Two subgroups if they fit. Only the emulation is offered where not even one does.
  const size_t width = candidate.width;
  const size_t items =
      described.max_work_group >= 2 * width ? 2 * width : std::min(width, described.max_work_group);
  try {
    const std::string options =
        build_options(described, candidate) + " -DLP_WORK_GROUP_SIZE=" + std::to_string(items);
    std::vector<record> records(items);
    trial(api, context, device, probe_source(), options).run("probe", {items}, 1, {records});
    for (size_t item = 0; item < items; ++item) {
      const record right = expected(candidate, items, item);
      for (size_t k = 0; k < fields.size(); ++k) {
        if (records[item][k] == right[k]) continue;
        return {false,
                std::string(fields[k]) + " gave " + std::to_string(records[item][k]) + ", not " +
                    std::to_string(right[k]) + ", in work-item " + std::to_string(item),
                true};
      }
    }
  } catch (const build_error& failure) {
    return {false, "does not build: " + first_error(failure.log())};
  } catch (const opencl_error& failure) {
    if (is_out_of_memory(failure.status())) throw;
    return {false, failure.what()};
  }
  return {true, {}, true};
}

bool may_disappoint(const description& described, const target& chosen) {
  return !is_pinned(described, chosen) ||
         (described.kind != "cpu" && !understates_work_groups(described));
}

kernel_facts inspect(const cl_icd_dispatch& api, cl_program program, cl_device_id device,
                     const description& described, const target& chosen) {
  kernel_facts facts;
  if (!may_disappoint(described, chosen)) return facts;
  const bool pinned = is_pinned(described, chosen);
  cl_uint count = 0;
  check(api.clCreateKernelsInProgram(program, 0, nullptr, &count), "clCreateKernelsInProgram");
  std::vector<cl_kernel> kernels(count);
  check(api.clCreateKernelsInProgram(program, count, kernels.data(), nullptr),
        "clCreateKernelsInProgram");
  std::vector<owned<cl_kernel>> held;
  held.reserve(count);
  for (cl_kernel kernel : kernels) held.emplace_back(kernel, api.clReleaseKernel);
  const size_t items = std::min<size_t>(2 * size_t{chosen.width}, described.max_work_group);
  for (cl_kernel kernel : kernels) {
    // A refused query leaves its value as it is.
    size_t width = pinned ? chosen.width : 0;
    size_t work_group = SIZE_MAX;
    cl_ulong spilled = 0;
    cl_ulong in_private = 0;
    if (!pinned) {
      check_memory(
          api.clGetKernelSubGroupInfo(kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                                      sizeof items, &items, sizeof width, &width, nullptr),
          "clGetKernelSubGroupInfo");
    }
    if (!understates_work_groups(described)) {
      check_memory(api.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                                sizeof work_group, &work_group, nullptr),
                   "clGetKernelWorkGroupInfo");
    }
    if (described.has("cl_intel_required_subgroup_size") && described.kind == "gpu") {
      check_memory(api.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_SPILL_MEM_SIZE_INTEL,
                                                sizeof spilled, &spilled, nullptr),
                   "clGetKernelWorkGroupInfo");
      // Some drivers count private memory as spilled, and others only here.
      check_memory(api.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                                                sizeof in_private, &in_private, nullptr),
                   "clGetKernelWorkGroupInfo");
    }
    facts = {facts.has_its_width && width == chosen.width,
             std::min(facts.max_work_group, work_group),
             std::max({facts.spill_bytes, spilled, in_private})};
  }
  return facts;
}

std::vector<placement> lane_mapping(const cl_icd_dispatch& api, cl_context context,
                                    cl_device_id device, const description& described,
                                    const target& chosen, const shape& group) {
  std::vector<placement> places(group.items());
  trial(api, context, device, source_of("mapping.cl"), build_options(described, chosen))
      .run("mapping", group, 1, {places});
  return places;
}

}  // namespace lanepack::detail
