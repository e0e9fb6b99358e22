#include "device/probe.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "device/sources.hpp"

namespace lanepack::detail {

const source_files& shim_kernels();

namespace {

template <class T, class Release>
std::unique_ptr<T, Release> own(T* object, Release release) {
  return {object, release};
}

/// What a work-item reports, at its `lp_linear_id`.
constexpr std::array fields{"LP_BACKEND", "lp_size",      "lp_id",      "lp_local_id",
                            "lp_ballot",  "lp_broadcast", "lp_shuffle", "lp_reduce_add"};
using record = std::array<cl_ulong, fields.size()>;

/// Runs one work-group of `columns` by `rows`.
std::vector<record> run(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                        const char* name, const std::string& options, size_t columns, size_t rows) {
  const std::string file = std::string(name) + ".cl";
  const auto program = own(
      build_source(api, context, device, expand_includes(file, shim_kernels().at(file)), options),
      api.clReleaseProgram);
  const auto kernel =
      own(create("clCreateKernel", api.clCreateKernel, program.get(), name), api.clReleaseKernel);
  const auto queue =
      own(create("clCreateCommandQueue", api.clCreateCommandQueue, context, device, 0),
          api.clReleaseCommandQueue);

  std::vector<record> records(columns * rows);
  const size_t bytes = records.size() * sizeof(record);
  const auto out = own(create("clCreateBuffer", api.clCreateBuffer, context, CL_MEM_COPY_HOST_PTR,
                              bytes, records.data()),
                       api.clReleaseMemObject);
  cl_mem argument = out.get();
  check(api.clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument), "clSetKernelArg");
  const std::array shape{columns, rows};
  check(api.clEnqueueNDRangeKernel(queue.get(), kernel.get(), 2, nullptr, shape.data(),
                                   shape.data(), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  check(api.clEnqueueReadBuffer(queue.get(), out.get(), CL_TRUE, 0, bytes, records.data(), 0,
                                nullptr, nullptr),
        "clEnqueueReadBuffer");
  return records;
}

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

}  // namespace

probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate) {
  // Two subgroups if they fit. Only the emulation is offered where not even one does.
  const size_t width = candidate.width;
  const size_t items =
      described.max_work_group >= 2 * width ? 2 * width : std::min(width, described.max_work_group);
  try {
    const std::string options =
        build_options(described, candidate) + " -DLP_WORK_GROUP_SIZE=" + std::to_string(items);
    const auto records = run(api, context, device, "probe", options, items, 1);
    for (size_t item = 0; item < items; ++item) {
      const record right = expected(candidate, items, item);
      for (size_t k = 0; k < fields.size(); ++k) {
        if (records[item][k] == right[k]) continue;
        return {false, std::string(fields[k]) + " gave " + std::to_string(records[item][k]) +
                           ", not " + std::to_string(right[k]) + ", in work-item " +
                           std::to_string(item)};
      }
    }
  } catch (const build_error& failure) {
    return {false, "does not build: " + first_error(failure.log())};
  } catch (const opencl_error& failure) {
    return {false, failure.what()};
  }
  return {true, {}};
}

}  // namespace lanepack::detail
