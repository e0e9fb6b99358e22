// The hardware computes with more bits than its operands have. A plan takes the narrowest of the
// host's types that gives the same result.
#include "simulator/execute/arithmetic.hpp"

namespace lanepack::simulator {
namespace {

using form = arithmetic_plan::form;

bool is_any_of(opcode op, std::initializer_list<opcode> those) {
  return std::find(those.begin(), those.end(), op) != those.end();
}

template <class Holds>
bool any_source(const instruction& i, Holds holds) {
  return std::any_of(i.sources.begin(), i.sources.begin() + i.source_count, holds);
}

bool has_source_of(const instruction& i, type t) {
  return any_source(i, [&](const operand& o) { return o.of == t; });
}

bool is_modified(const operand& o) { return o.negate || o.invert || o.absolute; }

/// Such a move keeps every bit, of a denormal or a NaN too.
bool only_moves_bits(const instruction& i) {
  return is_any_of(i.op, {opcode::mov, opcode::sel}) && !i.saturate && i.test == condition::none &&
         !any_source(i,
                     [&](const operand& o) { return is_modified(o) || o.of != i.destination.of; });
}

/// Rewrites it as one that does the same, so that there are fewer cases.
instruction canonical(instruction i) {
  if (only_moves_bits(i) && is_real(i.destination.of)) {
    const unsigned bytes = bytes_of(i.destination.of);
    i.destination.of = bytes == 2 ? type::uw : bytes == 4 ? type::ud : type::uq;
    for (operand& o : i.sources) o.of = i.destination.of;
  }
  // Without AccWrEn it is `macl`, the low half of the product.
  if (i.op == opcode::mach && !i.writes_accumulator) i.op = opcode::mul;
  if (i.op == opcode::asr && is_unsigned(i.sources[0].of) && !i.sources[0].negate)
    i.op = opcode::shr;
  if (i.op == opcode::sel && i.test == condition::le) i.test = condition::lt;
  if (i.op == opcode::sel && i.test == condition::gt) i.test = condition::ge;
  return i;
}

unsigned sources_of(opcode op) {
  using o = opcode;
  if (is_any_of(op, {o::mad, o::mac, o::madm, o::lrp, o::csel, o::add3, o::dp4a, o::bfn, o::bfe,
                     o::bfi2})) {
    return 3;
  }
  return is_any_of(op, {o::mov,  o::frc, o::rndd, o::rndu, o::rnde,  o::rndz, o::bit_not,
                        o::cbit, o::lzd, o::fbl,  o::fbh,  o::bfrev, o::inv,  o::log,
                        o::exp,  o::sqt, o::sin,  o::cos,  o::rsqt,  o::rsqtm})
             ? 1
             : 2;
}

template <class D>
void plan_result(const instruction& i, arithmetic_plan& plan) {
  const auto chooser = [](auto word) { return lane_chooser(choose_lanes<decltype(word)>); };
  const bool by_sources = is_any_of(i.op, {opcode::cmp, opcode::invm, opcode::rsqtm});
  const bool sets_flags =
      i.test != condition::none && !is_any_of(i.op, {opcode::sel, opcode::csel});
  if (i.test != condition::none && i.op != opcode::sel) {
    plan.test = comparison<D>(i.test, i.op);
    if (!plan.test) return;
  }
  with_type(i.destination.of, [&](auto result) {
    using T = decltype(result);
    plan.narrow = i.saturate ? convert_lanes<T, true, D> : convert_lanes<T, false, D>;
    // The flags describe the result as it is stored.
    using R = std::conditional_t<sizeof(T) == 4 || sizeof(T) == 8, T,
                                 std::conditional_t<is_integer<T>, std::int32_t, float>>;
    if (sets_flags && !by_sources) {
      plan.read_result = read_lanes<R, T>;
      plan.test = comparison<R>(i.test, i.op);
    }
  });
  plan.write = with_size(bytes_of(i.destination.of),
                         [](auto word) { return lane_writer(write_lanes<decltype(word)>); });
  plan.choose = with_size(i.op == opcode::cmp ? bytes_of(i.destination.of) : sizeof(D), chooser);

  if constexpr (is_integer<D>) {
    plan.operation = integer_operation<D>(i.op, i.test);
    if (i.writes_accumulator) plan.accumulated = accumulator_operation<D>(i.op);
  } else {
    plan.operation = real_operation<D>(i.op, i.test);
  }
  if ((sets_flags || i.op == opcode::csel || i.op == opcode::cmp) && !plan.test) return;
  plan.is = plan.operation                                     ? form::operate
            : i.op == opcode::mov                              ? form::move
            : i.op == opcode::cmp                              ? form::compare
            : i.op == opcode::csel                             ? form::select_by
            : i.op == opcode::sel && i.test == condition::none ? form::select
                                                               : form::unknown;
}

template <class D>
arithmetic_plan plan_in(const instruction& i) {
  arithmetic_plan plan;
  plan.source_count = sources_of(i.op);
  plan.domain_bytes = sizeof(D);
  plan.has_reals = !is_integer<D> || is_real(i.destination.of);
  plan.modify = modify_lanes<D>;
  for (unsigned k = 0; k < plan.source_count; ++k) {
    if (k >= i.source_count || i.sources[k].is == operand::null) return {};
    plan.read[k] = with_type(i.sources[k].of, [](auto source) -> lane_reader {
      using T = decltype(source);
      if constexpr (is_integer<T> == is_integer<D>) return read_lanes<D, T>;
      return nullptr;
    });
    if (!plan.read[k]) return {};
  }
  const unsigned first = bytes_of(i.sources[0].of);
  // A byte is shifted as a word.
  plan.detail.source_bits = 8 * (i.op == opcode::shr ? std::max(first, 2u) : first);
  plan.detail.shift_mask = first == 8 || bytes_of(i.destination.of) == 8 ? 63 : 31;
  plan.detail.truth_table = i.truth_table;
  plan.detail.signed_b = !is_unsigned(i.sources[1].of);
  plan.detail.signed_c = !is_unsigned(i.sources[2].of);
  plan_result<D>(i, plan);
  return plan;
}

arithmetic_plan plan_integers(const instruction& i) {
  using o = opcode;
  const bool has_quads = has_source_of(i, type::q) || has_source_of(i, type::uq);
  const bool orders =
      is_any_of(i.op, {o::cmp, o::csel, o::fbh}) || (i.op == o::sel && i.test != condition::none);
  const bool shifts_a_sign = i.op == o::asr && is_modified(i.sources[0]);
  // Whether the low bits of the result depend on the sources' low bits alone.
  const bool wraps = !orders && !shifts_a_sign && !i.saturate && !is_real(i.destination.of) &&
                     !is_any_of(i.op, {o::mach, o::avg, o::iqot, o::irem});
  if (wraps) {
    return has_quads || bytes_of(i.destination.of) == 8 ? plan_in<std::int64_t>(i)
                                                        : plan_in<std::int32_t>(i);
  }
  // The result is then one of the sources, or follows from their order.
  const bool picks = (orders || i.op == o::mov) && !any_source(i, is_modified);
  if (picks && !has_quads) {
    if (!has_source_of(i, type::ud)) return plan_in<std::int32_t>(i);
    if (!any_source(i, [](const operand& s) { return !is_unsigned(s.of); })) {
      return plan_in<std::uint32_t>(i);
    }
  }
  const bool outgrows = has_quads ? !picks || has_source_of(i, type::uq)
                                  : is_any_of(i.op, {o::mul, o::mad, o::mac, o::shl});
  return outgrows ? plan_in<int128>(i) : plan_in<std::int64_t>(i);
}

}  // namespace

arithmetic_plan plan_arithmetic(const instruction& given) {
  const instruction i = canonical(given);
  if (!is_real(i.sources[0].of)) return plan_integers(i);
  // A float has room for the exact product of two halves, but not for a sum with that.
  const bool sums_product = is_any_of(i.op, {opcode::mad, opcode::mac, opcode::lrp});
  return has_source_of(i, type::df) || (sums_product && bytes_of(i.destination.of) == 2)
             ? plan_in<double>(i)
             : plan_in<float>(i);
}

}  // namespace lanepack::simulator
