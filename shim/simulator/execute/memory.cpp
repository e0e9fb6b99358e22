#include "simulator/execute/memory.hpp"

#include <sstream>

namespace lanepack::simulator {
namespace {

constexpr std::uint64_t page_bytes = 4096;
constexpr std::uint64_t payload_position = std::uint64_t{1} << 50;
constexpr std::uint64_t scratch_position = std::uint64_t{1} << 51;

std::uint64_t address_of(const buffer& b) { return reinterpret_cast<std::uintptr_t>(b.data); }

std::string bytes_text(std::uint64_t n) {
  return std::to_string(n) + (n == 1 ? " byte" : " bytes");
}

}  // namespace

global_memory::global_memory(family isa, const launch& given)
    : isa_(isa), given_(given), next_position_(page_bytes) {
  std::vector<area> all;
  const auto add = [&](const buffer& b) {
    if (b.size) all.push_back({address_of(b), b.size, b.data});
  };
  for (const buffer& b : given.buffers) add(b);
  for (const auto& [index, b] : given.surfaces) add(b);
  std::sort(all.begin(), all.end(), [](const area& a, const area& b) { return a.first < b.first; });
  for (const area& each : all) {
    if (buffers_.empty() || !buffers_.back().has(each.first, 1)) buffers_.push_back(each);
    area& last = buffers_.back();
    last.size = std::max(last.size, each.first - last.first + each.size);
  }
  for (const area& each : buffers_) total_bytes_ += each.size + 2 * page_bytes;
}

area global_memory::find_buffer(std::uint64_t address) {
  auto found = std::partition_point(buffers_.begin(), buffers_.end(),
                                    [&](const area& each) { return each.first <= address; });
  if (found == buffers_.begin()) return {};
  if (!(--found)->position) {  // They are numbered as they are first touched.
    found->position = next_position_ + found->first % 64;
    next_position_ = round_up(found->position + found->size, page_bytes);
  }
  return *found;
}

area global_memory::find_surface(unsigned index) {
  if (index < surfaces_.size() && surfaces_[index].size) return surfaces_[index];
  const auto bound = given_.surfaces.find(index);
  if (bound == given_.surfaces.end()) return {};
  const buffer& b = bound->second;
  const area whole = find_buffer(address_of(b));
  surfaces_.resize(std::max<size_t>(surfaces_.size(), index + 1));
  return surfaces_[index] = {0, b.size, b.data, whole.position + (address_of(b) - whole.first)};
}

size_t global_memory::scratch_bytes(unsigned which) const {
  return std::array{given_.scratch_bytes, given_.private_scratch, size_t{0}}[which];
}

unsigned global_memory::scratch_of(const message& m) const {
  return m.in == space::scratch_surface ? std::min((m.surface - first_scratch_surface) / 64, 2u)
                                        : 0;
}

area global_memory::find(const message& m, std::uint64_t address, size_t bytes, thread& t,
                         group_memory& group) {
  if (m.in == space::flat) return find_buffer(address);
  if (m.in == space::surface) return find_surface(m.surface);
  if (m.in == space::local) return {0, group.local.size(), group.local.data()};
  if (m.in == space::general_state && isa_ == family::xe_hpg) {
    if (m.does != action::load) return {};
    return {0, group.payload->size(), group.payload->data(), payload_position};
  }
  const unsigned which = scratch_of(m);
  const size_t limit = scratch_bytes(which);
  if (!limit) return {};
  std::vector<std::byte>& own = t.scratch[which];
  if (own.size() < address + bytes) {
    own.resize(std::min<std::uint64_t>(limit, round_up(address + bytes, 1024)), unwritten);
  }
  return {0, own.size(), own.data(), (scratch_position << which) + t.slot * round_up(limit, 1024)};
}

std::string global_memory::describe(const message& m, std::uint64_t address, size_t bytes) const {
  std::ostringstream text;
  text << (m.does == action::load    ? "a read of "
           : m.does == action::store ? "a write of "
                                     : "an atomic on ")
       << bytes_text(bytes);
  const auto outside = [&](std::int64_t offset, const std::string& name, size_t size) {
    text << " at offset " << offset << " of " << name << ", which has " << bytes_text(size);
    return text.str();
  };
  // An offset near 2^32 comes of a negative index.
  const std::int64_t offset = address >> 28 == 15 ? std::int32_t(address) : std::int64_t(address);
  if (m.in == space::local) return outside(offset, "local memory", given_.local_bytes);
  if (m.in == space::surface) {
    const auto bound = given_.surfaces.find(m.surface);
    if (bound != given_.surfaces.end())
      return outside(offset, bound->second.name, bound->second.size);
    return text.str() + " through binding table entry " + std::to_string(m.surface) +
           ", which has no buffer";
  }
  if (m.in != space::flat)
    return outside(offset, "a thread's private memory", scratch_bytes(scratch_of(m)));

  text << " is outside every buffer,";
  const buffer* nearest = nullptr;
  std::uint64_t least = 1 << 20;
  for (const buffer& b : given_.buffers) {
    const std::uint64_t first = address_of(b), end = first + b.size;
    const std::uint64_t gap = address < first ? first - address : address > end ? address - end : 0;
    if (b.size && gap < least) std::tie(nearest, least) = std::pair(&b, gap);
  }
  if (nearest)
    return outside(std::int64_t(address - address_of(*nearest)), nearest->name, nearest->size);
  text << " at address 0x" << std::hex << address;
  return text.str();
}

}  // namespace lanepack::simulator
