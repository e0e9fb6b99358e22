// The owner of programs and scratch memory, and the settings of one call.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lanepack/device.hpp"
#include "lanepack/span.hpp"
#include "lanepack/variant.hpp"
#include "lanepack/version.hpp"

namespace lanepack {
namespace detail {
class engine_state;
}

/// What an engine has spent so far.
struct engine_statistics {
  std::uint64_t programs_built = 0;
  std::uint64_t allocations = 0;
  std::uint64_t scratch_bytes = 0;
};

/// Serves one context and device, from any number of threads. Copies share everything, and the
/// last one to go waits for the calls still in flight and releases it all.
///
/// Where `forced` leaves the back end or the width open, `LANEPACK_BACKEND` and `LANEPACK_WIDTH`
/// may set them. Forcing what the device cannot run throws, and lists what it can.
class engine {
 public:
  /// Makes a context and an in-order queue of its own.
  explicit engine(cl_device_id device = find_device(), const variant& forced = {});
  /// Uses the queue's context and device.
  explicit engine(cl_command_queue queue, const variant& forced = {});
  /// Makes an in-order queue of its own.
  engine(cl_context context, cl_device_id device, const variant& forced = {});

  cl_context context() const noexcept;
  cl_device_id device() const noexcept;
  /// Where calls go unless they name another queue.
  cl_command_queue queue() const noexcept;

  /// The variant that `copy_if` takes for `size` items, after any fallback. On a GPU it may build a
  /// program to find out. A costly predicate can cause another; `pending::variant` then tells.
  variant variant_for(const type& item, std::uint64_t size) const;
  /// The same for any of `algorithm_names()`, on unsigned items of 1, 2, 4, 8 or 16 bytes.
  variant_choice variant_for(const std::string& algorithm, size_t item_bytes,
                             std::uint64_t size) const;
  /// That of `device()`, which the engine has at hand.
  device_description description() const;
  /// What was forced, by the constructor or the environment.
  const variant& forced() const noexcept;
  /// The back ends and widths that passed the probe. Probes those not yet tried.
  std::vector<variant> variants() const;
  engine_statistics statistics() const;

  /// A new buffer, filled from `contents` if given. Zero bytes give a null buffer.
  buffer allocate(std::uint64_t bytes, const void* contents = nullptr) const;
  /// Copies to and from the host on `queue()`, and waits.
  void write(const span& target, const void* contents) const;
  void read(const span& source, void* contents) const;

  /// A new buffer that holds a copy of the items.
  template <class T>
  buffer upload(const std::vector<T>& items) const {
    return allocate(items.size() * sizeof(T), items.data());
  }
  /// Waits for `queue()`, and copies the items to the host.
  template <class T>
  std::vector<T> download(const span& source) const {
    std::vector<T> items((source.size_bytes() + sizeof(T) - 1) / sizeof(T));
    read(source, items.data());
    return items;
  }

  detail::engine_state& detail_state() const noexcept { return *state_; }

 private:
  std::shared_ptr<detail::engine_state> state_;
};

namespace detail {
class commands;
struct call_settings {
  engine owner;
  cl_command_queue queue;
  std::vector<handle<cl_event>> waits;
  std::optional<span> result;
  std::optional<span> length;
  std::uint64_t first_index = 0;
  /// The call that this one is a step of, if any.
  commands* whole = nullptr;
  /// The outputs hold the user's input, though the call is given a copy of that.
  bool overwrites_input = false;
};
}  // namespace detail

/// The first argument of every algorithm. An engine alone converts to one:
///
///     copy_if(engine, in, out, "x > 0");
///     copy_if(call(engine, queue).after(uploaded).result_to(count), in, out, "x > 0");
class call {
 public:
  call(const engine& owner) : call(owner, owner.queue()) {}
  /// `queue` belongs to the engine's context and device, and may be out of order.
  call(const engine& owner, cl_command_queue queue) : settings_{owner, queue, {}, {}, {}, 0} {}

  /// Starts only when these events have completed.
  [[nodiscard]] call after(cl_event event) const;
  [[nodiscard]] call after(const std::vector<cl_event>& events) const;
  /// Leaves the result in `target` and reads nothing back. A count is one `ulong`.
  [[nodiscard]] call result_to(const span& target) const;
  /// Takes the input's length from a `ulong` on the device. One over the input's size is invalid.
  [[nodiscard]] call length_from(const span& length) const;
  /// Numbers the first item `index`, not 0, in `i` and in index output.
  [[nodiscard]] call first_index(std::uint64_t index) const;
  /// Says that the input is a copy of what the outputs hold. Invalid input then leaves the outputs
  /// as they were, as in a call in place.
  [[nodiscard]] call overwriting_input() const {
    call changed = *this;
    changed.settings_.overwrites_input = true;
    return changed;
  }

  const detail::call_settings& detail_settings() const noexcept { return settings_; }
  detail::call_settings& detail_settings() noexcept { return settings_; }

 private:
  detail::call_settings settings_;
};

}  // namespace lanepack
