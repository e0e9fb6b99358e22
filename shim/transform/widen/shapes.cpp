#include "transform/widen/shapes.hpp"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include "transform/ir/library.hpp"
#include "transform/runtime/constants.h"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// No larger stride or scale is followed, so that their products cannot overflow.
constexpr std::int64_t largest_step = 1 << 24;

shape varying(Value& value, std::optional<std::int64_t> likely = {}) {
  return {0, 1, &value, 0, false, likely};
}

std::optional<shape> sum(const std::optional<shape>& a, const std::optional<shape>& b) {
  if (!a || !b || (a->term != nullptr && b->term != nullptr && a->term != b->term)) return {};
  shape both{a->stride + b->stride,        a->scale + b->scale,        a->term ? a->term : b->term,
             std::min(a->zeros, b->zeros), a->is_exact && b->is_exact, std::nullopt};
  if (a->likely && b->likely) both.likely = *a->likely + *b->likely;
  return both;
}

std::optional<shape> times(shape own, std::int64_t factor) {
  if (!own.is_uniform() && (factor > largest_step || factor < -largest_step)) return {};
  own.stride *= factor;
  own.scale *= factor;
  own.zeros = std::min(64U, own.zeros + APInt(64, factor, true).countTrailingZeros());
  if (own.likely) *own.likely *= factor;
  return own;
}

bool has_the_form_of(const shape& a, const shape& b) {
  return a.stride == b.stride && a.scale == b.scale && a.term == b.term;
}

}  // namespace

shapes::shapes(Function& kernel, unsigned lanes)
    : width(lanes), nest(kernel), dominators(kernel), sizes_(kernel.getParent()->getDataLayout()) {
  // A loop is gone through again if that taught anything about its phis or its branches.
  size_t lessons = 0;
  std::vector<size_t> lessons_before(nest.blocks.size());
  for (unsigned place = 0; place < nest.blocks.size();) {
    lessons_before[place] = lessons;
    for (Instruction& each : *nest.blocks[place]) {
      const std::optional<shape> own = of_instruction(each);
      const bool is_kept = own && std::max({std::abs(own->stride), std::abs(own->scale),
                                            std::abs(own->likely.value_or(0))}) <= largest_step;
      all_[&each] = is_kept ? *own : varying(each, own ? std::nullopt : likely_step(each));
    }
    const Instruction* last = nest.blocks[place]->getTerminator();
    if (!is_uniform(last) && flow.reunions.count(place) == 0) {
      flow.part_at(place);
      ++lessons;
    }
    const loop_span* loop = nest.ending_at(place);
    if (loop != nullptr && weaken_phis(*loop)) ++lessons;
    place = loop != nullptr && lessons != lessons_before[loop->first] ? loop->first : place + 1;
  }
}

bool shapes::fits(const shape& own, unsigned bits) const {
  return own.term == nullptr && own.stride >= 0 &&
         own.stride * (width - 1) < std::int64_t{1} << std::min({own.zeros, bits, 62U});
}

bool shapes::never_wraps(const Value* value) const {
  return fits(of(value), sizes_.getTypeSizeInBits(value->getType()) - 1);
}

bool shapes::is_scattered(const Instruction& keepsake) const {
  const unsigned place = nest.place(keepsake);
  return any_of(keepsake.uses(), [&](const Use& use) {
    for (auto* loop = nest.around(place); loop != nest.around(place, nest.place_of_use(use));
         loop = loop->outer) {
      if (flow.scatters(*loop)) return true;
    }
    return false;
  });
}

shape shapes::with_zeros(const Value* value) const {
  shape own = of(value);
  if (own.is_uniform() && value->getType()->isIntegerTy())
    own.zeros = computeKnownBits(value, sizes_).countMinTrailingZeros();
  own.is_exact |= value->getType()->isIntegerTy() && never_wraps(value);
  return own;
}

bool shapes::weaken_phis(const loop_span& loop) {
  bool changed = false;
  for (PHINode& phi : nest.blocks[loop.first]->phis()) {
    const shape own = of(&phi);
    const shape back = with_zeros(phi.getIncomingValueForBlock(nest.blocks[loop.last]));
    if (own.term == &phi) continue;
    const bool is_alike = has_the_form_of(own, back);
    if (is_alike && (own.stride == 0 || (back.zeros >= own.zeros && back.is_exact >= own.is_exact)))
      continue;
    limits_[&phi] = is_alike ? *sum(own, times(back, 1)) : varying(phi);
    changed = true;
  }
  return changed;
}

shape shapes::of_phi(PHINode& phi) const {
  const unsigned place = nest.place(phi);
  const auto limit = limits_.find(&phi);
  bool is_alike = !flow.is_join(place) && (limit == limits_.end() || limit->second.term != &phi);
  std::optional<shape> own;
  for (const Use& use : phi.incoming_values()) {
    if (nest.place_of_use(use) >= place || isa<UndefValue>(use)) continue;
    const shape given = with_zeros(use);
    if (!own) own = given;
    is_alike &= has_the_form_of(*own, given);
    own->zeros = std::min(own->zeros, given.zeros);
    own->is_exact &= given.is_exact;
    if (own->likely == 0 || !given.likely) own->likely = given.likely;
  }
  if (!own) own.emplace();
  if (const auto* term = cast_or_null<Instruction>(own->term)) {
    is_alike &= !term->getType()->isPointerTy() &&
                dominators.properlyDominates(term->getParent(), phi.getParent()) &&
                nest.around(nest.place(*term), place) == nest.around(nest.place(*term));
  }
  if (!is_alike) return varying(phi, own->likely != 0 ? own->likely : std::nullopt);
  if (limit != limits_.end()) {
    own->zeros = std::min(own->zeros, limit->second.zeros);
    own->is_exact &= limit->second.is_exact;
  }
  return *own;
}

std::optional<shape> shapes::of_call(const CallInst& call) const {
  const auto given = [&](unsigned k) { return call.getArgOperand(k); };
  bool is_same = false;
  if (calls(call, "__lp_lane")) return shape{1, 0, nullptr, 64, true, 1};
  if (calls(call, "__lp_meet_to_take")) {
    is_same = is_uniform(given(0)) || is_uniform(given(1));
  } else if (calls(call, "__lp_meet_to_combine")) {
    const auto* cluster = dyn_cast<ConstantInt>(given(3));
    is_same = cast<ConstantInt>(given(2))->equalsInt(LP_CPU_reduce) && cluster != nullptr &&
              cluster->getZExtValue() >= width;
  } else {
    const bool once_is_enough = call.onlyReadsMemory() || isa<IntrinsicInst>(call) ||
                                (calls(call, "__lp_") && !calls(call, "__lp_helper"));
    is_same = is_site(call) || calls(call, "__translate_sampler_initializer") ||
              (once_is_enough && all_of(call.args(), [&](Value* v) { return is_uniform(v); }));
  }
  return is_same ? std::optional(shape{}) : std::nullopt;
}

std::optional<shape> shapes::of_address(const GetElementPtrInst& address) const {
  std::optional<shape> own = of(address.getPointerOperand());
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
    const Value* index = step.getOperand();
    if (is_uniform(index)) continue;
    if (!index->getType()->isIntegerTy(64)) return {};
    const auto bytes = static_cast<std::int64_t>(sizes_.getTypeAllocSize(step.getIndexedType()));
    own = sum(own, times(of(index), bytes));
  }
  if (own) own->zeros = 0;
  return own;
}

std::optional<shape> shapes::of_arithmetic(const Instruction& operation) const {
  const unsigned code = operation.getOpcode();
  const bool swaps = operation.isCommutative() && isa<ConstantInt>(operation.getOperand(0));
  const Value* left = operation.getOperand(swaps ? 1 : 0);
  const Value* right = operation.getOperand(swaps ? 0 : 1);
  const shape a = with_zeros(left);
  const auto* number = dyn_cast<ConstantInt>(right);
  std::optional<shape> own;
  if (code == Instruction::Add || code == Instruction::Sub) {
    own = sum(a, times(with_zeros(right), code == Instruction::Add ? 1 : -1));
  } else if (number == nullptr) {
    return {};
  } else if (code == Instruction::Mul) {
    own = times(a, number->getSExtValue());
  } else if (code == Instruction::Shl && number->getZExtValue() < 32) {
    own = times(a, std::int64_t{1} << number->getZExtValue());
  }
  if (own) own->is_exact &= operation.hasNoSignedWrap();
  if (isa<OverflowingBinaryOperator>(operation)) return own;

  // The rest keep only the high or the low bits, and the lanes may differ in only the low ones.
  const bool shifts = code == Instruction::LShr || code == Instruction::AShr;
  const APInt divisor = number->getValue() + (code == Instruction::And ? 1 : 0);
  if (!shifts && !divisor.isPowerOf2()) return {};
  const bool is_signed = code == Instruction::SDiv || code == Instruction::SRem;
  if (!fits(a, shifts ? divisor.getZExtValue() : divisor.logBase2()) ||
      (is_signed && !computeKnownBits(left, sizes_).isNonNegative()))
    return {};
  if (shifts || code == Instruction::UDiv || code == Instruction::SDiv) return shape{};
  if (code == Instruction::And || code == Instruction::URem || code == Instruction::SRem) return a;
  return {};
}

/// Nothing if it is varying.
std::optional<shape> shapes::of_instruction(Instruction& each) const {
  if (auto* phi = dyn_cast<PHINode>(&each)) return of_phi(*phi);
  if (const auto* call = dyn_cast<CallInst>(&each)) return of_call(*call);
  if (is_keepsake(each)) {
    if (is_scattered(each) || of(each.getOperand(0)).term != nullptr) return {};
    return of(each.getOperand(0));
  }
  if (all_of(each.operands(), [&](Value* given) { return is_uniform(given); })) return shape{};
  if (!each.getType()->isIntOrPtrTy() || each.getType()->isIntegerTy(1) ||
      each.getType()->getScalarSizeInBits() > 64)
    return {};
  // A pointer's base must point into its memory, or the driver's compiler could drop its accesses.
  const Value* term = of(each.getOperand(0)).term;
  if (term != nullptr && (term->getType()->isPointerTy() || isa<IntToPtrInst>(each))) return {};
  if (const auto* address = dyn_cast<GetElementPtrInst>(&each)) return of_address(*address);
  if (isa<BinaryOperator>(each)) return of_arithmetic(each);

  shape own = of(each.getOperand(0));
  if (isa<SExtInst, ZExtInst>(each))
    return never_wraps(each.getOperand(0)) ? std::optional(own) : std::nullopt;
  own.is_exact = false;
  const bool keeps_bits =
      isa<PtrToIntInst, AddrSpaceCastInst>(each) ||
      (isa<IntToPtrInst>(each) && each.getOperand(0)->getType()->isIntegerTy(64));
  return keeps_bits || isa<TruncInst>(each) ? std::optional(own) : std::nullopt;
}

std::optional<std::int64_t> shapes::likely_step(const Instruction& each) const {
  const auto step = [&](unsigned k) { return of(each.getOperand(k)).likely; };
  const bool bounds = is_contained(std::array{"min", "max", "clamp"}, callee_of(each));
  if (!bounds && isa<CallInst>(each)) return {};
  if (all_of(each.operands(), [&](Value* given) { return of(given).likely == 0; })) return 0;
  if (bounds) return step(0) != 0 ? step(0) : step(1);
  if (isa<SExtInst, ZExtInst>(each)) return step(0);
  if (isa<SelectInst>(each) && step(1) && step(2) && (step(1) != 0 || step(2) != 0))
    return step(1) != 0 ? step(1) : step(2);
  if (!isa<BinaryOperator>(each) || !step(0) || !step(1)) return {};
  if (each.getOpcode() == Instruction::Add) return *step(0) + *step(1);
  if (each.getOpcode() == Instruction::Sub) return *step(0) - *step(1);

  // A row is taken to be longer than a subgroup, unless it is known not to be.
  const bool shifts =
      each.getOpcode() == Instruction::LShr || each.getOpcode() == Instruction::AShr;
  const auto* number = dyn_cast<ConstantInt>(each.getOperand(1));
  if (step(1) != 0 ||
      (number != nullptr && number->getValue().ult(shifts ? Log2_32(width) : width - 1)))
    return {};
  switch (each.getOpcode()) {
    case Instruction::URem:
    case Instruction::SRem:
    case Instruction::And:
      return step(0);
    default:
      return shifts || each.isIntDivRem() ? std::optional(0) : std::nullopt;
  }
}

}  // namespace lanepack::detail::transform
