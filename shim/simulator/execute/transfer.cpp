#include "simulator/execute/transfer.hpp"

#include "simulator/execute/atomics.hpp"
#include "simulator/execute/fault.hpp"

namespace lanepack::simulator {
namespace {

class mover {
 public:
  mover(thread& t, const instruction& send, const message& m, global_memory& memory,
        group_memory& group, footprint& touched)
      : t_(t),
        m_(m),
        memory_(memory),
        group_(group),
        touched_(touched),
        size_(send.size),
        is_shared_(send.no_mask) {
    // The reply may overwrite the payloads.
    const size_t first = size_t{m.first_length} * register_bytes;
    std::memcpy(payload_.data(), t.at(send.sources[0].offset), first);
    std::memcpy(&payload_[first], t.at(send.sources[1].offset),
                size_t{m.second_length} * register_bytes);
    reply_ =
        send.destination.is && m.reply_length ? t.at(send.destination.offset) : unwanted_.data();
  }

  void move_block(std::uint32_t lanes) {
    std::byte* const place = locate(address(0), m_.block_bytes);
    for (unsigned k = 0; k < m_.block_bytes / 4; ++k) {
      if (m_.masks_block && !(lanes >> k % size_ & 1)) continue;
      move<std::uint32_t>(place + size_t{4} * k, 4 * k);
    }
  }

  template <class T>
  void move_items(std::uint32_t lanes) {
    const unsigned first = __builtin_ctz(m_.items), end = 32 - __builtin_clz(m_.items);
    for (; lanes; lanes &= lanes - 1) {
      const unsigned c = __builtin_ctz(lanes);
      std::byte* place = locate(address(c) + first * sizeof(T), (end - first) * sizeof(T));
      unsigned slot = c * m_.slot_bytes;
      if (sizeof(T) < 4 && m_.does != action::store) {
        std::memset(reply_ + slot, m_.clears_slots ? 0 : int(unwritten), 4);
      }
      if (m_.does == action::atomic) {
        if constexpr (sizeof(T) > 1) update<T>(place, slot);
        continue;
      }
      for (unsigned items = m_.items >> first; items; items >>= 1, place += sizeof(T)) {
        if (!(items & 1)) continue;
        move<T>(place, slot);
        slot += m_.row_bytes;
      }
    }
  }

 private:
  std::uint64_t address(unsigned lane) const {
    const std::byte* const all = &payload_[m_.address_at];
    if (m_.address_bytes == 8) return load<std::uint64_t>(all, lane);
    const std::uint32_t offset =
        load<std::uint32_t>(all, lane) * m_.address_scale + m_.fixed_offset;
    // The compiler sets bit 28 of local pointers, so that none is null.
    return m_.in == space::local && offset >> 28 == 1 ? field(offset, 0, 28) : offset;
  }

  std::byte* locate(std::uint64_t address, unsigned bytes) {
    if (address & (m_.alignment - 1)) {
      throw fault("an access that must be aligned to " + std::to_string(m_.alignment) +
                  " bytes is " + std::to_string(address % m_.alignment) + " past that");
    }
    if (!area_.has(address, bytes)) area_ = memory_.find(m_, address, bytes, t_, group_);
    const std::uint64_t offset = address - area_.first;
    touched_.runs[touched_.count++] = {area_.position + offset, bytes};
    return area_.has(address, bytes) ? area_.data + offset : read_past_end(address, bytes);
  }

  /// The compiler may read a whole word for the last bytes of a buffer. It also joins loads that
  /// all lanes share, and rounds them up: a block to 16 bytes or a power of two, or else with more
  /// lanes.
  std::byte* read_past_end(std::uint64_t address, unsigned bytes) {
    const std::uint64_t offset = address - area_.first;
    const unsigned needed = !m_.block_bytes ? bytes : bytes <= 16 ? 1 : bytes / 2;
    const bool starts_inside = offset < area_.size;
    const bool is_spare_lane =
        is_shared_ && touched_.count > 1 && offset < area_.size + std::uint64_t{size_} * bytes;
    if (m_.does != action::load ||
        !(is_spare_lane || (starts_inside && offset + needed <= round_up(area_.size, 4))))
      throw fault(memory_.describe(m_, address, bytes));
    tail_.fill(unwritten);
    if (starts_inside) std::memcpy(tail_.data(), area_.data + offset, area_.size - offset);
    return tail_.data();
  }

  template <class T>
  void write(std::byte* place, T value) {
    touched_.changed_memory |= load<T>(place) != value;
    store(place, 0, value);
  }

  template <class T>
  void move(std::byte* place, unsigned slot) {
    if (m_.does == action::load) return store(reply_ + slot, 0, load<T>(place));
    write(place, load<T>(&payload_[m_.data_at + slot]));
  }

  template <class T>
  void update(std::byte* place, unsigned slot) {
    const std::byte* const operands = &payload_[m_.data_at + slot];
    const T old = load<T>(place);
    const T value = updated(m_.update, old, load<T>(operands), load<T>(operands + m_.row_bytes));
    // A read-only page can take an atomic load.
    if (value != old) write(place, value);
    store(reply_ + slot, 0, m_.update == atomic::pre_decrement ? value : old);
  }

  thread& t_;
  const message& m_;
  global_memory& memory_;
  group_memory& group_;
  footprint& touched_;
  unsigned size_;
  bool is_shared_;
  area area_;
  std::byte* reply_;
  std::array<std::byte, longest_payload> payload_;
  std::array<std::byte, longest_payload> unwanted_, tail_;
};

}  // namespace

void transfer(thread& t, const instruction& send, const message& m, std::uint32_t lanes,
              global_memory& memory, group_memory& group, footprint& touched) {
  touched.count = 0;
  touched.changed_memory = false;
  mover moving(t, send, m, memory, group, touched);
  if (m.block_bytes) return moving.move_block(lanes);
  switch (m.item_bytes) {
    case 1:
      return moving.move_items<std::uint8_t>(lanes);
    case 2:
      return moving.move_items<std::uint16_t>(lanes);
    case 4:
      return moving.move_items<std::uint32_t>(lanes);
    default:
      return moving.move_items<std::uint64_t>(lanes);
  }
}

}  // namespace lanepack::simulator
