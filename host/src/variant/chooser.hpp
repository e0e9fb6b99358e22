// Choosing the back end and width of one device.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "device/probe.hpp"
#include "lanepack/variant.hpp"

namespace lanepack::detail {

/// Probes as few targets as it can, each once.
class chooser {
 public:
  /// Fills what `forced` leaves open from the environment.
  chooser(cl_context context, cl_device_id device, const description& described, variant forced);

  const variant& forced() const { return forced_; }
  /// The best back end and width that `forced` allows. Throws if none passes.
  const variant& best();
  std::vector<variant> passing();
  probe_result probed(const target& candidate);

 private:
  std::vector<target> candidates() const;
  variant choose();

  cl_context context_;
  cl_device_id device_;
  const description& described_;
  variant forced_;
  std::recursive_mutex mutex_;
  std::map<std::pair<std::string, unsigned>, probe_result> probes_;
  std::optional<variant> best_;
};

}  // namespace lanepack::detail
