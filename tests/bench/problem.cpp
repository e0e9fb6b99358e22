#include "problem.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <random>

namespace lanepack::bench {
namespace {

constexpr std::uint64_t longest_pattern = std::uint64_t{128} << 20;
constexpr size_t stretch_bytes = 16384;

bool compares_neighbours(const task& t) {
  return t.algorithm.rfind("unique", 0) == 0 || t.algorithm == "run_length_encode";
}
bool takes_floats(const task& t) { return t.algorithm.find("float") != std::string::npos; }
bool takes_flags(const task& t) {
  return t.algorithm == "flags" || t.algorithm == "bitmask" || t.algorithm == "columns";
}

pattern make_input(const task& t) {
  std::vector<std::uint32_t> words(std::min(t.size() * t.item_bytes, longest_pattern) / 4);
  std::mt19937 random(1);
  for (size_t k = 0; k < words.size(); ++k) {
    const auto drawn = static_cast<std::uint32_t>(random());
    if (takes_floats(t)) {
      const float item = static_cast<float>(drawn) * 0x1p-32F;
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

pattern make_flags(const task& t) {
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
    clEnqueueCopyBuffer(owner.queue(), made, made, 0, filled, filled, 0, nullptr, nullptr);
  }
  clFinish(owner.queue());
  return made;
}

}  // namespace

void problem::prepare(const task& next) {
  wanted = next;
  const std::uint64_t bytes = next.size() * next.item_bytes;
  const bool uses_second = next.algorithm != "copy_if";
  const bool by_percent = compares_neighbours(next) || takes_flags(next);
  const std::string needed = std::to_string(bytes) + (next.in_runs ? " in runs" : "") +
                             (takes_floats(next) ? " floats" : "") +
                             (uses_second ? " second " : " ") +
                             (by_percent ? next.algorithm + std::to_string(next.percent) : "");
  // Work in place spoils the input.
  const bool spoils = next.algorithm.find("in_place") != std::string::npos;
  if (needed == contents && !spoils) return;
  contents = spoils ? "" : needed;
  input = flags = output = second = {};
  input_pattern = make_input(next);
  flag_pattern = make_flags(next);
  input = repeated(owner, input_pattern, bytes);
  flags = repeated(owner, flag_pattern, next.size());
  output = repeated(owner, input_pattern, bytes);
  if (uses_second) second = repeated(owner, input_pattern, 2 * bytes);
  count = owner.allocate(sizeof(cl_ulong2));
}

std::uint64_t bytes_moved(const task& t) {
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
      {"reduce_16_bytes", {1, 0}}};
  const auto known = traffic.find(t.algorithm);
  const auto [always, kept] = known == traffic.end() ? std::pair(2.0, 0.0) : known->second;
  return static_cast<std::uint64_t>(static_cast<double>(t.size() * t.item_bytes) *
                                    (always + kept * t.percent / 100));
}

bool is_cpu(const problem& p) {
  cl_device_type kind = 0;
  clGetDeviceInfo(p.owner.device(), CL_DEVICE_TYPE, sizeof(kind), &kind, nullptr);
  return (kind & CL_DEVICE_TYPE_CPU) != 0;
}

}  // namespace lanepack::bench
