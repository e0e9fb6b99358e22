#include "transform/widen/moves.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Support/SaveAndRestore.h>

#include "transform/ir/memory.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

unit_mover::unit_mover(wide_builder& at, Instruction& original)
    : at_(at),
      original_(original),
      pointer_(getLoadStorePointerOperand(&original)),
      type_(getLoadStoreType(&original)),
      is_unsplit_(at.unsplit.contains(&original)) {
  const unsigned bits = at.vector_type(type_)->getScalarSizeInBits();
  const unsigned all_bits = bits * components_of(type_);
  const unsigned unit_bits = bits < 32 && isPowerOf2_32(all_bits) ? std::min(all_bits, 32U) : bits;
  unit_ = at.getIntNTy(unit_bits);
  unit_bytes_ = unit_bits / 8;
  count_ = all_bits / unit_bits;
}

bool unit_mover::is_vast() const {
  const unsigned space = space_behind(*pointer_);
  return !original_.hasMetadata(own_access) && (space == global_space || space == any_space);
}

bool unit_mover::is_close(std::int64_t stride) const {
  if (stride == 0) return !stores() || count_ == 1;
  const std::int64_t units = stride / std::int64_t{unit_bytes_};
  if (stride % unit_bytes_ != 0) return false;
  if (stride < 0) return units == -1 && count_ == 1;
  if (!stores()) return units <= std::max(8U, count_);
  // AVX2 cannot mask smaller units, and LLVM 15 crashes on some such stores for AVX-512.
  return units == count_ || (units > count_ && units <= 4 && unit_bytes_ >= 4);
}

parts unit_mover::with_split_units(function_ref<parts()> way) {
  const SaveAndRestore<bool> form(is_unsplit_, false);
  const SaveAndRestore<parts> units(units_, stores() ? at_.deinterleave(units_) : parts{});
  const parts loaded = way();
  return stores() ? loaded : at_.interleave(loaded);
}

parts unit_mover::strided(Value* start, std::int64_t stride) {
  if (is_unsplit_ && stride != std::int64_t{count_} * unit_bytes_)
    return with_split_units([&] { return strided(start, stride); });
  if (stride == 0) return shared(start);
  if (stride < 0) return backwards(start);
  const unsigned period = stride / unit_bytes_;
  if (period >= count_) return in_chunks(start, period, count_);
  parts all;  // The lanes' values overlap.
  for (unsigned k = 0; k < count_; ++k)
    all.append(in_chunks(byte_at(at_, start, std::uint64_t{k} * unit_bytes_), period, 1));
  return all;
}

parts unit_mover::backwards(Value* start) {
  const auto reversed = [&](Value* all) {
    return at_.shuffled(all, all, [&](int lane) { return at_.width - 1 - lane; });
  };
  Value* lowest = at_.CreateGEP(unit_, start, at_.getInt64(1 - std::int64_t{at_.width}));
  Value* made = contiguous(lowest, at_.ballot(reversed(at_.spread(at_.mask))),
                           stores() ? reversed(units_[0]) : nullptr);
  return stores() ? parts{} : parts{reversed(made)};
}

parts unit_mover::shared(Value* place) {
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

parts unit_mover::in_chunks(Value* start, unsigned period, unsigned used) {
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
    if (!is_unsplit_) chunks = at_.interleave(chunks);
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
  if (!is_unsplit_) chunks = at_.deinterleave(chunks);
  chunks.resize(used);
  return chunks;
}

Value* unit_mover::contiguous(Value* start, Value* lanes, Value* units) {
  Type* type = at_.vector_type(unit_);
  const shape address = at_.known.of(pointer_);
  const bool is_own =
      original_.hasMetadata(own_access) && address.term == nullptr && address.stride == unit_bytes_;
  if (lanes == at_.all_lanes() || is_own) {
    if (units == nullptr && at_.reads_in_bursts)
      prefetch(start, 8192, std::uint64_t{at_.width} * unit_bytes_);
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

void unit_mover::prefetch(Value* start, std::uint64_t ahead, std::uint64_t bytes) {
  for (std::uint64_t line = 0; line < bytes && is_vast(); line += 64)
    at_.support(at_.getVoidTy(), "__lp_prefetch", {start, at_.getInt64(ahead + line)});
}

parts unit_mover::packed(Value* start) {
  const unsigned lanes = unit_bytes_ == 4 ? std::min(at_.width, 32U) : at_.piece_lanes();
  for (unsigned first = 0; first < at_.width; first += lanes) {
    Value* own = at_.piece(at_.mask, first, lanes);
    at_.support(at_.getVoidTy(), "__lp_pack", {start, own, at_.piece(units_[0], first, lanes)});
    prefetch(start, 2048, std::uint64_t{lanes} * unit_bytes_);
    start = at_.CreateGEP(unit_, start, at_.CreateUnaryIntrinsic(Intrinsic::ctpop, own));
  }
  return {};
}

parts unit_mover::row_by_row() {
  Value* places = at_.scratch(at_.width * sizeof(std::uint64_t));
  Value* all = at_.vector(pointer_);
  at_.CreateStore(at_.where_active(all, at_.CreateExtractElement(all, at_.first_lane())), places);
  make_call(at_, at_.getVoidTy(), "__lp_keep_in_memory", places);
  parts rows;
  for (unsigned lane = 0; lane < at_.width; ++lane) {
    Value* place =
        at_.CreateLoad(pointer_->getType(), at_.CreateConstGEP1_32(at_.getInt64Ty(), places, lane));
    rows.push_back(at_.CreateAlignedLoad(FixedVectorType::get(unit_, count_), place, Align()));
  }
  parts chunks;
  for (unsigned first = 0; first < at_.width; first += at_.width / count_)
    chunks.push_back(at_.width == count_ ? rows[first]
                                         : concatenateVectors(at_, ArrayRef<Value*>(rows).slice(
                                                                       first, at_.width / count_)));
  return at_.deinterleave(chunks);
}

Value* unit_mover::gathered(Value* base, Value* indices, std::int64_t scale) {
  Type* piece = at_.piece_type(unit_);
  return at_.by_pieces([&](unsigned first) {
    return at_.support(piece, "__lp_gather",
                       {base, at_.piece(indices, first), at_.getInt32(scale),
                        at_.piece(at_.mask, first), Constant::getNullValue(piece)});
  });
}

}  // namespace lanepack::detail::transform
