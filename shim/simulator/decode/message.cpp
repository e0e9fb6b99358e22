// The fields are those that Intel's disassembler shows with `-Xdsd`.
#include "simulator/decode/message.hpp"

#include "simulator/decode/bytes.hpp"

namespace lanepack::simulator {
namespace {

class message_decoder {
 public:
  message_decoder(const instruction& send, std::uint32_t extended, std::uint32_t descriptor)
      : send_(send), extended_(extended), descriptor_(descriptor) {
    m_.first_length = bits(25, 4);
    m_.reply_length = bits(20, 5);
    if (send.sources[1].is != operand::null) {
      m_.second_length = send.second_length < 0 ? field(extended, 6, 5) : send.second_length;
    }
  }

  std::optional<message> decode() {
    return is_known() && fits_its_lengths() ? std::optional(m_) : std::nullopt;
  }

 private:
  static constexpr unsigned lsc_fence = 0x1F;

  unsigned bits(unsigned first, unsigned count) const { return field(descriptor_, first, count); }
  unsigned kind() const { return bits(14, 5); }
  bool goes_to(std::string_view name, unsigned number) const {
    return send_.unit.empty() ? field(extended_, 0, 4) == number : send_.unit == name;
  }
  bool is(action does) {
    m_.does = does;
    return true;
  }
  static action moves(bool stores) { return stores ? action::store : action::load; }

  bool is_known() {
    if (send_.ends_thread) return goes_to("ts", 7) || goes_to("gtwy", 3);
    if (goes_to("gtwy", 3)) return bits(0, 3) == 4 && is(action::barrier);
    if (goes_to("dcro", 9)) return kind() <= 1 && data_port_0();
    if (goes_to("dc0", 10)) return data_port_0();
    if (goes_to("dc1", 12)) return data_port_1();
    if (send_.unit == "tgm") return bits(0, 6) == lsc_fence && is(action::fence);
    return (send_.unit == "ugm" || send_.unit == "slm") && load_store_cache();
  }

  /// The descriptor says how many registers go each way, which checks the layout found for them.
  bool fits_its_lengths() const {
    if (m_.does > action::atomic) return true;
    const unsigned rows = __builtin_popcount(m_.items);
    const size_t data =
        round_up(m_.block_bytes ? m_.block_bytes : rows * m_.row_bytes, register_bytes);
    const size_t sent = size_t{m_.first_length + m_.second_length} * register_bytes;
    const size_t reply = size_t{m_.reply_length} * register_bytes;
    if (sent > longest_payload / 2 || send_.sources[0].is != operand::direct) return false;
    if (m_.does == action::store) return sent == m_.data_at + data;
    return reply == data || !reply;
  }

  /// The last few indexes of the binding table have fixed meanings.
  bool bind(unsigned index) {
    m_.surface = index == 251 ? extended_ : index;
    m_.in = index == 254                   ? space::local
            : index == 253 || index == 255 ? space::general_state
            : index == 251                 ? space::scratch_surface
                                           : space::surface;
    return index != 252;
  }
  bool bind_data_port(bool flat) {
    m_.address_bytes = flat ? 8 : 4;
    return flat || bind(bits(0, 8));
  }

  /// The header has the address, and the data follow it.
  bool block(bool stores, bool flat, unsigned bytes, unsigned alignment) {
    m_.address_at = flat ? 0 : 8;
    m_.data_at = register_bytes;
    m_.block_bytes = bytes;
    m_.alignment = alignment;
    return bytes && is(moves(stores)) && bind_data_port(flat);
  }
  unsigned owords() const { return std::array{16, 0, 32, 64, 128, 256, 0, 0}[bits(8, 3)]; }

  /// The data follow the addresses of `lanes` lanes, with no header.
  bool by_lane(action does, bool flat, unsigned lanes, unsigned item_bytes) {
    m_.item_bytes = item_bytes;
    m_.slot_bytes = std::max(item_bytes, 4u);
    m_.row_bytes = lanes * m_.slot_bytes;
    m_.data_at = lanes * (flat ? 8 : 4);
    m_.alignment = does == action::atomic ? item_bytes : 4;
    return !bits(19, 1) && send_.size <= lanes && is(does) && bind_data_port(flat);
  }
  bool scattered_bytes(bool stores, bool flat, unsigned lanes) {
    const bool known = bits(10, 2) < 3 && by_lane(moves(stores), flat, lanes, 1 << bits(10, 2));
    m_.alignment = 1;
    return known;
  }
  bool untyped(bool stores, bool flat) {
    m_.items = ~bits(8, 4) & 15;
    return m_.items && (bits(12, 2) == 1 || bits(12, 2) == 2) &&
           by_lane(moves(stores), flat, bits(12, 2) == 1 ? 16 : 8, 4);
  }
  bool data_port_atomic(bool flat, unsigned item_bytes, bool real) {
    using a = atomic;
    constexpr std::array integers{
        a::load,         a::bit_and,       a::bit_or,        a::bit_xor,
        a::store,        a::increment,     a::decrement,     a::add,
        a::subtract,     a::subtract_from, a::signed_max,    a::signed_min,
        a::unsigned_max, a::unsigned_min,  a::compare_store, a::pre_decrement};
    constexpr std::array reals{a::load,     a::real_max,      a::real_min, a::real_compare_store,
                               a::real_add, a::real_subtract, a::load,     a::load};
    m_.update = real ? reals[bits(8, 3)] : integers[bits(8, 4)];
    return m_.update != a::load &&
           by_lane(action::atomic, flat, flat || bits(12, 1) ? 8 : 16, item_bytes);
  }

  bool data_port_0() {
    if (bits(18, 1)) {  // Spills, whose place is in the descriptor.
      m_.in = space::scratch;
      m_.address_scale = 0;
      m_.fixed_offset = register_bytes * bits(0, 12);
      m_.block_bytes = register_bytes << bits(12, 2);
      m_.masks_block = bits(16, 1);
      m_.data_at = register_bytes;
      return is(moves(bits(17, 1)));
    }
    switch (kind()) {
      case 0x0:
      case 0x8:
        m_.address_scale = 16;
        return block(kind() == 0x8, false, owords(), 16);
      case 0x1:
        return block(false, false, owords(), 4);
      case 0x4:
      case 0xC:
        return scattered_bytes(kind() == 0xC, false, 8 << bits(8, 1));
      case 0x7:
        if (bits(0, 8) == 254) m_.in = space::local;
        return is(action::fence);
      default:
        return false;
    }
  }

  bool data_port_1() {
    const bool flat = kind() >= 0x10;
    switch (kind()) {
      case 0x01:
      case 0x11:
        return untyped(false, flat);
      case 0x09:
      case 0x19:
        return untyped(true, flat);
      case 0x02:
      case 0x12:
        return data_port_atomic(flat, flat && bits(12, 1) ? 8 : 4, false);
      case 0x03:
      case 0x13:
        return data_port_atomic(flat, 2, false);
      case 0x1B:
        return data_port_atomic(false, 4, true);
      case 0x1D:
        return data_port_atomic(true, bits(12, 1) ? 8 : 4, true);
      case 0x10:
      case 0x1A:
        if (bits(8, 2) == 0) return scattered_bytes(kind() == 0x1A, true, 8 << bits(12, 1));
        m_.items = low_bits(1 << bits(10, 2));
        return bits(8, 2) < 3 &&
               by_lane(moves(kind() == 0x1A), true, 8 << bits(12, 1), 4 * bits(8, 2));
      case 0x14:
      case 0x15:
        if (bits(11, 2) == 3) return block(kind() == 0x15, true, register_bytes << bits(8, 2), 4);
        return bits(11, 2) < 2 && block(kind() == 0x15, true, owords(), bits(11, 2) ? 4 : 16);
      default:
        return false;
    }
  }

  bool bind_load_store_cache() {
    m_.address_bytes = 1 << bits(7, 2);
    if (m_.address_bytes < 4) return false;
    if (send_.unit == "slm") return bind(254);
    switch (bits(29, 2)) {
      case 0:
        return m_.address_bytes == 8 || bind(255);
      case 1:  // Bindless, by the offset of a surface state.
        m_.in = space::surface;
        m_.surface = extended_ / 64;
        return true;
      case 2:
        return bind(251);
      case 3:
        return bind(field(extended_, 24, 8));
      default:
        return false;
    }
  }

  bool load_store_cache() {
    const unsigned operation = bits(0, 6), size = bits(9, 3);
    if (operation == lsc_fence) {
      if (send_.unit == "slm") m_.in = space::local;
      return is(action::fence);
    }
    if (size < 2 || size > 5 || !bind_load_store_cache()) return false;
    m_.item_bytes = std::array{4, 8, 1, 2}[size - 2];
    m_.slot_bytes = std::max(m_.item_bytes, 4u);
    m_.clears_slots = true;
    m_.data_at = m_.first_length * register_bytes;
    m_.row_bytes = round_up(size_t{send_.size} * m_.slot_bytes, register_bytes);
    if (operation >= 0x08 && operation <= 0x1A) {
      using a = atomic;
      constexpr std::array updates{
          a::increment,          a::decrement,  a::load,          a::store,        a::add,
          a::subtract,           a::signed_min, a::signed_max,    a::unsigned_min, a::unsigned_max,
          a::compare_store,      a::real_add,   a::real_subtract, a::real_min,     a::real_max,
          a::real_compare_store, a::bit_and,    a::bit_or,        a::bit_xor};
      m_.update = updates[operation - 0x08];
      m_.alignment = m_.item_bytes;
      return m_.item_bytes > 1 && is(action::atomic);
    }
    if (operation > 6 || operation % 2) return false;
    const unsigned count = std::array{1, 2, 3, 4, 8, 16, 32, 64}[bits(12, 3)];
    if (operation & 2) {
      m_.items = bits(12, 4);
    } else if (bits(15, 1)) {  // Transposed.
      m_.block_bytes = count * m_.item_bytes;
    } else {
      m_.items = count <= 8 ? low_bits(count) : 0;
    }
    // A single item may lie anywhere.
    m_.alignment = m_.items == 1 && !m_.block_bytes ? 1 : 4;
    return m_.items && is(moves(operation & 4));
  }

  const instruction& send_;
  std::uint32_t extended_, descriptor_;
  message m_;
};

}  // namespace

std::optional<message> decode_message(const instruction& send, std::uint32_t extended,
                                      std::uint32_t descriptor) {
  return message_decoder(send, extended, descriptor).decode();
}

}  // namespace lanepack::simulator
