// The programs that an engine has built, and used of late.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/disk_cache.hpp"
#include "device/probe.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

class program {
 public:
  /// Held from setting a kernel's arguments until it is enqueued.
  std::mutex mutex;
  /// Only under `mutex`.
  cl_kernel kernel(const char* name);
  const kernel_facts& facts() const { return facts_; }

 private:
  friend class program_cache;
  handle<cl_program> built_;
  kernel_facts facts_;
  std::uint64_t last_use_ = 0;  // Under the cache's mutex.
  std::map<std::string, handle<cl_kernel>, std::less<>> kernels_;
};

class program_cache {
 public:
  program_cache(cl_context context, cl_device_id device, const description& described,
                const disk_cache& disk)
      : context_(context), device_(device), described_(described), disk_(disk) {}

  /// Builds the program once, however many threads ask. Other programs do not wait for it. It
  /// lasts while the caller holds it, even if the cache lets go.
  std::shared_ptr<program> get(const recipe& wanted, const plan& shape);
  std::uint64_t built() const { return built_; }
  /// Over all the programs.
  std::uint64_t spill_bytes() const { return spill_bytes_; }

  /// Added to every build. Tests turn instruction sets off with it.
  std::string extra_options;
  /// The tuner turns this off, since most of its programs are never wanted again.
  bool uses_disk = true;
  /// Each costs PoCL about 0.4 MiB. Tests keep fewer.
  size_t most_programs = 128;
  /// Where a binary costs a compile, it is stored once so many builds from the driver's own cache
  /// have cost as much. An engine pays for only one, so that no run stalls for long.
  static constexpr size_t builds_for_a_binary = 16;

 private:
  /// The entry for `key`, which may be a new one in place of the least recently used.
  std::shared_ptr<program> entry_for(std::string key);
  handle<cl_program> load_or_build(const recipe& wanted, const plan& shape);
  /// `is_whole` says that the source includes no file.
  handle<cl_program> build(const std::string& source, const std::string& options,
                           bool is_whole) const;

  cl_context context_;
  cl_device_id device_;
  const description& described_;
  const disk_cache& disk_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<program>> programs_;
  std::uint64_t uses_ = 0;
  std::atomic<bool> has_paid_for_a_binary_{false};
  std::atomic<std::uint64_t> built_{0};
  std::atomic<std::uint64_t> spill_bytes_{0};
};

}  // namespace lanepack::detail
