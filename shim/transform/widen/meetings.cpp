// Sites: votes, shuffles, reductions and scans.
#include <llvm/Analysis/VectorUtils.h>

#include "transform/runtime/constants.h"
#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Each lane's word from the lane in `sources`, of which only the low bits count.
Value* permuted_words(wide_builder& at, Value* words, Value* sources) {
  return at.by_pieces([&](unsigned first) {
    Value* own = at.piece(sources, first);
    Value* made = nullptr;
    for (unsigned from = 0; from < at.width; from += at.piece_lanes()) {
      Value* found = pure(at.support(own->getType(), "__lp_permute", {at.piece(words, from), own}));
      Value* is_there = at.CreateICmpEQ(at.CreateAnd(own, at.width - at.piece_lanes()),
                                        ConstantInt::get(own->getType(), from));
      made = made != nullptr ? at.CreateSelect(is_there, found, made) : found;
    }
    return made;
  });
}

Value* permuted(wide_builder& at, Value* values, Value* sources) {
  if (isa<Constant>(sources) && !isa<ConstantExpr>(sources)) {
    return at.shuffled(values, values, [&](int lane) {
      const auto* source =
          dyn_cast<ConstantInt>(cast<Constant>(sources)->getAggregateElement(lane));
      return source != nullptr ? static_cast<int>(source->getZExtValue() % at.width) : lane;
    });
  }
  Type* type = values->getType()->getScalarType();
  const unsigned bits = type->getPrimitiveSizeInBits();
  Type* unit = at.getIntNTy(std::min(bits, 32U));
  parts all = at.recast({values}, FixedVectorType::get(unit, std::max(bits / 32, 1U)));
  for (Value*& each : all) {
    Value* words = at.CreateZExt(each, at.vector_type(at.getInt32Ty()));
    each = at.CreateTrunc(permuted_words(at, words, sources), each->getType());
  }
  return at.recast(all, type).front();
}

parts taken(wide_builder& at, Value* value, Value* source) {
  if (at.known.is_uniform(value)) return {at.base(value)};
  parts all = at.wide(value);
  if (!at.known.is_uniform(source)) {
    for (Value*& each : all) each = permuted(at, each, at.vector(source));
    return all;
  }
  Value* lane = at.CreateAnd(at.base(source), at.width - 1);
  if (!value->getType()->isVectorTy()) return {at.CreateExtractElement(all[0], lane)};
  Value* whole = UndefValue::get(value->getType());
  for (size_t k = 0; k < all.size(); ++k)
    whole = at.CreateInsertElement(whole, at.CreateExtractElement(all[k], lane), k);
  return {whole};
}

Value* clustered(wide_builder& at, const combiner& combine, Value* values, Value* cluster) {
  values = at.where_active(values, combine.neutral(values->getType()));
  for (int step = 1; step < static_cast<int>(at.width); step *= 2) {
    Value* others = at.shuffled(values, values, [&](int lane) { return lane ^ step; });
    values = at.CreateSelect(at.CreateICmpUGT(cluster, at.getInt32(step)),
                             combine(at, values, others), values);
  }
  return values;
}

Value* combined(wide_builder& at, CallInst& site) {
  const auto number = [&](unsigned k) {
    return static_cast<unsigned>(cast<ConstantInt>(site.getArgOperand(k))->getZExtValue());
  };
  const combiner combine{number(1), parameters_of(site).front().is_unsigned()};
  Value* values = at.vector(site.getArgOperand(0));
  if (at.known.is_uniform(&site)) return combine.reduce(at, values);
  if (number(2) == LP_CPU_reduce) {
    Value* cluster = site.getArgOperand(3);
    return clustered(at, combine, values,
                     at.CreateExtractElement(at.vector(cluster), at.first_lane()));
  }
  values = combine.scan(at, values, number(2) == LP_CPU_scan_exclusive);
  if (number(2) == LP_CPU_scan_inclusive) return values;
  Value* is_first = at.spread(at.CreateAnd(at.mask, at.CreateNeg(at.mask)));
  return at.CreateSelect(is_first, at.vector(site.getArgOperand(4)), values);
}

}  // namespace

Constant* combiner::neutral(Type* type) const {
  type = type->getScalarType();
  if (type->isFloatingPointTy()) {
    return op == LP_CPU_add   ? ConstantFP::getNegativeZero(type)
           : op == LP_CPU_mul ? ConstantFP::get(type, 1)
                              : ConstantFP::getNaN(type);
  }
  const unsigned bits = type->getIntegerBitWidth();
  const APInt most = is_unsigned ? APInt::getMaxValue(bits) : APInt::getSignedMaxValue(bits);
  return ConstantInt::get(type, op == LP_CPU_min   ? most
                                : op == LP_CPU_max ? ~most
                                : op == LP_CPU_and ? APInt::getAllOnes(bits)
                                                   : APInt(bits, op == LP_CPU_mul ? 1 : 0));
}

Value* combiner::operator()(wide_builder& at, Value* a, Value* b) const {
  const bool is_float = a->getType()->isFPOrFPVectorTy();
  switch (op) {
    case LP_CPU_add:
      return is_float ? at.CreateFAdd(a, b) : at.CreateAdd(a, b);
    case LP_CPU_mul:
      return is_float ? at.CreateFMul(a, b) : at.CreateMul(a, b);
    case LP_CPU_and:
      return at.CreateAnd(a, b);
    case LP_CPU_or:
      return at.CreateOr(a, b);
    case LP_CPU_xor:
      return at.CreateXor(a, b);
    default:
      auto less = is_float      ? CmpInst::FCMP_OLT
                  : is_unsigned ? CmpInst::ICMP_ULT
                                : CmpInst::ICMP_SLT;
      Value* wins = op == LP_CPU_min ? at.CreateCmp(less, b, a) : at.CreateCmp(less, a, b);
      Value* best = at.CreateSelect(wins, b, a);
      return is_float ? at.CreateSelect(at.CreateFCmpUNO(a, a), b, best) : best;  // Not a NaN.
  }
}

Value* combiner::reduce(wide_builder& at, Value* values) const {
  values = at.where_active(values, neutral(values->getType()));
  for (unsigned half = at.width / 2; half > 1; half /= 2) {
    values = (*this)(at, at.CreateShuffleVector(values, createSequentialMask(0, half, 0)),
                     at.CreateShuffleVector(values, createSequentialMask(half, half, 0)));
  }
  Value* even = at.CreateExtractElement(values, std::uint64_t{0});
  return (*this)(at, even, at.CreateExtractElement(values, 1));
}

Value* combiner::scan(wide_builder& at, Value* values, bool is_exclusive) const {
  Constant* none = neutral(values->getType());
  const auto raised = [&](int step) {
    return at.shuffled(at.splat(none), values, [&](int lane) { return lane + at.width - step; });
  };
  values = at.where_active(values, none);
  for (int step = 1; step < static_cast<int>(at.width); step *= 2)
    values = (*this)(at, raised(step), values);
  return is_exclusive ? raised(1) : values;
}

parts widen_site(wide_builder& at, CallInst& site) {
  const auto given = [&](unsigned k) { return site.getArgOperand(k); };
  if (is_barrier(site)) return {at.on_bases(site)};
  if (calls(site, "__lp_meet_to_poll")) return {at.CreateAnd(at.lanes_with(given(0)), at.mask)};
  if (calls(site, "__lp_meet_to_take")) return taken(at, given(0), given(1));
  if (calls(site, "__lp_meet_to_combine")) return {combined(at, site)};
  return {at.mask};
}

}  // namespace lanepack::detail::transform
