// The ceiling: copying the input as fast as the device can.
#include <cstring>
#include <memory>
#include <thread>

#include "problem.hpp"

namespace lanepack::bench {

contender plain_copy(const problem& p) {
  const size_t bytes = p.wanted.size() * p.wanted.item_bytes;
  if (!is_cpu(p)) return {writing_output(p, {}).refill};

  cl_uint threads = 1;
  clGetDeviceInfo(p.owner.device(), CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(threads), &threads,
                  nullptr);
  const auto from =
      std::make_shared<pattern>(p.owner.download<std::uint8_t>(span_of<cl_uchar>(p.input)));
  const auto to = std::make_shared<pattern>(bytes, 1);
  return {[=] {
    std::vector<std::thread> workers;
    const auto copy_share = [&](size_t k) {
      const size_t begin = bytes * k / threads;
      std::memcpy(to->data() + begin, from->data() + begin, bytes * (k + 1) / threads - begin);
    };
    for (size_t k = 1; k < threads; ++k) workers.emplace_back(copy_share, k);
    copy_share(0);
    for (std::thread& worker : workers) worker.join();
  }};
}

}  // namespace lanepack::bench
