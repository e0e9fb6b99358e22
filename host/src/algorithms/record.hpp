// What the tuner, `lanepack devices` and the tests know of an algorithm.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "lanepack/engine.hpp"
#include "lanepack/result.hpp"
#include "program/recipe.hpp"

namespace lanepack::detail {

/// Arrays of one length and type: an unsigned integer, or uint4. Inputs are random.
struct sample_arrays {
  span input;
  span output;  // Its buffer has at least `sample_output_bytes`.
  span other_input;
  span other_output;

  /// The name of the first component of the item `variable`.
  std::string first_of(const char* variable) const {
    return variable + std::string(input.item_type().size() == 16 ? ".x" : "");
  }
};
constexpr size_t sample_output_bytes = 1024;

/// The same inputs on the host.
struct sample_items {
  size_t item_bytes;
  size_t size;
  const unsigned char* input;
  const unsigned char* other_input;
};

using sample_output = std::vector<unsigned char>;

struct algorithm {
  /// In rules, tuning files and on the command line.
  const char* name;
  /// The one of its kernels that does the work.
  const char* kernel;
  /// Whether the sample uses the other input and output.
  bool paired;
  /// Whether the sample's result is the number of items that it writes.
  bool counts;
  /// The sample's program. The arrays may be null and empty.
  recipe (*sample_recipe)(const sample_arrays&);
  /// If the sample `counts`, `on` has a place for that.
  pending (*run_sample)(const call& on, const sample_arrays&);
  /// What the sample writes to `output`, by plain C++.
  sample_output (*expect_sample)(const sample_items&);
};

const std::vector<const algorithm*>& algorithms();
/// Throws if there is none of that name.
const algorithm& find_algorithm(const std::string& name);

/// An item of a sample, whose sum wraps as on the device.
template <class Component, size_t Components>
struct sample_item {
  std::array<Component, Components> parts{};

  /// Item `k` of `bytes`.
  static sample_item at(const unsigned char* bytes, size_t k) {
    sample_item item;
    std::memcpy(&item.parts, bytes + k * sizeof item, sizeof item);
    return item;
  }
  void add(const sample_item& other) {
    for (size_t c = 0; c < Components; ++c) parts[c] += other.parts[c];
  }
};

/// Calls `step(zero, k, write)` for each item in turn, and once more with `k` the size. `zero` is a
/// sample_item that lives through all the calls, and `write(item)` appends to the output.
template <class Step>
sample_output step_through(const sample_items& items, Step step) {
  sample_output output((items.size + 1) * items.item_bytes);
  size_t end = 0;
  const auto run = [&](auto state) {
    const auto write = [&](const decltype(state)& item) {
      std::memcpy(&output[end], &item, sizeof item);
      end += sizeof item;
    };
    for (size_t k = 0; k <= items.size; ++k) step(state, k, write);
  };
  if (items.item_bytes == 1) run(sample_item<std::uint8_t, 1>());
  if (items.item_bytes == 2) run(sample_item<std::uint16_t, 1>());
  if (items.item_bytes == 4) run(sample_item<std::uint32_t, 1>());
  if (items.item_bytes == 8) run(sample_item<std::uint64_t, 1>());
  if (items.item_bytes == 16) run(sample_item<std::uint32_t, 4>());
  output.resize(end);
  return output;
}

/// The running sum of the input, started again at each item that `is_head(items, k)`. With
/// `reduces`, only each segment's last.
template <class IsHead>
sample_output sample_sums(const sample_items& items, IsHead is_head, bool reduces) {
  return step_through(items, [&](auto& total, size_t k, auto write) {
    const bool ended = k == items.size || is_head(items, k);
    if (k != 0 && (ended || !reduces)) write(total);
    if (ended) total = {};
    if (k != items.size) total.add(total.at(items.input, k));
  });
}

inline bool has_no_heads(const sample_items& /*items*/, size_t /*k*/) { return false; }

}  // namespace lanepack::detail
