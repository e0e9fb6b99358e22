#include "program/program_cache.hpp"

#include <algorithm>

#include "base/system/process.hpp"
#include "device/quirks.hpp"
#include "device/sources.hpp"
#include "program/binary.hpp"

namespace lanepack::detail {
namespace {

/// A CPU's driver maps each kernel into the process, and PoCL aborts if it cannot. Its version 3.1
/// never unloads one, whatever is released.
void require_room_for_kernels(const description& device) {
  constexpr size_t reserve = 1000;  // For the compiler, and kernels that have yet to be launched.
  if ((device.kind != "cpu" && !is_transformed(device)) || spare_mappings() >= reserve) return;
  throw error(
      "this process has too few memory mappings left to load another program. PoCL 3.1 keeps those "
      "of every distinct expression; bind changing numbers as values, or raise vm.max_map_count");
}

}  // namespace

cl_kernel program::kernel(const char* name) {
  auto known = kernels_.find(std::string_view(name));
  if (known == kernels_.end()) {
    handle<cl_kernel> made(create("clCreateKernel", clCreateKernel, built_.get(), name));
    known = kernels_.emplace(name, std::move(made)).first;
  }
  return known->second;
}

std::shared_ptr<program> program_cache::entry_for(std::string key) {
  // It outlives the lock, since a driver may wait for its compiler before it releases a program.
  decltype(programs_)::node_type dropped;
  const std::lock_guard lock(mutex_);
  auto found = programs_.find(key);
  if (found == programs_.end()) {
    if (programs_.size() >= most_programs) {
      dropped = programs_.extract(std::min_element(
          programs_.begin(), programs_.end(),
          [](const auto& a, const auto& b) { return a.second->last_use_ < b.second->last_use_; }));
    }
    found = programs_.emplace(std::move(key), std::make_shared<program>()).first;
  }
  found->second->last_use_ = ++uses_;
  return found->second;
}

std::shared_ptr<program> program_cache::get(const recipe& wanted, const plan& shape) {
  std::shared_ptr<program> entry = entry_for(wanted.key(shape));
  const std::lock_guard lock(entry->mutex);
  if (entry->built_.get() != nullptr) return entry;
  require_room_for_kernels(described_);
  handle<cl_program> made = load_or_build(wanted, shape);
  entry->facts_ = inspect(loader_api(), made, device_, described_, {shape.backend, shape.width});
  entry->built_ = std::move(made);
  ++built_;
  spill_bytes_ += entry->facts_.spill_bytes;
  return entry;
}

handle<cl_program> program_cache::load_or_build(const recipe& wanted, const plan& shape) {
  auto [source, options] = wanted.text(described_, shape);
  options += extra_options;
  const bool is_whole = !wanted.may_include_files();
  const bool kept = uses_disk && disk_.is_on() && is_whole;
  const std::string key = "program " + options + "\n" + source;
  // A short one is a byte for each time that the program has been built.
  const std::string stored = kept ? disk_.load(key).value_or("") : "";
  const bool is_binary = stored.size() > builds_for_a_binary;
  try {
    if (is_binary) return build_binary(context_, device_, stored, options);
  } catch (const opencl_error&) {  // The driver has changed in a way that it does not report.
  }

  handle<cl_program> made;
  try {
    made = build(source, options, is_whole);
  } catch (const build_error& failure) {
    throw build_error(wanted.explain(failure.log()), failure.log());
  }
  if (!kept) return made;
  const size_t builds =
      is_binary ? builds_for_a_binary : std::min(stored.size() + 1, builds_for_a_binary);
  const bool waits = compiles_to_give_a_binary(described_) &&
                     (builds < builds_for_a_binary || has_paid_for_a_binary_.exchange(true));
  try {
    disk_.store(key, waits ? std::string(builds, '+') : binary_of(made, device_));
  } catch (const opencl_error&) {  // The next process builds it again.
  } catch (const std::bad_alloc&) {
    abandon(std::move(made), "clGetProgramInfo");
  }
  return made;
}

handle<cl_program> program_cache::build(const std::string& source, const std::string& options,
                                        bool is_whole) const {
  return handle(is_whole ? build_with_few_declarations(loader_api(), context_, device_, described_,
                                                       source, options)
                         : build_source(loader_api(), context_, device_, source, options));
}

}  // namespace lanepack::detail
