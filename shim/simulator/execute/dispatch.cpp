#include "simulator/execute/dispatch.hpp"

#include "simulator/execute/fault.hpp"

namespace lanepack::simulator {

dispatcher::dispatcher(family isa, const launch& given, const walker& range)
    : isa_(isa),
      given_(given),
      range_(range),
      items_(range.local_size[0] * range.local_size[1] * range.local_size[2]),
      threads_((items_ + given.width - 1) / given.width) {
  const auto* const shared = reinterpret_cast<const std::byte*>(range.cross_thread_data.data());
  payload_.assign(shared, shared + range.cross_thread_data.size());
  const size_t inline_bytes = given.payload.inline_bytes;
  payload_.resize(std::max(round_up(payload_.size(), register_bytes), inline_bytes));
  const auto rest = payload_.begin() + std::ptrdiff_t(inline_bytes);
  inline_data_.assign(payload_.begin(), rest);
  payload_.erase(payload_.begin(), rest);
  shared_bytes_ = payload_.size();

  const size_t each = given.payload.per_thread_bytes;
  // A kernel loads its payload in blocks, which may run past the end.
  payload_.resize(shared_bytes_ + threads_ * each + size_t{8} * register_bytes);
  for (unsigned k = 0; k < threads_ && each; ++k)
    write_local_ids(&payload_[shared_bytes_ + k * each], k);
  if (payload_registers() > given.registers)
    throw fault("its arguments do not fit in the registers");
}

size_t dispatcher::preloaded_bytes() const {
  return isa_ == family::xe_hpg ? inline_data_.size()
                                : given_.payload.per_thread_bytes + shared_bytes_;
}

void dispatcher::write_local_ids(std::byte* to, unsigned index) const {
  const unsigned width = given_.width;
  const unsigned axis_words = width == 1 ? 1 : std::max(width, 16u);
  for (unsigned lane = 0; lane < width; ++lane) {
    unsigned item = index * width + lane;
    for (const unsigned axis : given_.payload.walk_order) {
      if (axis < given_.payload.local_id_axes) {
        store<std::uint16_t>(to, axis * axis_words + lane, item % range_.local_size[axis]);
      }
      item /= range_.local_size[axis];
    }
  }
}

std::uint64_t dispatcher::groups() const {
  return std::uint64_t{range_.groups[0]} * range_.groups[1] * range_.groups[2];
}

triple dispatcher::group_id(std::uint64_t index) const {
  triple id = range_.first_group;
  for (unsigned axis = 0; axis < 3; ++axis) {
    id[axis] += index % range_.groups[axis];
    index /= range_.groups[axis];
  }
  return id;
}

void dispatcher::start(group_memory& group) {
  group.local.assign(given_.local_bytes, unwritten);
  group.payload = &payload_;
}

void dispatcher::start(thread& t, const triple& group, unsigned index) const {
  std::memset(t.at(0), 0, offset_of::accumulator);
  std::memset(t.at(offset_of::accumulator), int(unwritten),
              offset_of::general - offset_of::accumulator + given_.registers * register_bytes);
  for (auto& scratch : t.scratch) scratch.clear();
  t.waiting.clear();
  t.callers = low_bits(std::min(given_.width, items_ - index * given_.width));
  t.set_active(t.callers);

  // The compiler finds a thread's private memory by its slot: in sr0.0 on Xe-HPG, where bits 3 and
  // 6 are not used, and before that in r0.5.
  const std::uint32_t place = field(t.slot, 0, 3) | field(t.slot, 3, 2) << 4 | t.slot >> 5 << 7;
  store(t.at(offset_of::state), 0, std::array<std::uint32_t, 4>{place, 0, t.callers, t.callers});
  std::array<std::uint32_t, 8> header{0, group[0], 0, 0, 0, t.slot, group[1], group[2]};
  std::byte* const payload = t.at(offset_of::general + register_bytes);
  if (isa_ == family::xe_hpg) {
    header[2] = threads_ << 24 | index;
    header[5] = first_scratch_surface << 4;
    std::copy(inline_data_.begin(), inline_data_.end(), payload);
  } else {
    const size_t each = given_.payload.per_thread_bytes;
    std::memcpy(payload, &payload_[shared_bytes_ + index * each], each);
    std::memcpy(payload + each, payload_.data(), shared_bytes_);
  }
  store(t.at(offset_of::general), 0, header);
}

}  // namespace lanepack::simulator
