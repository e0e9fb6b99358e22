// What the simulator's hooks share. Intel's driver sees each call first, and its refusal stands. It
// executes nothing, so the hooks keep the contents of memory, and carry the commands out.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "layer/core/hooks.hpp"
#include "layer/intel/settings.hpp"

namespace lanepack::detail::layer::intel {

// Both are set once, before any hook runs.
inline cl_icd_dispatch driver{};
inline simulation simulated;

// Each puts one file's functions into the table.
void hook_device(cl_icd_dispatch& table);
void hook_events(cl_icd_dispatch& table);
void hook_buffers(cl_icd_dispatch& table);
void hook_transfers(cl_icd_dispatch& table);
void hook_shared_memory(cl_icd_dispatch& table);
void hook_programs(cl_icd_dispatch& table);
void hook_kernels(cl_icd_dispatch& table);
void hook_launches(cl_icd_dispatch& table);

/// The extension functions that may be called, with the hooks in place of the driver's.
void* extension_function(const char* name);
/// Each gives its file's hook of that name, or null.
void* buffer_extension(std::string_view name);
void* program_extension(std::string_view name);

/// Prints the cause, and makes `lanepack run` fail even if the program does not.
void report_failure(const std::string& cause);

/// Throws the driver's refusal.
inline void accepted(cl_int status) { check(status, "Intel's driver"); }

template <auto function>
struct guarded_call;
template <class... Parameters, cl_int (*function)(Parameters...)>
struct guarded_call<function> {
  static cl_int call(Parameters... given) noexcept {
    return guard([&] { return function(given...); });
  }
};
/// A function that returns a status, with what it throws turned into one.
template <auto function>
constexpr auto guarded = &guarded_call<function>::call;

/// A reference of the hooks' own, which keeps one of the driver's objects for a command.
template <class Object>
std::shared_ptr<Object> hold(Object* object, cl_int (*retain)(Object*),
                             cl_int (*release)(Object*)) {
  accepted(retain(object));
  return {object, release};
}

/// A record for each of the driver's objects, for as long as the program has a reference to it.
template <class Handle, class Record>
class registry {
 public:
  void add(Handle handle, std::shared_ptr<Record> record) {
    const std::lock_guard lock(mutex_);
    entries_[handle] = {1, std::move(record)};
  }

  /// Null if there is none.
  std::shared_ptr<Record> find(Handle handle) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(handle);
    return found == entries_.end() ? nullptr : found->second.second;
  }

  void retain(Handle handle) {
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(handle); found != entries_.end()) ++found->second.first;
  }

  /// It comes before the driver's release, after which the handle may be another object's.
  void release(Handle handle) {
    typename decltype(entries_)::node_type last;  // It ends after the lock.
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(handle);
    if (found != entries_.end() && --found->second.first == 0) last = entries_.extract(found);
  }

 private:
  std::mutex mutex_;
  std::map<Handle, std::pair<size_t, std::shared_ptr<Record>>> entries_;
};

/// The one `T`, which outlasts the program's own destructors, as they may release objects.
template <class T>
T& lasting() {
  static T& kept = *new T;
  return kept;
}

}  // namespace lanepack::detail::layer::intel
