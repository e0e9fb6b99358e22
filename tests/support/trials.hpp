// Runs a property over variants, lengths, offsets and the ways a call can be cut up or held up.
#pragma once

#include <cstdint>
#include <functional>
#include <random>

#include "support/device_array.hpp"
#include "support/scope.hpp"

namespace lanepack::test {

/// With nothing forced. It lives until the process ends.
const engine& default_engine();
/// A new engine on the default one's queue.
engine engine_with(const variant& forced = {});
/// The back ends and widths in scope that the device claims. Forcing one that fails its probe
/// throws.
std::vector<variant> all_variants();
/// Another queue for `e`, or null if the device lacks the properties.
handle<cl_command_queue> new_queue(const engine& e, cl_command_queue_properties properties = 0);

/// One seeded run of a property.
class trial {
 public:
  trial(engine owner, size_t size, unsigned seed);

  /// Items that count. If the length is left on the device, arrays have room for more.
  size_t size() const { return size_; }
  /// Whether to write over the input, where the algorithm can.
  bool in_place() const { return in_place_; }
  /// The items that the arrays have room for.
  size_t bound() const { return bound_; }
  const engine& owner() const { return owner_; }
  const call& on() const { return on_; }
  std::string description() const;

  /// Whether item `k` should be kept: none, few, half, most or all, at random or in stretches.
  bool keeps(size_t k) const { return keeps_[k]; }
  std::uint64_t draw() { return random_(); }

  template <class Make>
  auto make(Make item) {
    std::vector<decltype(item(size_t{}))> items(size_);
    for (size_t k = 0; k < size_; ++k) items[k] = item(k);
    return items;
  }
  template <class T>
  T random_bits() {
    T item;
    for (size_t at = 0; at < sizeof(T); at += 8) {
      const std::uint64_t bits = draw();
      std::memcpy(reinterpret_cast<char*>(&item) + at, &bits, std::min<size_t>(8, sizeof(T) - at));
    }
    return item;
  }
  /// The standard library's answer.
  template <class T>
  std::vector<T> kept(const std::vector<T>& items, bool wanted = true) const {
    std::vector<T> copied;
    std::copy_if(items.begin(), items.end(), std::back_inserter(copied),
                 [&](const T& item) { return keeps(&item - items.data()) == wanted; });
    return copied;
  }

  /// At a random offset in items, and `skew` more bytes.
  template <class T>
  device_array<T> input(const std::vector<T>& items, size_t skew = 0) {
    return {owner_, items, bound_, draw() % 2 * (draw() % 5) * sizeof(T) + skew};
  }
  template <class T>
  device_array<T> output(size_t skew = 0) {
    return input(std::vector<T>{}, skew);
  }

  /// Waits for the call, and checks that the variant under test ran it.
  template <class Pending>
  Pending ran(Pending started) {
    check_variant(started);
    return started;
  }
  std::optional<variant> last_variant() const { return last_variant_; }

 private:
  void check_variant(const pending& started);

  engine owner_;
  unsigned seed_;
  std::mt19937_64 random_;
  size_t size_;
  size_t bound_;
  bool in_place_;
  std::vector<bool> keeps_;
  buffer length_;
  call on_;
  std::optional<variant> last_variant_;
};

using property = std::function<void(trial&)>;

/// Many trials on one engine, at lengths around its tile.
void check_on(const engine& owner, const property& holds);
/// LANEPACK_TEST_THIRD keeps the default, and that third of the others.
void check_every_variant(const property& holds);
/// On every variant in the full scope. Otherwise on the default, and on one more that uses
/// subgroups. Those are dealt out to a program's tests in turn.
void check_sampled(const property& holds);

}  // namespace lanepack::test
