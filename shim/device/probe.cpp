#include "device/probe.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <random>

#include "device/quirks.hpp"
#include "device/sources.hpp"

namespace lanepack::detail {

const source_files& shim_kernels();

namespace {

std::string source_of(const char* file) { return expand_includes(file, shim_kernels().at(file)); }

struct answer {
  const char* operation;
  cl_ulong value;
};
constexpr size_t fields = 21;

/// Values that have no pattern among the lanes, and whose sums wrap.
std::vector<cl_uint> probe_words(size_t count) {
  std::vector<cl_uint> words(count);
  std::generate(words.begin(), words.end(), std::mt19937());
  return words;
}

/// What the work-item with this `lp_linear_id` should report.
std::array<answer, fields> expected(const description& device, const target& candidate,
                                    const std::vector<cl_uint>& words, size_t items, size_t item) {
  const size_t lane = item % candidate.width;
  const size_t size = std::min<size_t>(candidate.width, items - (item - lane));
  const cl_uint* first = &words[item - lane];
  const cl_uint* own = first + lane;
  const cl_uint* end = first + size;
  const auto ballot = [&](auto holds) {
    std::bitset<64> lanes;
    for (size_t k = 0; k < size; ++k) lanes[k] = holds(first[k]);
    return lanes;
  };
  const auto is_equal = [&](cl_uint word) { return word % 4 == *own % 4; };
  const auto thirds = ballot([](cl_uint word) { return word % 3 == 0; });
  const auto equals = ballot(is_equal);
  const std::bitset<64> below((cl_ulong{1} << lane) - 1);
  const auto lowest = std::find_if(first, end, is_equal) - first;
  const auto highest =
      std::find_if(std::reverse_iterator(end), std::reverse_iterator(first), is_equal).base() - 1 -
      first;
  return {{{"LP_BACKEND", backend_number(candidate.backend)},
           {"lp_size", size},
           {"lp_id", item / candidate.width},
           {"lp_local_id", lane},
           {"lp_le_mask", below.to_ullong() << 1 | 1},
           {"lp_ballot", thirds.to_ullong()},
           {"lp_rank", (thirds & below).count()},
           {"lp_match_bits", equals.to_ullong()},
           {"lp_ballot_bit_count", equals.count()},
           {"lp_ballot_exclusive_scan", (equals & below).count()},
           {"lp_ballot_find_lsb", static_cast<cl_ulong>(lowest)},
           {"lp_ballot_find_msb", static_cast<cl_ulong>(highest)},
           {"lp_broadcast", end[-1]},
           {"lp_shuffle", first[size - 1 - lane]},
           {"lp_reduce_add", std::accumulate(first, end, 0U)},
           {"lp_scan_inclusive_add", std::accumulate(first, own + 1, 0U)},
           {"lp_scan_exclusive_add", std::accumulate(first, own, 0U)},
           {"lp_reduce_max", *std::max_element(first, end)},
           {"lp_scan_exclusive_max", lane == 0 ? 0 : *std::max_element(first, own)},
           {"atomic_inc before lp_barrier",
            ballot([&](cl_uint word) { return word % size == lane; }).count()},
           {"a load through a cast pointer",
            lacks_addresses(device) ? 0 : words[4 * item + 1] + words[4 * item + 2]}}};
}

std::string first_error(const std::string& log) {
  const size_t found = std::min(log.find("rror"), log.find("fatal"));
  const size_t start = found == std::string::npos ? 0 : log.rfind('\n', found) + 1;
  return log.substr(start, log.find('\n', start) - start);
}

bool is_pinned(const description& described, const target& chosen) {
  return !uses_built_ins(chosen) || !described.pinnable_widths.empty();
}

/// Null if the driver has none. Before OpenCL 2.1 only cl_khr_subgroups has it.
decltype(&clGetKernelSubGroupInfo) width_query(const cl_icd_dispatch& api, cl_device_id device,
                                               const description& described) {
  if (described.max_subgroups != 0 && api.clGetKernelSubGroupInfo != nullptr)
    return api.clGetKernelSubGroupInfo;
  return reinterpret_cast<decltype(&clGetKernelSubGroupInfo)>(
      api.clGetExtensionFunctionAddressForPlatform(
          query<cl_platform_id>("clGetDeviceInfo", api.clGetDeviceInfo, device, CL_DEVICE_PLATFORM),
          "clGetKernelSubGroupInfoKHR"));
}

}  // namespace

std::string probe_source() { return source_of("probe.cl"); }

probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate) {
  if (const std::string lack = why_nothing_builds(described); !lack.empty()) return {false, lack};
  // Two subgroups if they fit. Only the emulation is offered where not even one does.
  const size_t width = candidate.width;
  const size_t items =
      described.max_work_group >= 2 * width ? 2 * width : std::min(width, described.max_work_group);
  try {
    const std::string options = build_options(described, candidate) +
                                " -DLP_WORK_GROUP_SIZE=" + std::to_string(items) +
                                (lacks_addresses(described) ? " -DPROBE_WITHOUT_ADDRESSES" : "");
    std::vector<std::array<cl_ulong, fields>> records(items);
    std::vector<cl_uint> words = probe_words(4 * items);
    std::vector<cl_uint> as_bytes = words;
    trial(api, context, device, probe_source(), options)
        .run("probe", {items}, 1, {records, words, as_bytes});
    for (size_t item = 0; item < items; ++item) {
      const auto right = expected(described, candidate, words, items, item);
      for (size_t k = 0; k < fields; ++k) {
        if (records[item][k] == right[k].value) continue;
        return {false,
                std::string(right[k].operation) + " gave " + std::to_string(records[item][k]) +
                    ", not " + std::to_string(right[k].value) + ", in work-item " +
                    std::to_string(item),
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
  const auto ask_width = pinned ? nullptr : width_query(api, device, described);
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
    if (ask_width != nullptr) {
      check_memory(ask_width(kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof items,
                             &items, sizeof width, &width, nullptr),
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

std::string mapping_source() { return source_of("mapping.cl"); }

}  // namespace lanepack::detail
