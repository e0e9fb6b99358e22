// The commands of one call, each after the one before, on a queue that may be out of order.
#pragma once

#include "engine_state.hpp"
#include "lanepack/engine.hpp"

namespace lanepack::detail {

/// What a kernel declares with LPK_ARRAY.
struct array {
  cl_mem memory = nullptr;
  std::uint64_t offset = 0;

  array() = default;
  array(cl_mem of, std::uint64_t at) : memory(of), offset(at) {}
  array(const span& items) : array(items.memory(), items.byte_offset()) {}
  array(const std::optional<span>& items) : array(items ? array(*items) : array()) {}
  array operator+(std::uint64_t bytes) const { return {memory, offset + bytes}; }
};

/// Sets a kernel's arguments in order.
class arguments {
 public:
  explicit arguments(cl_kernel kernel) : kernel_(kernel) {}

  template <class... Arguments>
  void add(const Arguments&... all) {
    (add_one(all), ...);
  }

 private:
  void add_bytes(const void* bytes, size_t size) {
    check(clSetKernelArg(kernel_, next_++, size, bytes), "clSetKernelArg");
  }
  void add_one(cl_mem memory) { add_bytes(&memory, sizeof(cl_mem)); }
  void add_one(std::uint32_t number) { add_bytes(&number, sizeof(number)); }
  void add_one(std::uint64_t number) { add_bytes(&number, sizeof(number)); }
  void add_one(const value& held) { add_bytes(held.data(), held.item_type().size()); }
  void add_one(const array& items) { add(items.memory, items.offset); }

  cl_kernel kernel_;
  cl_uint next_ = 0;
};

/// Holds a scratch from its first command to its last, even if an exception cuts it short.
class commands {
 public:
  explicit commands(const call& on);
  commands(const commands&) = delete;
  commands& operator=(const commands&) = delete;
  ~commands();

  engine_state& engine() const { return engine_; }
  const call_settings& settings() const { return settings_; }
  outcome& result() const { return *outcome_; }

  /// The scratch's part, grown to at least `bytes`.
  cl_mem reserve(scratch::part part, std::uint64_t bytes);
  /// The ticket and `bytes` of tile states, and an epoch that none of them has.
  std::pair<cl_mem, unsigned> fresh_states(const std::string& backend, std::uint64_t bytes);

  void copy(array from, array to, std::uint64_t bytes);
  void launch(cl_kernel kernel, size_t groups, size_t work_group);
  /// Makes the item at `from` the outcome's result.
  void read_result(array from, const type& item);
  /// At least one command has been enqueued.
  std::shared_ptr<const outcome> finish();

 private:
  template <class Function, class... Arguments>
  void enqueue(const char* name, Function function, Arguments... leading);

  const call_settings& settings_;
  engine_state& engine_;
  std::shared_ptr<outcome> outcome_ = std::make_shared<outcome>();
  bool finished_ = false;
  bool in_order_;
  scratch& scratch_;
};

}  // namespace lanepack::detail
