// Launching a transformed kernel: a work-item for each core, which takes work-groups in turn.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/system/environment.hpp"
#include "layer/core/offer.hpp"
#include "layer/cpu/hooks.hpp"
#include "layer/cpu/transformed.hpp"
#include "transform/abi/records.h"

namespace lanepack::detail::layer::cpu {
namespace {

/// Kernels write straight to the file, so a finding outlasts a crash.
lp_cpu_report& shared_report() {
  static void* const address = [] {
    const std::string path = environment(findings_variable);
    const int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
    void* mapped =
        mmap(nullptr, sizeof(lp_cpu_report), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
      std::fprintf(stderr, "lanepack: cannot record findings in '%s'; has `lanepack run` ended?\n",
                   path.c_str());
    if (file >= 0) close(file);
    return mapped;
  }();
  if (address == MAP_FAILED) throw opencl_error("", CL_OUT_OF_RESOURCES);
  return *static_cast<lp_cpu_report*>(address);
}

/// The largest work-group of up to 256 that divides the range.
void choose_group(lp_cpu_group& launch, size_t most) {
  size_t room = std::min<size_t>(most, 256);
  for (unsigned d = 0; d < 3; ++d) {
    size_t size = room;
    while (launch.global_size[d] % size != 0) --size;
    launch.enqueued_size[d] = size;
    room /= size;
  }
}

lp_cpu_group plan(const transform::kernel& facts, size_t most, cl_uint dimensions,
                  const size_t* offset, const size_t* range, const size_t* group) {
  const auto require = [](bool holds, cl_int otherwise) {
    check(holds ? CL_SUCCESS : otherwise, "");
  };
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  lp_cpu_group launch{};
  launch.dimensions = dimensions;
  launch.seed = asked.seed;
  const bool is_fixed = facts.required_group[0] != 0;
  size_t items = 1;
  for (unsigned d = 0; d < 3; ++d) {
    const bool used = d < dimensions;
    launch.global_size[d] = !used ? 1 : range != nullptr ? range[d] : 0;
    launch.offset[d] = used && offset != nullptr ? offset[d] : 0;
    const size_t size = !used              ? 1
                        : group != nullptr ? group[d]
                        : is_fixed         ? facts.required_group[d]
                                           : 1;
    require(size <= most, CL_INVALID_WORK_ITEM_SIZE);
    require(size != 0 && (items *= size) <= most &&
                (!is_fixed || size == facts.required_group[d]) &&
                (!facts.uniform_groups || launch.global_size[d] % size == 0),
            CL_INVALID_WORK_GROUP_SIZE);
    launch.enqueued_size[d] = size;
  }
  if (group == nullptr && !is_fixed) choose_group(launch, most);
  for (unsigned d = 0; d < 3; ++d)
    launch.groups[d] =
        (launch.global_size[d] + launch.enqueued_size[d] - 1) / launch.enqueued_size[d];
  return launch;
}

size_t frame_bytes_of(const transform::kernel& facts, const lp_cpu_group& group) {
  const unsigned* size = group.enqueued_size;
  const size_t by_rows = size_t{(size[0] + facts.width - 1) / facts.width} * size[1] * size[2];
  return facts.frame_bytes * (facts.together ? by_rows : 1);
}

std::uint64_t local_bytes_of(cl_kernel kernel, const transformed_kernel& known) {
  const std::vector<transform::parameter>& parameters = known.facts->parameters;
  const std::lock_guard lock(known.program->launching);
  std::uint64_t bytes = known.facts->local_bytes;
  for (cl_uint k = 0; k < parameters.size(); ++k) {
    if (parameters[k].address_space == transform::local_space)
      bytes += known.program->local_arguments[kernel][k];
  }
  return bytes;
}

cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* range, const size_t* group,
                     cl_uint wait_count, const cl_event* waits, cl_event* done) {
  return guard([&] {
    const transformed_kernel known(kernel);
    if (!known)
      return rest.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, range, group,
                                         wait_count, waits, done);
    const transform::kernel& facts = *known.facts;
    auto* device = query<cl_device_id>("", next.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
    auto* context = query<cl_context>("", next.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
    lp_cpu_group launch =
        plan(facts, offer_for(device).max_work_group, dimensions, offset, range, group);
    if (local_bytes_of(kernel, known) >
        query<cl_ulong>("", device_info, device, CL_DEVICE_LOCAL_MEM_SIZE))
      return CL_OUT_OF_RESOURCES;
    const size_t groups = launch.groups[0] * launch.groups[1] * launch.groups[2];
    if (groups == 0) return next.clEnqueueMarkerWithWaitList(queue, wait_count, waits, done);

    if (asked.checks != 0) {
      launch.findings = reinterpret_cast<std::uintptr_t>(shared_report().findings);
      __atomic_fetch_add(&shared_report().launches, 1, __ATOMIC_RELAXED);
    }

    const size_t bytes = frame_bytes_of(facts, launch);
    const size_t room =
        query<cl_ulong>("", next.clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) -
        transform::frame_alignment;
    const size_t workers = std::min<size_t>(
        {groups, query<cl_uint>("", next.clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS),
         room / std::max<size_t>(bytes, 1)});
    if (workers == 0) {
      std::fprintf(
          stderr,
          "lanepack: a work-group needs %zu MiB of private memory, and the device's largest "
          "buffer has %zu\n",
          bytes >> 20, room >> 20);
      return CL_OUT_OF_RESOURCES;
    }
    lp_cpu_launch shared{launch, 0,
                         facts.waits ? 1 : std::clamp<size_t>(groups / (16 * workers), 1, 64)};
    const auto buffer = [&](size_t size, void* contents) {
      const cl_mem_flags flags = contents != nullptr ? CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE;
      return owned<cl_mem>(create("", next.clCreateBuffer, context, flags, size, contents),
                           next.clReleaseMemObject);
    };
    const owned<cl_mem> own[] = {buffer(sizeof(shared), &shared),
                                 buffer(workers * bytes + transform::frame_alignment, nullptr)};
    const cl_mem hidden[] = {own[0].get(), own[1].get(), known.program->variables.get()};

    const std::lock_guard lock(known.program->launching);
    for (cl_uint k = 0; k < std::size(hidden); ++k)
      check(next.clSetKernelArg(kernel, facts.parameters.size() + k, sizeof(cl_mem), &hidden[k]),
            "");
    const size_t one = 1;
    return next.clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &workers, &one, wait_count, waits,
                                       done);
  });
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                    const cl_event* waits, cl_event* done) {
  const size_t one = 1;
  return enqueue_range(queue, kernel, 1, nullptr, &one, &one, wait_count, waits, done);
}

}  // namespace

void hook_launches(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = enqueue_range;
  table.clEnqueueTask = enqueue_task;
}

}  // namespace lanepack::detail::layer::cpu
