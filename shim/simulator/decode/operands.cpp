#include "simulator/decode/operands.hpp"

#include <cmath>

#include "simulator/decode/bytes.hpp"
#include "simulator/decode/cursor.hpp"

namespace lanepack::simulator {
namespace {

type type_named(std::string_view name) {
  constexpr std::array<std::string_view, 12> names{"ub", "b", "uw", "w",  "ud", "d",
                                                   "uq", "q", "hf", "bf", "f",  "df"};
  const auto* found = std::find(names.begin(), names.end(), name);
  cursor::require(found != names.end());
  return type(found - names.begin());
}

/// Eight integers of four bits. There is one for each word of the destination, not for each lane.
void unpack_integers(operand& o, std::uint32_t bits, bool is_signed, const operand& destination) {
  o.of = is_signed ? type::w : type::uw;
  for (unsigned k = 0; k < 8; ++k) {
    const int value = int(field(bits, 4 * k, 4));
    store<std::int16_t>(&o.constant, k, std::int16_t(is_signed && value > 7 ? value - 16 : value));
  }
  const unsigned words = destination.shape.vertical * bytes_of(destination.of) / 2;
  const auto step = std::uint8_t(std::clamp(words, 1u, 8u));
  o.shape = {0, std::uint8_t(8 / step), step};
}

/// Four floats, each of a sign, three bits of exponent and four of fraction.
void unpack_floats(operand& o, std::uint32_t bits) {
  o.of = type::f;
  for (unsigned k = 0; k < 4; ++k, bits >>= 8) {
    const float size = field(bits, 0, 7)
                           ? std::ldexp(float(16 + field(bits, 0, 4)), int(field(bits, 4, 3)) - 7)
                           : 0;
    store(&o.constant, k, field(bits, 7, 1) ? -size : size);
  }
  o.shape = {0, 4, 1};
}

operand parse_immediate(cursor text, std::string_view type_name, const operand& destination) {
  operand o;
  o.is = operand::immediate;
  const std::uint64_t bits = text.number();
  cursor::require(text.at_end());
  if (type_name == "v" || type_name == "uv") {
    unpack_integers(o, bits, type_name == "v", destination);
  } else if (type_name == "vf") {
    unpack_floats(o, bits);
  } else {
    o.of = type_named(type_name);
    store(&o.constant, 0, bits);
  }
  return o;
}

void parse_register(cursor& text, operand& o, const instruction& owner) {
  if (text.skip("null")) return;
  if (text.skip("ip")) {
    o.is = operand::immediate;
    store(&o.constant, 0, owner.offset);
    return;
  }
  if (text.skip("r[a0.")) {
    o.is = operand::indirect;
    o.address = text.number();
    if (text.skip(",")) o.offset = int(text.number());
    text.expect("]");
    return;
  }
  struct file {
    unsigned first, count, bytes;
  };
  constexpr std::array<file, 8> files{{{offset_of::general, most_registers, register_bytes},
                                       {offset_of::accumulator, 8, register_bytes},
                                       {offset_of::flags, 2, 4},
                                       {offset_of::address, 1, register_bytes},
                                       {offset_of::state, 1, 16},
                                       {offset_of::control, 1, 12},
                                       {offset_of::notification, 1, 4},
                                       {offset_of::active, 1, 4}}};
  const file in = files[text.one_of({"r", "acc", "f", "a", "sr", "cr", "n", "ce"})];
  const unsigned number = text.at_digit() ? text.number() : 0;
  unsigned within = 0;
  if (text.skip(".nomme") || text.skip(".mme")) {
    // The special accumulators widen the range of exponents, which `early_out` makes needless.
    if (text.at_digit()) text.number();
    o.shape.vertical = 1;
  } else if (text.skip(".")) {
    within = text.number() * bytes_of(o.of);
  }
  cursor::require(number < in.count && within < in.bytes);
  o.is = operand::direct;
  o.offset = int(in.first + number * in.bytes + within);
}

void parse_region(cursor& text, operand& o, unsigned lanes) {
  if (!text.skip("<")) return;
  const auto next = [&] { return std::uint8_t(text.number()); };
  const std::uint8_t first = next();
  if (text.skip(",")) {
    cursor::require(o.is == operand::indirect);
    o.is = operand::gathered;
    o.shape = {0, first, next()};
  } else if (text.skip(";")) {
    const std::uint8_t second = next();
    if (text.skip(",")) {
      o.shape = {first, second, next()};
    } else {  // An instruction with three sources leaves out the width.
      o.shape = {first, std::uint8_t(!second ? 1 : first ? first / second : lanes), second};
    }
  } else {
    o.shape = {first, 1, 0};
  }
  text.expect(">");
  cursor::require(o.shape.width);
}

/// Most regions are one stride, which is then `vertical`, with a width of 1.
void simplify(region& shape, unsigned lanes) {
  const unsigned stride = lanes == 1 ? 1 : shape.element(1);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    if (shape.element(lane) != lane * stride) return;
  }
  shape = {std::uint8_t(stride), 1, 0};
}

}  // namespace

operand parse_operand(std::string_view word, const instruction& owner) {
  const size_t colon = word.rfind(':');
  const std::string_view type_name = colon == word.npos ? "ud" : word.substr(colon + 1);
  cursor text(word.substr(0, colon));
  const cursor whole = text;
  operand o;
  o.negate = text.skip("-");
  if (text.at_digit()) return parse_immediate(whole, type_name, owner.destination);
  o.invert = text.skip("~");
  o.absolute = text.skip("(abs)");
  o.of = type_named(type_name);
  parse_register(text, o, owner);
  parse_region(text, o, owner.size);
  cursor::require(text.at_end() && o.reach(owner.size) <= longest_region);
  if (o.is == operand::immediate) o.shape = {};
  if (o.is != operand::gathered) simplify(o.shape, owner.size);
  return o;
}

}  // namespace lanepack::simulator
