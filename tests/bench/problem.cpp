#include "problem.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <random>

namespace lanepack::bench {
namespace {

constexpr std::uint64_t longest_pattern = std::uint64_t{128} << 20;
constexpr size_t stretch_bytes = 16384;

bool compares_neighbours(const task& t) {
  return !t.sorts() && (t.is("unique") || t.is("by_key") || t.is("run_length_encode"));
}
bool takes_floats(const task& t) { return t.is("float"); }
bool takes_flags(const task& t) {
  return t.algorithm == "flags" || t.algorithm == "bitmask" || t.algorithm == "columns" ||
         t.algorithm == "rows";
}
bool takes_numbers(const task& t) { return t.is("segment") || t.is("take") || t.is("repeat"); }

/// Random keys and ramps are as long as the input, so that no key comes round again.
pattern make_keys(const task& t) {
  const bool repeats = t.is("equal") || t.is("values") || t.is("normal");
  pattern bytes(std::min(t.size() * t.item_bytes, repeats ? longest_pattern : ~std::uint64_t{0}));
  std::mt19937 random(1);
  const auto fill = [&](auto word_at) {
    for (std::uint32_t k = 0; k < bytes.size() / 4; ++k) {
      const auto word = word_at(k);
      std::memcpy(&bytes[4 * size_t{k}], &word, 4);
    }
    return std::move(bytes);
  };
  const auto drawn = [&](std::uint32_t) { return static_cast<std::uint32_t>(random()); };
  const std::uint32_t step = 1U << (32 - t.log_size);
  const auto rising = [&](std::uint32_t k) { return k * step + drawn(k) % step; };
  if (t.is("sorted")) return fill(rising);
  if (t.is("reversed")) return fill([&](std::uint32_t k) { return ~rising(k); });
  if (t.is("equal")) return fill([](std::uint32_t) { return 0x9e3779b9U; });
  if (t.is("values")) return fill([&](std::uint32_t k) { return drawn(k) % 16 * 0x9e3779b9U; });
  if (t.is("diagonal")) {  // The top two bytes are equal.
    return fill([&](std::uint32_t k) {
      const std::uint32_t word = drawn(k);
      return (word & 0xff00ffffU) | (word >> 24 << 16);
    });
  }
  std::normal_distribution<float> normal;
  if (t.is("normal")) return fill([&](std::uint32_t) { return normal(random); });
  if (t.picks())
    return fill([&](std::uint32_t k) { return static_cast<float>(drawn(k)) * 0x1p-32F; });
  return fill(drawn);
}

pattern make_input(const task& t) {
  if (t.sorts() || t.picks()) return make_keys(t);
  std::vector<std::uint32_t> words(std::min(t.size() * t.item_bytes, longest_pattern) / 4);
  std::mt19937 random(1);
  for (size_t k = 0; k < words.size(); ++k) {
    const auto drawn = static_cast<std::uint32_t>(random());
    if (takes_floats(t)) {
      const float item = static_cast<float>(drawn >> 8) * 0x1p-24F;
      std::memcpy(&words[k], &item, sizeof(item));
    } else if (compares_neighbours(t)) {
      words[k] = k == 0 ? 0 : words[k - 1] + (drawn < t.threshold() ? 1 : 0);
    } else if (t.in_runs) {
      words[k] = k % (stretch_bytes / 4) == 0 ? (drawn >> 24) * 0x01010101U : words[k - 1];
    } else {
      words[k] = drawn;
    }
  }
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(words.data());
  return {bytes, bytes + 4 * words.size()};
}

/// Offsets, counts or indices.
pattern make_numbers(const task& t) {
  std::vector<std::uint32_t> numbers;
  std::mt19937 random(2);
  const auto size = static_cast<std::uint32_t>(t.size());
  if (t.is("segment")) {
    std::uniform_real_distribution<double> exponent(0, std::log2(500'000));
    for (std::uint32_t at = 0; at < size && !(t.is("skewed") && at == t.length() << 20);) {
      numbers.push_back(at);
      // In `mixed`, each power of two of a length has about as many of the items.
      const auto length = t.is("mixed") ? std::lround(std::exp2(exponent(random))) : t.length();
      const auto end = std::min<std::uint64_t>(at + (t.is("mixed") ? 500'000 : length), size);
      for (at += length; at < end; at += length) numbers.push_back(at);
    }
    numbers.push_back(size);
  } else if (t.is("repeat")) {
    numbers.resize(size / 8);
    for (std::uint32_t& count : numbers) count = random() % 16;
  } else {
    numbers.resize(size / 2);
    for (std::uint32_t k = 0; k < numbers.size(); ++k)
      numbers[k] = t.is("sorted") ? size_t{2} * k + random() % 2 : random() % size;
  }
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
  return {bytes, bytes + 4 * numbers.size()};
}

pattern make_flags(const task& t) {
  if (takes_numbers(t)) return make_numbers(t);
  pattern flags(takes_flags(t) ? std::min(t.size(), longest_pattern / 4) : 0);
  std::mt19937 random(2);
  const unsigned bits = t.algorithm == "bitmask" ? 8 : 1;
  for (size_t k = 0; k < flags.size(); ++k) {
    flags[k / bits] |= (random() < t.threshold() ? 1 : 0) << k % bits;
  }
  flags.resize(flags.size() / bits);
  return flags;
}

buffer repeated(const engine& owner, const pattern& bytes, std::uint64_t size) {
  buffer made = owner.allocate(bytes.empty() ? 0 : size);
  if (bytes.empty()) return made;
  owner.write(span_of<std::uint8_t>(made).first(bytes.size()), bytes.data());
  for (std::uint64_t filled = bytes.size(); filled < size; filled *= 2) {
    clEnqueueCopyBuffer(owner.queue(), made, made, 0, filled, std::min(filled, size - filled), 0,
                        nullptr, nullptr);
  }
  clFinish(owner.queue());
  return made;
}

}  // namespace

void problem::prepare(const task& next) {
  wanted = next;
  const std::uint64_t bytes = next.size() * next.item_bytes;
  const bool uses_second =
      next.algorithm != "copy_if" && (!next.sorts() || next.is("by_key") || next.is("argsort"));
  const bool by_percent = next.sorts() || next.picks() || compares_neighbours(next) ||
                          takes_flags(next) || takes_numbers(next);
  const std::string needed = std::to_string(bytes) + (next.in_runs ? " in runs" : "") +
                             (takes_floats(next) ? " floats" : "") +
                             (uses_second ? " second " : " ") +
                             (by_percent ? next.algorithm + std::to_string(next.percent) : "");
  if (needed == contents) return;
  contents = needed;
  input = flags = output = second = {};
  input_pattern = make_input(next);
  flag_pattern = make_flags(next);
  input = repeated(owner, input_pattern, bytes);
  flags = repeated(owner, flag_pattern, takes_numbers(next) ? flag_pattern.size() : next.size());
  output = repeated(owner, input_pattern, bytes);
  if (uses_second) second = repeated(owner, input_pattern, 2 * bytes);
  count = owner.allocate(sizeof(cl_ulong2));
}

std::uint64_t bytes_moved(const problem& p) {
  const task& t = p.wanted;
  // In units of the input's size: what is always moved, and what is moved for the kept share.
  static const std::map<std::string, std::pair<double, double>> traffic{
      {"copy_if", {1, 1}},
      {"unordered", {1, 1}},
      {"flags", {1.25, 1}},
      {"stencil", {2, 1}},
      {"bitmask", {1.03125, 1}},
      {"columns", {2.25, 2}},
      {"transform_if", {1, 1}},
      {"indices", {1, 1}},
      {"count_if", {1, 0}},
      {"to_bitmask", {1.03125, 0}},
      {"unique", {1, 1}},
      {"unique_by_key", {2, 2}},
      {"run_length_encode", {1, 2}},
      {"remove_if_in_place", {1, 1}},
      {"reduce", {1, 0}},
      {"reduce_float", {1, 0}},
      {"reduce_ordered", {1, 0}},
      {"arg_min", {1, 0}},
      {"arg_max_float", {1, 0}},
      {"reduce_16_bytes", {1, 0}},
      {"reduce_by_key", {2, 2}},
      {"scan_by_key", {3, 0}},
      {"segmented_sum_16", {1.125, 0}},
      {"segmented_sum_1024", {1, 0}},
      {"segmented_sum_skewed", {1, 0}},
      {"segmented_copy_if", {1.125, 1}},
      {"rows", {0, 2}},
      {"sum_along_axis_0", {1, 0}},
      {"take_sorted", {2, 0}},
      {"take_random", {1.5, 0}},
      {"repeat", {1.1875, 0}},
      {"bincount", {1, 0}},
      {"histogram_float", {1, 0}},
      {"host_reduce", {1, 0}}};
  const auto known = traffic.find(t.algorithm);
  const auto [always, kept] = known == traffic.end() ? std::pair(2.0, 0.0) : known->second;
  return static_cast<std::uint64_t>(static_cast<double>(t.size() * t.item_bytes) *
                                    (always + kept * t.percent / 100));
}

std::uint64_t bytes_to_compare(const problem& p, std::uint64_t count) {
  const task& t = p.wanted;
  if (t.sorts()) return t.size() * t.item_bytes;
  if (t.picks()) return t.size() / t.row() * t.k() * t.item_bytes;
  // Float sums differ with their order.
  if (t.is("scan_float") || t.is("reduce_float") || t.is("unordered") || t.is("count_if") ||
      t.is("arg_"))
    return 0;
  if (t.is("histogram") || t.is("bincount")) return histogram_bins * sizeof(cl_uint);
  if (t.is("segmented_sum")) return p.flag_pattern.size() - sizeof(cl_uint);
  if (t.is("take")) return p.flag_pattern.size();
  if (t.is("to_bitmask")) return t.size() / 8;
  const bool one_total = t.is("reduce") && !t.is("by_key");
  return (t.is("scan") ? t.size() : one_total ? 1 : count) * t.item_bytes;
}

contender writing_output(const problem& p, runner run, std::function<std::uint64_t()> count) {
  const auto refill = [&p] {
    const size_t bytes = p.wanted.size() * p.wanted.item_bytes;
    clEnqueueCopyBuffer(p.owner.queue(), p.input, p.output, 0, 0, bytes, 0, nullptr, nullptr);
    clFinish(p.owner.queue());
  };
  return {std::move(run), std::move(count), refill, [&p](std::uint64_t bytes) {
            return p.owner.download<std::uint8_t>(span_of<cl_uchar>(p.output).first(bytes));
          }};
}

bool is_cpu(const problem& p) {
  cl_device_type kind = 0;
  clGetDeviceInfo(p.owner.device(), CL_DEVICE_TYPE, sizeof(kind), &kind, nullptr);
  return (kind & CL_DEVICE_TYPE_CPU) != 0;
}

}  // namespace lanepack::bench
