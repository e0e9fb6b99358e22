// The engines behind lanepack::compute, one for each context and device in use.
#pragma once

#include <boost/compute/command_queue.hpp>
#include <map>
#include <mutex>

#include "lanepack/engine.hpp"

namespace lanepack::compute {

// What lanepack does not define here is Boost.Compute's own, so one namespace alias moves a
// program. That goes for its `detail` too, so our own insides are in `bridge`.
using namespace boost::compute;

namespace bridge {

struct engine_registry {
  std::mutex mutex;
  std::map<cl_context, std::map<cl_device_id, engine>> engines;
};

/// Never destroyed, because drivers may be gone by the time static objects are.
inline engine_registry& registry() {
  static auto* const instance = new engine_registry;
  return *instance;
}

}  // namespace bridge

/// The engine that serves calls on `queue`, made on first use.
inline engine engine_for(const command_queue& queue) {
  const auto owner = queue.get_info<cl_context>(CL_QUEUE_CONTEXT);
  const auto device = queue.get_info<cl_device_id>(CL_QUEUE_DEVICE);
  const std::lock_guard lock(bridge::registry().mutex);
  return bridge::registry().engines[owner].try_emplace(device, owner, device).first->second;
}

/// Frees the programs and scratch kept for `context`, and the references to it that they hold.
inline void release(cl_context context) {
  const std::lock_guard lock(bridge::registry().mutex);
  bridge::registry().engines.erase(context);
}

}  // namespace lanepack::compute
