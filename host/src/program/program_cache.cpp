#include "program/program_cache.hpp"

#include "device/probe.hpp"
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
    handle<cl_program> made(build_source(loader_api(), context_, device_, source,
                                         wanted.options(described_) + extra_options));
    const plan& shape = wanted.shape();
    entry.has_its_width_ =
        width_holds(loader_api(), made, device_, described_, {shape.backend, shape.width});
    entry.built_ = std::move(made);
  } catch (const build_error& failure) {
    throw build_error(wanted.explain(failure.log()), failure.log());
  }
  ++built_;
  return entry;
}

}  // namespace lanepack::detail
