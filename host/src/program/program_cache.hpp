// The programs that an engine has built.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "program/recipe.hpp"

namespace lanepack::detail {

class program {
 public:
  /// Held from setting a kernel's arguments until it is enqueued.
  std::mutex mutex;
  /// Only under `mutex`.
  cl_kernel kernel(const char* name);
  bool has_its_width() const { return has_its_width_; }

 private:
  friend class program_cache;
  handle<cl_program> built_;
  bool has_its_width_ = false;
  std::map<std::string, handle<cl_kernel>, std::less<>> kernels_;
};

class program_cache {
 public:
  program_cache(cl_context context, cl_device_id device, const description& described)
      : context_(context), device_(device), described_(described) {}

  /// Builds the program once, however many threads ask. Other programs do not wait for it.
  program& get(const recipe& wanted);
  std::uint64_t built() const { return built_; }

  /// Added to every build. Tests turn instruction sets off with it.
  std::string extra_options;

 private:
  cl_context context_;
  cl_device_id device_;
  const description& described_;
  std::mutex mutex_;
  std::unordered_map<std::string, program> programs_;
  std::atomic<std::uint64_t> built_{0};
};

}  // namespace lanepack::detail
