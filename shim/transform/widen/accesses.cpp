// Every load and store whose address or value differs between lanes comes here, and its shape
// chooses how it moves.
#include <llvm/IR/PatternMatch.h>

#include "transform/ir/memory.hpp"
#include "transform/widen/moves.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// The ballot in which `index` counts the lanes below its own, or null.
Value* ballot_ranked_by(wide_builder& at, Value* index) {
  using namespace PatternMatch;
  while (isa<ZExtInst, SExtInst, TruncInst>(index) && index->getType()->getIntegerBitWidth() >= 8)
    index = cast<Instruction>(index)->getOperand(0);
  auto* count = dyn_cast<CallInst>(index);
  std::array<Value*, 2> sides{};
  if (count == nullptr || !index->getType()->isIntegerTy() ||
      (callee_of(*count) != "popcount" && !calls(*count, "llvm.ctpop")) ||
      !match(count->getArgOperand(0), m_And(m_Value(sides[0]), m_Value(sides[1]))))
    return nullptr;
  if (!at.known.is_uniform(sides[0])) std::swap(sides[0], sides[1]);
  Type* words = at.vector_type(at.getInt64Ty());
  Value* one = ConstantInt::get(words, 1);
  Value* below = at.CreateSub(at.CreateShl(one, at.steps(words, 1)), one);
  if (!at.known.is_uniform(sides[0]) || at.CreateZExt(at.vector(sides[1]), words) != below)
    return nullptr;
  return at.CreateAnd(at.CreateZExt(at.base(sides[0]), at.getInt64Ty()), at.all_lanes());
}

class wide_access : unit_mover {
 public:
  wide_access(wide_builder& at, Instruction& original)
      : unit_mover(at, original), address_(at.known.of(pointer_)), index_(address_.term) {
    if (isa_and_nonnull<SExtInst, ZExtInst>(index_) &&
        cast<Instruction>(index_)->getOperand(0)->getType()->isIntegerTy(32))
      index_ = cast<Instruction>(index_)->getOperand(0);
  }

  parts run() {
    if (original_.isAtomic() || unit_bytes_ == 0 || unit_bytes_ > 8 ||
        !isPowerOf2_32(unit_->getIntegerBitWidth()))
      return each_lane(at_, original_, "an access of an odd size");
    const auto as = [&](const parts& given, Type* type) {
      return is_unsplit_ ? at_.recut(given, type->getScalarType()) : at_.recast(given, type);
    };
    if (stores())
      units_ =
          as(at_.operand(original_, original_.getOperand(0)), FixedVectorType::get(unit_, count_));
    // What lanes wait on must be read on every trip, and what others wait on must be written.
    const bool is_watched = original_.isVolatile() && (!stores() || is_vast());
    if (is_watched) make_call(at_, at_.getVoidTy(), "__lp_keep_order");
    const parts units = best_way();
    if (is_watched) make_call(at_, at_.getVoidTy(), "__lp_keep_order");
    return units.empty() ? units : as(units, type_);
  }

 private:
  bool is_extended() const { return index_ != address_.term; }
  bool is_signed() const { return isa<SExtInst>(address_.term); }

  parts best_way() {
    if (index_ == nullptr)
      return is_close(address_.stride) ? strided(at_.base(pointer_), address_.stride) : scattered();
    const shape index = at_.known.of(index_);
    if (index.term != nullptr && is_packable(index)) {
      if (Value* ballot = ballot_ranked_by(at_, index.term)) {
        Value* first = at_.known.is_varying(index_) ? Constant::getNullValue(index_->getType())
                                                    : at_.base(index_);
        // Mostly the driver's compiler sees that they are one, and drops the other way.
        Value* others = at_.CreateAnd(at_.CreateXor(ballot, at_.mask), at_.all_lanes());
        Value* holds = at_.CreateAnd(never_wraps_from(first, 1), at_.CreateIsNull(others));
        return at_.either(
            holds, [&] { return packed(address_of(first)); }, [&] { return scattered(); });
      }
    }
    const std::int64_t step = index.likely.value_or(0);
    const std::int64_t stride = address_.stride + address_.scale * step;
    if (!index.likely || !is_close(stride)) return scattered();

    // An idle lane's index may have wrapped, so the first active lane says where they all are.
    Type* type = at_.vector_type(index_->getType())->getElementType();
    Value* skipped =
        at_.CreateMul(at_.CreateZExt(at_.first_lane(), type), ConstantInt::getSigned(type, step));
    if (index.term == nullptr && (!is_vast() || (is_signed() && index.is_exact))) {
      Value* start = address_of(at_.CreateAdd(at_.base(index_), skipped));
      Value* back =
          at_.CreateMul(at_.CreateSExt(skipped, at_.getInt64Ty()), at_.getInt64(-address_.scale));
      return strided(at_.CreateGEP(at_.getInt8Ty(), start, back), stride);
    }
    Value* first = index.term == nullptr ? at_.base(index_) : nullptr;
    Value* holds = at_.getTrue();
    if (first == nullptr) {
      Value* indices = at_.vector(index_);
      first = at_.CreateSub(at_.CreateExtractElement(indices, at_.first_lane()), skipped);
      Value* hoped = at_.CreateAdd(at_.splat(first), at_.steps(first->getType(), step));
      holds =
          at_.CreateIsNull(at_.CreateAnd(at_.ballot(at_.CreateICmpNE(indices, hoped)), at_.mask));
    }
    return at_.either(
        at_.CreateAnd(never_wraps_from(first, step), holds),
        [&] { return strided(address_of(first), stride); }, [&] { return scattered(); });
  }

  Value* never_wraps_from(Value* first, std::int64_t step) {
    if (!is_extended()) return at_.getTrue();
    const std::int64_t end =
        step >= 0 ? (is_signed() ? INT32_MAX : UINT32_MAX) : (is_signed() ? INT32_MIN : 0);
    const auto within = is_signed() ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    return at_.CreateICmp(step >= 0 ? within : CmpInst::getSwappedPredicate(within), first,
                          at_.getInt32(end - step * (at_.width - 1)));
  }

  /// Of lane 0, were its index this.
  Value* address_of(Value* index) {
    Value* offset = at_.CreateMul(at_.CreateIntCast(index, at_.getInt64Ty(), is_signed()),
                                  at_.getInt64(address_.scale));
    Value* base = at_.base(pointer_);
    return base != nullptr ? at_.CreateGEP(at_.getInt8Ty(), base, offset)
                           : at_.CreateIntToPtr(offset, pointer_->getType());
  }

  bool is_packable(const shape& index) const {
    return stores() && count_ == 1 && address_.stride == 0 && address_.scale == unit_bytes_ &&
           index.stride == 0 && index.scale == 1;
  }

  parts scattered() {
    if (is_unsplit_) return with_split_units([&] { return scattered(); });
    if (!stores() && count_ > 2 && count_ <= at_.width && isPowerOf2_32(count_))
      return row_by_row();
    const bool may_straddle = unit_bytes_ == 2 && getLoadStoreAlignment(&original_) < 2;
    if (stores() || count_ > 2 || may_straddle) {
      const parts all = each_lane(at_, original_, "");
      return all.empty() ? all : at_.recast(all, FixedVectorType::get(unit_, count_));
    }
    Value* base = at_.base(pointer_);
    Value* indices = at_.vector(pointer_);
    std::int64_t scale = 1;
    Type* words = at_.vector_type(at_.getInt32Ty());
    if (is_extended() && unit_bytes_ >= 4 && address_.stride == 0 && address_.scale <= 8 &&
        isPowerOf2_64(address_.scale)) {
      // A gather's indices are signed.
      const std::uint64_t bias = is_signed() ? 0 : std::uint64_t{1} << 31;
      scale = address_.scale;
      indices = at_.CreateXor(at_.vector(index_), bias);
      base = byte_at(at_, base, bias * scale);
    } else if (base != nullptr && !is_vast() && unit_bytes_ >= 4) {
      Value* start = at_.CreateExtractElement(indices, at_.first_lane());
      base = at_.CreateIntToPtr(start, base->getType());
      indices = at_.CreateSub(at_.CreateTrunc(indices, words),
                              at_.splat(at_.CreateTrunc(start, at_.getInt32Ty())));
    } else {
      base = Constant::getNullValue(pointer_type(at_));
    }
    parts all;
    for (unsigned k = 0; k < count_; ++k)
      all.push_back(gathered(byte_at(at_, base, std::uint64_t{k} * unit_bytes_), indices, scale));
    return all;
  }

  shape address_;
  Value* index_;  // The address's term, before it was extended from 32 bits.
};

}  // namespace

parts widen_access(wide_builder& at, Instruction& access) { return wide_access(at, access).run(); }

}  // namespace lanepack::detail::transform
