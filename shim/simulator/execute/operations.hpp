// What each opcode computes for one lane, in the domain `D`.
#pragma once

#include <functional>

#include "simulator/execute/formulas.hpp"
#include "simulator/execute/lanes.hpp"

namespace lanepack::simulator {

using lane_operation = void (*)(lanes_in a, lanes_in b, lanes_in c, lanes_out to, unsigned lanes,
                                particulars p);

template <class D, class Compute>
void compute_lanes(lanes_in a, lanes_in b, lanes_in c, lanes_out to, unsigned lanes,
                   particulars p) {
  for (unsigned k = 0; k < lanes; ++k) {
    store(to, k, D(Compute::of(load<D>(a, k), load<D>(b, k), load<D>(c, k), p)));
  }
}

/// Returns the operation that gives each lane the value of that expression in `a`, `b`, `c`, `p`.
#define LP_EACH_LANE(...)                                                              \
  {                                                                                    \
    struct compute {                                                                   \
      static auto of([[maybe_unused]] D a, [[maybe_unused]] D b, [[maybe_unused]] D c, \
                     [[maybe_unused]] particulars p) {                                 \
        return __VA_ARGS__;                                                            \
      }                                                                                \
    };                                                                                 \
    return compute_lanes<D, compute>;                                                  \
  }

template <class D>
lane_operation real_operation(opcode op, condition test) {
  // clang-format off
  switch (op) {
    case opcode::sel:  // A NaN gives way to a number.
      if (test == condition::lt) LP_EACH_LANE(a < b || std::isnan(b) ? a : b)
      if (test == condition::ge) LP_EACH_LANE(a >= b || std::isnan(b) ? a : b)
      return nullptr;
    case opcode::add: LP_EACH_LANE(a + b)
    case opcode::mul: LP_EACH_LANE(a * b)
    case opcode::mad:
    case opcode::madm: LP_EACH_LANE(std::fma(b, c, a))
    case opcode::mac: LP_EACH_LANE(std::fma(a, b, c))
    case opcode::lrp: LP_EACH_LANE(std::fma(a, b, (1 - a) * c))
    case opcode::frc: LP_EACH_LANE(a - std::floor(a))
    case opcode::rndd: LP_EACH_LANE(std::floor(a))
    case opcode::rndu: LP_EACH_LANE(std::ceil(a))
    case opcode::rnde: LP_EACH_LANE(std::isinf(a) ? a : std::copysign(a - std::remainder(a, D{1}), a))
    case opcode::rndz: LP_EACH_LANE(std::trunc(a))
    case opcode::inv: LP_EACH_LANE(1 / a)
    case opcode::log: LP_EACH_LANE(std::log2(a))
    case opcode::exp: LP_EACH_LANE(std::exp2(a))
    case opcode::sqt: LP_EACH_LANE(std::sqrt(a))
    case opcode::rsqt: LP_EACH_LANE(1 / std::sqrt(double(a)))
    case opcode::sin: LP_EACH_LANE(std::sin(a))
    case opcode::cos: LP_EACH_LANE(std::cos(a))
    case opcode::pow: LP_EACH_LANE(std::pow(std::abs(a), b))
    case opcode::fdiv: LP_EACH_LANE(a / b)
    case opcode::invm: LP_EACH_LANE(quotient_is_final()(a, b) ? a / b : 1 / b)
    case opcode::rsqtm: LP_EACH_LANE(root_is_final()(a, b) ? std::sqrt(a) : D(1 / std::sqrt((long double)a)))
    default: return nullptr;
  }
  // clang-format on
}

template <class D>
lane_operation integer_operation(opcode op, condition test) {
  using U = wrapping<D>;
  using word = std::uint32_t;
  // clang-format off
  switch (op) {
    case opcode::sel:
      if (test == condition::lt) LP_EACH_LANE(std::min(a, b))
      if (test == condition::ge) LP_EACH_LANE(std::max(a, b))
      return nullptr;
    case opcode::add:
    case opcode::addc: LP_EACH_LANE(U(a) + U(b))
    case opcode::add3: LP_EACH_LANE(U(a) + U(b) + U(c))
    case opcode::subb: LP_EACH_LANE(U(a) - U(b))
    case opcode::mul: LP_EACH_LANE(U(a) * U(b))
    case opcode::mach: LP_EACH_LANE(U(a) * U(b) >> 16 >> 16)
    case opcode::mad: LP_EACH_LANE(U(a) + U(b) * U(c))
    case opcode::mac: LP_EACH_LANE(U(a) * U(b) + U(c))
    case opcode::avg: LP_EACH_LANE((a + b + 1) >> 1)
    case opcode::dp4a: LP_EACH_LANE(U(a) + U(dot_of_bytes(b, c, p)))
    case opcode::iqot: LP_EACH_LANE(b ? a / b : -1)
    case opcode::irem: LP_EACH_LANE(b ? a % b : -1)
    case opcode::bit_and: LP_EACH_LANE(a & b)
    case opcode::bit_or: LP_EACH_LANE(a | b)
    case opcode::bit_xor: LP_EACH_LANE(a ^ b)
    case opcode::bit_not: LP_EACH_LANE(~a)
    case opcode::bfn: LP_EACH_LANE(by_truth_table(a, b, c, p.truth_table))
    case opcode::shl: LP_EACH_LANE(U(a) << (b & p.shift_mask))
    case opcode::shr: LP_EACH_LANE(own_bits<U>(a, p) >> (b & p.shift_mask))
    case opcode::asr: LP_EACH_LANE(a >> (b & p.shift_mask))
    case opcode::rol: LP_EACH_LANE(rotated<U>(a, b, p))
    case opcode::ror: LP_EACH_LANE(rotated<U>(a, -word(b), p))
    case opcode::cbit: LP_EACH_LANE(__builtin_popcount(own_bits<word>(a, p)))
    case opcode::lzd: LP_EACH_LANE(word(a) ? __builtin_clz(a) : 32)
    case opcode::fbl: LP_EACH_LANE(word(a) ? __builtin_ctz(a) : -1)
    case opcode::fbh: LP_EACH_LANE(word(a < D{0} ? ~a : a) ? __builtin_clz(a < D{0} ? ~a : a) : -1)
    case opcode::bfrev: LP_EACH_LANE(reversed(a))
    case opcode::bfe: LP_EACH_LANE(bit_field(c, b & 31, a & 31, p.signed_c))
    case opcode::bfi1: LP_EACH_LANE(low_bits(a & 31) << (b & 31))
    case opcode::bfi2: LP_EACH_LANE((word(b) << __builtin_ctz(a | 1u << 31) & a) | (c & ~a))
    default: return nullptr;
  }
  // clang-format on
}

/// What an instruction with AccWrEn leaves in the accumulator, if not its result.
template <class D>
lane_operation accumulator_operation(opcode op) {
  using word = std::uint32_t;
  // clang-format off
  switch (op) {
    case opcode::addc: LP_EACH_LANE(word(a) + word(b) < word(a))
    case opcode::subb: LP_EACH_LANE(word(a) < word(b))
    case opcode::mach: LP_EACH_LANE(word(a) * word(b))
    default: return nullptr;
  }
  // clang-format on
}
#undef LP_EACH_LANE

template <class D>
lane_test comparison(condition test, opcode op) {
  // clang-format off
  switch (test) {
    case condition::eq: return test_lanes<D, std::equal_to<>>;
    case condition::ne: return test_lanes<D, std::not_equal_to<>>;
    case condition::gt: return test_lanes<D, std::greater<>>;
    case condition::ge: return test_lanes<D, std::greater_equal<>>;
    case condition::lt: return test_lanes<D, std::less<>>;
    case condition::le: return test_lanes<D, std::less_equal<>>;
    default: break;
  }
  // clang-format on
  if constexpr (!is_integer<D>) {
    if (test == condition::unordered) return test_lanes<D, are_unordered>;
    if (op == opcode::invm) return test_lanes<D, quotient_is_final>;
    if (op == opcode::rsqtm) return test_lanes<D, root_is_final>;
  }
  return nullptr;
}

}  // namespace lanepack::simulator
