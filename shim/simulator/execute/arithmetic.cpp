#include "simulator/execute/arithmetic.hpp"

#include <cfenv>

#include "simulator/execute/fault.hpp"

namespace lanepack::simulator {
namespace {

struct alignas(64) lane_buffer : std::array<std::byte, most_lanes * sizeof(int128)> {};

constexpr lane_buffer zeros{};
const lane_buffer ones = [] {
  lane_buffer all;
  all.fill(std::byte{0xFF});
  return all;
}();

/// The modes in cr0.
class real_modes {
 public:
  explicit real_modes(std::uint32_t bits) : bits_(bits) {}

  bool are_usual() const { return bits_ == keeps_denormals; }
  bool are_known() const { return !(bits_ & ~(keeps_denormals | 3u << 4)); }
  int rounding() const {
    return std::array{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}[field(bits_, 4, 2)];
  }
  /// Numbers of that type become 0 if they are smaller.
  double least(type t) const {
    if (t == type::df && !field(bits_, 6, 1)) return 0x1p-1022;
    if (t == type::f && !field(bits_, 7, 1)) return 0x1p-126;
    return t == type::hf && !field(bits_, 10, 1) ? 0x1p-14 : 0;
  }

 private:
  static constexpr std::uint32_t keeps_denormals = 1u << 6 | 1u << 7 | 1u << 10;
  std::uint32_t bits_;
};

template <class D>
void flush_lanes(double least, lanes_in from, std::byte* to, unsigned lanes) {
  for (unsigned c = 0; c < lanes; ++c) {
    const D x = load<D>(from, c);
    store(to, c, std::abs(x) < least ? std::copysign(D{0}, x) : x);
  }
}

/// One execution. With `Usual`, it need not look at cr0.
template <bool Usual>
class computation {
 public:
  computation(thread& t, const instruction& i, const arithmetic_plan& plan, real_modes modes)
      : t_(t), i_(i), plan_(plan), modes_(modes) {}

  void run(std::uint32_t enabled, std::uint32_t chosen) {
    using form = arithmetic_plan::form;
    const unsigned lanes = i_.size;
    const lanes_in a = source(0), b = source(1), c = source(2);
    std::uint32_t flags = 0;
    if (plan_.test && !plan_.read_result) {
      flags = plan_.is == form::select_by ? plan_.test(c, zeros.data(), lanes)
                                          : plan_.test(a, b, lanes);
    }
    if (plan_.accumulated) plan_.accumulated(a, b, c, carries_.data(), lanes, plan_.detail);

    lanes_in result = results_.data();
    if (plan_.is == form::compare) {
      if (i_.destination.is) plan_.choose(flags, ones.data(), zeros.data(), results_.data(), lanes);
    } else {
      if (plan_.is == form::operate) {
        plan_.operation(a, b, c, results_.data(), lanes, plan_.detail);
      } else if (plan_.is == form::move) {
        result = a;
      } else {
        plan_.choose(plan_.is == form::select ? chosen : flags, a, b, results_.data(), lanes);
      }
      result = plan_.narrow(flushed(result, i_.destination.of, results_), narrowed_.data(), lanes);
    }
    if (plan_.read_result) {
      flags = plan_.test(plan_.read_result(result, {1}, sources_[1].data(), lanes), zeros.data(),
                         lanes);
    }
    write(result, enabled);
    if (plan_.test && plan_.is != form::select_by) t_.set_flags(i_, enabled, flags);
  }

 private:
  lanes_in source(unsigned k) {
    if (k >= plan_.source_count) return zeros.data();
    const operand& o = i_.sources[k];
    std::byte* const own = sources_[k].data();
    lanes_in value =
        o.is == operand::gathered
            ? gather(o, plan_.read[k], own)
            : plan_.read[k](o.is == operand::immediate ? o.constant.data() : t_.start_of(o),
                            o.shape, own, i_.size);
    if (o.negate || o.invert || o.absolute) {
      plan_.modify(o, value, own, i_.size);
      value = own;
    }
    return flushed(value, o.of, sources_[k]);
  }

  lanes_in gather(const operand& o, lane_reader read, std::byte* to) {
    const size_t bytes = bytes_of(o.of);
    std::byte* const packed = narrowed_.data();
    for (unsigned c = 0; c < i_.size; ++c) {  // Each copy overwrites the excess of the last.
      std::memcpy(packed + c * bytes,
                  t_.start_of(o, c / o.shape.width) + o.shape.element(c) * bytes, 8);
    }
    if (read(packed, {1}, to, i_.size) != to) std::memcpy(to, packed, i_.size * bytes);
    return to;
  }

  lanes_in flushed(lanes_in value, type of, lane_buffer& to) const {
    if (Usual || !is_real(i_.sources[0].of) || !modes_.least(of)) return value;
    (plan_.domain_bytes == 4 ? flush_lanes<float> : flush_lanes<double>)(modes_.least(of), value,
                                                                         to.data(), i_.size);
    return to.data();
  }

  void write(lanes_in result, std::uint32_t enabled) {
    const operand& to = i_.destination;
    if (result != results_.data() && result != narrowed_.data()) {
      // It may be a source's own registers, which the destination may overlap.
      result = static_cast<lanes_in>(
          std::memcpy(results_.data(), result, size_t{i_.size} * bytes_of(to.of)));
    }
    if (to.is) plan_.write(enabled, result, t_.start_of(to), to.shape.vertical, i_.size);
    if (!i_.writes_accumulator) return;
    if (plan_.accumulated) result = plan_.narrow(carries_.data(), narrowed_.data(), i_.size);
    plan_.write(enabled, result, t_.at(offset_of::accumulator + to.offset % register_bytes),
                to.shape.vertical, i_.size);
  }

  thread& t_;
  const instruction& i_;
  const arithmetic_plan& plan_;
  real_modes modes_;
  std::array<lane_buffer, 3> sources_;
  lane_buffer results_, narrowed_, carries_;
};

}  // namespace

std::uint32_t compute(thread& t, const instruction& i, const arithmetic_plan& plan) {
  const std::uint32_t chosen = t.chosen_by(i);
  const std::uint32_t enabled =
      t.running(i) & (plan.is == arithmetic_plan::form::select ? ~0u : chosen);
  if (!enabled) return 0;
  const real_modes modes(load<std::uint32_t>(t.at(offset_of::control)));
  if (!plan.has_reals || modes.are_usual()) {
    computation<true>(t, i, plan, modes).run(enabled, chosen);
    return enabled;
  }
  if (!modes.are_known())
    throw fault("cr0 has a floating-point mode that the simulator does not know");
  std::fesetround(modes.rounding());
  computation<false>(t, i, plan, modes).run(enabled, chosen);
  std::fesetround(FE_TONEAREST);
  return enabled;
}

}  // namespace lanepack::simulator
