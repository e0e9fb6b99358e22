// One instruction of Gen9, Gen12 or Xe-HPG.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "simulator/decode/registers.hpp"

namespace lanepack::simulator {

enum class type : std::uint8_t { ub, b, uw, w, ud, d, uq, q, hf, bf, f, df };

constexpr unsigned bytes_of(type t) {
  return std::array{1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8}[size_t(t)];
}
constexpr bool is_real(type t) { return t >= type::hf; }
constexpr bool is_unsigned(type t) { return !is_real(t) && unsigned(t) % 2 == 0; }

// Each is X(name, Intel's name).
// clang-format off
#define LP_INTEGER_OPCODES(X)                                                                      \
  X(add3, "add3") X(addc, "addc") X(subb, "subb") X(mach, "mach") X(avg, "avg") X(dp4a, "dp4a")    \
  X(bit_and, "and") X(bit_or, "or") X(bit_xor, "xor") X(bit_not, "not") X(bfn, "bfn")              \
  X(shl, "shl") X(shr, "shr") X(asr, "asr") X(rol, "rol") X(ror, "ror") X(cbit, "cbit")            \
  X(lzd, "lzd") X(fbl, "fbl") X(fbh, "fbh") X(bfrev, "bfrev") X(bfe, "bfe") X(bfi1, "bfi1")        \
  X(bfi2, "bfi2")
#define LP_ARITHMETIC_OPCODES(X)                                                                   \
  X(mov, "mov") X(sel, "sel") X(csel, "csel") X(cmp, "cmp") X(add, "add") X(mul, "mul")            \
  X(mad, "mad") X(mac, "mac") X(madm, "madm") X(lrp, "lrp") X(frc, "frc") X(rndd, "rndd")          \
  X(rndu, "rndu") X(rnde, "rnde") X(rndz, "rndz") LP_INTEGER_OPCODES(X)
#define LP_MATH_OPCODES(X)                                                                         \
  X(inv, "math.inv") X(log, "math.log") X(exp, "math.exp") X(sqt, "math.sqt") X(sin, "math.sin")   \
  X(cos, "math.cos") X(rsqt, "math.rsqt") X(pow, "math.pow") X(fdiv, "math.fdiv")                  \
  X(invm, "math.invm") X(rsqtm, "math.rsqtm") X(iqot, "math.iqot") X(irem, "math.irem")
#define LP_BRANCH_OPCODES(X)                                                                       \
  X(if_, "if") X(else_, "else") X(endif, "endif") X(while_, "while") X(break_, "break")            \
  X(cont, "cont") X(goto_, "goto") X(join, "join") X(jmpi, "jmpi") X(call, "call")                 \
  X(calla, "calla") X(ret, "ret")
#define LP_OPCODES(X)                                                                              \
  LP_ARITHMETIC_OPCODES(X) LP_MATH_OPCODES(X) LP_BRANCH_OPCODES(X) X(send, "send") X(wait, "wait") \
  X(nop, "nop")
// clang-format on

#define LP_ENUMERATOR(name, text) name,
enum class opcode : std::uint8_t { LP_OPCODES(LP_ENUMERATOR) unknown };
#undef LP_ENUMERATOR

constexpr bool is_arithmetic(opcode op) { return op < opcode::if_; }
constexpr bool is_math(opcode op) { return op >= opcode::inv && op <= opcode::irem; }
constexpr bool is_branch(opcode op) { return op >= opcode::if_ && op <= opcode::ret; }

/// `early_out` is set for the lanes that need no refinement of a quotient or a root.
enum class condition : std::uint8_t { none, eq, ne, gt, ge, lt, le, unordered, early_out };

/// Lane `c` has element `c / width * vertical + c % width * horizontal`.
struct region {
  std::uint8_t vertical = 0, width = 1, horizontal = 0;

  constexpr unsigned element(unsigned lane) const {
    return lane / width * vertical + lane % width * horizontal;
  }
};

struct operand {
  enum mode : std::uint8_t {
    null,
    direct,
    immediate,
    indirect,  // From the address in one word of a0.
    gathered   // Each row from its own word of a0.
  };
  mode is = null;
  type of = type::ud;
  region shape;
  bool negate = false, invert = false, absolute = false;
  std::uint8_t address = 0;  // The first word of a0.
  int offset = 0;            // In the registers, or from the address.
  std::array<std::byte, 16> constant{};

  /// From its first byte to its last, in an instruction of that many lanes.
  unsigned reach(unsigned lanes) const {
    unsigned last = 0;
    for (unsigned lane = 0; lane < lanes; ++lane) last = std::max(last, shape.element(lane));
    return (last + 1) * bytes_of(of);
  }
};

struct predicate {
  bool present = false, inverse = false;
  std::uint8_t first_bit = 0;  // In the flags.
  std::uint8_t group = 1;      // So many bits give their lanes one answer:
  bool all = false;            // whether all are set, or else any.
};

struct instruction {
  opcode op = opcode::unknown;
  std::uint8_t size = 1, first_lane = 0;
  bool no_mask = false, saturate = false, writes_accumulator = false, ends_thread = false;
  bool lanes_meet = false;  // A branch may leave lanes waiting here.
  predicate when;
  std::uint32_t allowed = 1;  // Of its lanes. `smov` is a move that allows only some.
  condition test = condition::none;
  std::uint8_t flag_bit = 0;  // Where `test` goes.
  std::uint8_t source_count = 0;
  std::uint8_t truth_table = 0;  // Of `bfn`.
  operand destination;
  /// A send has its two payloads, its extended descriptor and its descriptor.
  std::array<operand, 4> sources;

  unsigned jump = 0, rejoin = 0;  // Intel's JIP and UIP, as indexes of instructions.
  std::string unit;               // That a send goes to. Gen9 has it in the extended descriptor.
  int second_length = -1;         // Of a send's second payload, if the text has it.

  unsigned offset = 0;
  std::string text;
};

}  // namespace lanepack::simulator
