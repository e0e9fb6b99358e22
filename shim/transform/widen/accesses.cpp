// Every load and store whose address or value differs between lanes is made here. An idle lane's
// address never faults, and nothing is written but what the active lanes store.
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

#include "transform/ir/memory.hpp"
#include "transform/widen/builder.hpp"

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

/// A value moves as one or more *units*, which are integers of one size.
class wide_access {
 public:
  wide_access(wide_builder& at, Instruction& original)
      : at_(at),
        original_(original),
        pointer_(getLoadStorePointerOperand(&original)),
        type_(getLoadStoreType(&original)),
        address_(at.known.of(pointer_)),
        index_(address_.term) {
    const unsigned bits = at.vector_type(type_)->getScalarSizeInBits();
    const unsigned all_bits = bits * components_of(type_);
    const unsigned unit_bits =
        bits < 32 && isPowerOf2_32(all_bits) ? std::min(all_bits, 32U) : bits;
    unit_ = at.getIntNTy(unit_bits);
    unit_bytes_ = unit_bits / 8;
    count_ = all_bits / unit_bits;
    if (isa_and_nonnull<SExtInst, ZExtInst>(index_) &&
        cast<Instruction>(index_)->getOperand(0)->getType()->isIntegerTy(32))
      index_ = cast<Instruction>(index_)->getOperand(0);
  }

  parts run() {
    if (original_.isAtomic() || unit_bytes_ == 0 || unit_bytes_ > 8 ||
        !isPowerOf2_32(unit_->getIntegerBitWidth()))
      return each_lane(at_, original_, "an access of an odd size");
    if (stores())
      units_ = at_.recast(at_.wide(original_.getOperand(0)), FixedVectorType::get(unit_, count_));
    // What lanes wait on must be read on every trip, and what others wait on must be written.
    const bool is_watched = original_.isVolatile() && (!stores() || is_vast());
    if (is_watched) make_call(at_, at_.getVoidTy(), "__lp_keep_order");
    const parts units = best_way();
    if (is_watched) make_call(at_, at_.getVoidTy(), "__lp_keep_order");
    return units.empty() ? units : at_.recast(units, type_);
  }

 private:
  bool stores() const { return isa<StoreInst>(original_); }
  /// Whether the memory may be so large that 32 bits do not reach across it.
  bool is_vast() const {
    const unsigned space = space_behind(*pointer_);
    return !original_.hasMetadata(own_access) && (space == global_space || space == any_space);
  }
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
        Value* holds =
            at_.CreateAnd(never_wraps_from(first, 1), at_.CreateICmpEQ(ballot, at_.mask));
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

  /// Whether whole vectors and shuffles do better than single lanes.
  bool is_close(std::int64_t stride) const {
    if (stride == 0) return !stores() || count_ == 1;
    const std::int64_t units = stride / std::int64_t{unit_bytes_};
    if (stride % unit_bytes_ != 0) return false;
    if (stride < 0) return units == -1 && count_ == 1;
    if (!stores()) return units <= std::max(8U, count_);
    // AVX2 cannot mask smaller units, and LLVM 15 crashes on some such stores for AVX-512.
    return units == count_ || (units > count_ && units <= 4 && unit_bytes_ >= 4);
  }

  bool is_packable(const shape& index) const {
    return stores() && count_ == 1 && address_.stride == 0 && address_.scale == unit_bytes_ &&
           index.stride == 0 && index.scale == 1;
  }

  parts strided(Value* start, std::int64_t stride) {
    if (stride == 0) return shared(start);
    if (stride < 0) return backwards(start);
    const unsigned period = stride / unit_bytes_;
    if (period >= count_) return in_chunks(start, period, count_);
    parts all;  // The lanes' values overlap.
    for (unsigned k = 0; k < count_; ++k)
      all.append(in_chunks(byte_at(at_, start, std::uint64_t{k} * unit_bytes_), period, 1));
    return all;
  }

  parts backwards(Value* start) {
    const auto reversed = [&](Value* all) {
      return at_.shuffled(all, all, [&](int lane) { return at_.width - 1 - lane; });
    };
    Value* lowest = at_.CreateGEP(unit_, start, at_.getInt64(1 - std::int64_t{at_.width}));
    Value* made = contiguous(lowest, at_.ballot(reversed(at_.spread(at_.mask))),
                             stores() ? reversed(units_[0]) : nullptr);
    return stores() ? parts{} : parts{reversed(made)};
  }

  /// Of the lanes that store to one place, the last is seen.
  parts shared(Value* place) {
    parts all;
    if (stores()) {
      Value* above = at_.CreateBinaryIntrinsic(Intrinsic::ctlz, at_.mask, at_.getFalse());
      Value* last = at_.CreateSub(at_.getInt64(63), above);
      at_.CreateStore(at_.CreateExtractElement(units_[0], last), place);
    }
    for (unsigned k = 0; !stores() && k < count_; ++k)
      all.push_back(at_.splat(at_.CreateLoad(unit_, at_.CreateConstGEP1_32(unit_, place, k))));
    return all;
  }

  /// Each lane has the first `used` of every `period` units.
  parts in_chunks(Value* start, unsigned period, unsigned used) {
    parts masks(period, at_.mask);
    if (period > 1 && (!at_.has_all_lanes() || (stores() && used < period))) {
      parts wanted(used, at_.spread(at_.mask));
      wanted.resize(period, at_.spread(at_.getInt64(0)));
      masks = at_.interleave(wanted);
      for (Value*& each : masks) each = at_.ballot(each);
    }
    parts chunks(period);
    if (stores()) {
      chunks = units_;
      chunks.resize(period, units_.front());
      chunks = at_.interleave(chunks);
    }
    for (unsigned k = 0; k < period; ++k) {
      // What lies between the lanes' values may be read, but not what follows the last.
      const bool is_cut = !stores() && at_.has_all_lanes() && k + 1 == period && used < period;
      const int back = is_cut ? static_cast<int>(period - used) : 0;
      Value* place = at_.CreateConstGEP1_32(unit_, start, k * at_.width - back);
      chunks[k] = contiguous(place, masks[k], chunks[k]);
      if (is_cut)
        chunks[k] = at_.shuffled(chunks[k], chunks[k], [&](int lane) { return lane + back; });
    }
    if (stores()) return {};
    chunks = at_.deinterleave(chunks);
    chunks.resize(used);
    return chunks;
  }

  /// Stores `units`, or loads if that is null.
  Value* contiguous(Value* start, Value* lanes, Value* units) {
    Type* type = at_.vector_type(unit_);
    const bool is_own =
        original_.hasMetadata(own_access) && index_ == nullptr && address_.stride == unit_bytes_;
    if (lanes == at_.all_lanes() || is_own) {
      if (units == nullptr && at_.reads_in_bursts) prefetch(start, 8192, at_.width * unit_bytes_);
      if (units == nullptr) return at_.CreateAlignedLoad(type, start, Align());
      if (lanes != at_.all_lanes())
        units =
            at_.CreateSelect(at_.spread(lanes), units, at_.CreateAlignedLoad(type, start, Align()));
      return at_.CreateAlignedStore(units, start, Align());
    }
    Type* piece = at_.piece_type(unit_);
    const auto access = [&](unsigned first) -> Value* {
      Value* place = at_.CreateConstGEP1_32(unit_, start, first);
      Value* own = at_.piece(lanes, first);
      return units != nullptr
                 ? at_.support(at_.getVoidTy(), "__lp_store", {place, own, at_.piece(units, first)})
                 : at_.support(piece, "__lp_load", {place, own, Constant::getNullValue(piece)});
    };
    if (units == nullptr) return at_.by_pieces(access);
    for (unsigned first = 0; first < at_.width; first += at_.piece_lanes()) access(first);
    return nullptr;
  }

  void prefetch(Value* start, std::uint64_t ahead, std::uint64_t bytes) {
    for (std::uint64_t line = 0; line < bytes && is_vast(); line += 64)
      at_.support(at_.getVoidTy(), "__lp_prefetch", {start, at_.getInt64(ahead + line)});
  }

  /// The active lanes' values, side by side.
  parts packed(Value* start) {
    for (unsigned first = 0; first < at_.width; first += at_.piece_lanes()) {
      Value* own = at_.piece(at_.mask, first);
      at_.support(at_.getVoidTy(), "__lp_pack", {start, own, at_.piece(units_[0], first)});
      prefetch(start, 2048, at_.piece_lanes() * unit_bytes_);
      start = at_.CreateGEP(unit_, start, at_.CreateUnaryIntrinsic(Intrinsic::ctpop, own));
    }
    return {};
  }

  /// Each lane's units in one plain load. Unlike a loop, it leaves them in registers. An idle lane
  /// repeats the first active one's.
  parts row_by_row() {
    Value* places = at_.scratch(at_.width * sizeof(std::uint64_t));
    Value* all = at_.vector(pointer_);
    at_.CreateStore(at_.where_active(all, at_.CreateExtractElement(all, at_.first_lane())), places);
    make_call(at_, at_.getVoidTy(), "__lp_keep_in_memory", places);
    parts rows;
    for (unsigned lane = 0; lane < at_.width; ++lane) {
      Value* place = at_.CreateLoad(pointer_->getType(),
                                    at_.CreateConstGEP1_32(at_.getInt64Ty(), places, lane));
      rows.push_back(at_.CreateAlignedLoad(FixedVectorType::get(unit_, count_), place, Align()));
    }
    parts chunks;
    for (unsigned first = 0; first < at_.width; first += at_.width / count_)
      chunks.push_back(
          at_.width == count_
              ? rows[first]
              : concatenateVectors(at_, ArrayRef<Value*>(rows).slice(first, at_.width / count_)));
    return at_.deinterleave(chunks);
  }

  parts scattered() {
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

  Value* gathered(Value* base, Value* indices, std::int64_t scale) {
    Type* piece = at_.piece_type(unit_);
    return at_.by_pieces([&](unsigned first) {
      return at_.support(piece, "__lp_gather",
                         {base, at_.piece(indices, first), at_.getInt32(scale),
                          at_.piece(at_.mask, first), Constant::getNullValue(piece)});
    });
  }

  wide_builder& at_;
  Instruction& original_;
  Value* pointer_;
  Type* type_;
  shape address_;
  Value* index_;  // The address's term, before it was extended from 32 bits.
  Type* unit_;
  unsigned unit_bytes_;
  unsigned count_;
  parts units_;  // To store.
};

}  // namespace

parts widen_access(wide_builder& at, Instruction& access) { return wide_access(at, access).run(); }

}  // namespace lanepack::detail::transform
