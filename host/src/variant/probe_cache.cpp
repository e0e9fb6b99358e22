#include "variant/probe_cache.hpp"

namespace lanepack::detail {

probe_result probe_cache::get(const target& candidate) {
  const std::lock_guard lock(mutex_);
  const std::string name = to_string(candidate);
  if (const auto known = known_.find(name); known != known_.end()) return known->second;

  // What is stored is the reason for a failure, or nothing for a pass.
  const std::string key = "probe " + build_options(described_, candidate) + "\n" + probe_source();
  if (const auto reason = disk_.load(key)) return known_[name] = {reason->empty(), *reason, true};
  const probe_result result = probe(loader_api(), context_, device_, described_, candidate);
  if (result.ran) disk_.store(key, result.reason);
  return known_[name] = result;
}

void probe_cache::assume_passed(const target& candidate) {
  const std::lock_guard lock(mutex_);
  known_[to_string(candidate)] = {true, {}, false};
}

}  // namespace lanepack::detail
