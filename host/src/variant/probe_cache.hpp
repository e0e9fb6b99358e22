// Probing each target of a device once, and not again in the next process.
#pragma once

#include <map>
#include <mutex>

#include "base/disk_cache.hpp"
#include "device/probe.hpp"

namespace lanepack::detail {

class probe_cache {
 public:
  probe_cache(cl_context context, cl_device_id device, const description& described,
              const disk_cache& disk)
      : context_(context), device_(device), described_(described), disk_(disk) {}

  probe_result get(const target& candidate);
  /// For a driver that builds kernels and does not run them.
  void assume_passed(const target& candidate);

 private:
  cl_context context_;
  cl_device_id device_;
  const description& described_;
  const disk_cache& disk_;
  std::mutex mutex_;
  std::map<std::string, probe_result> known_;
};

}  // namespace lanepack::detail
