#include "program/program_cache.hpp"

#include "device/sources.hpp"

namespace lanepack::detail {

cl_kernel program::kernel(const char* name) {
  auto known = kernels_.find(std::string_view(name));
  if (known == kernels_.end()) {
    handle<cl_kernel> made(create("clCreateKernel", clCreateKernel, built_.get(), name));
    known = kernels_.emplace(name, std::move(made)).first;
  }
  return known->second;
}

program& program_cache::get(const recipe& wanted) {
  std::string key = wanted.key();
  std::unique_lock all(mutex_);
  program& entry = programs_[std::move(key)];
  all.unlock();

  const std::lock_guard lock(entry.mutex);
  if (entry.built_.get() != nullptr) return entry;
  const std::string source = wanted.source(described_);
  try {
    entry.built_ = handle<cl_program>(build_source(loader_api(), context_, device_, source,
                                                   wanted.options(described_) + extra_options));
  } catch (const build_error& failure) {
    throw build_error(wanted.explain(failure.log()), failure.log());
  }
  ++built_;
  return entry;
}

}  // namespace lanepack::detail
