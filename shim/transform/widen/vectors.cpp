// Masks, and moving the elements of vectors.
#include <llvm/Analysis/VectorUtils.h>

#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

FixedVectorType* wide_builder::vector_type(Type* element) {
  return FixedVectorType::get(element->isPointerTy() ? getInt64Ty() : element->getScalarType(),
                              width);
}

Type* wide_builder::piece_type(Type* element) {
  return FixedVectorType::get(element->getScalarType(), piece_lanes());
}

Value* wide_builder::splat(Value* scalar) { return CreateVectorSplat(width, scalar); }

Constant* wide_builder::steps(Type* element, std::int64_t stride) {
  SmallVector<Constant*> all;
  const unsigned bits = element->getScalarSizeInBits();
  for (std::int64_t lane = 0; lane < width; ++lane)
    all.push_back(getInt(APInt(64, lane * stride, true).sextOrTrunc(bits)));
  return ConstantVector::get(all);
}

Value* wide_builder::shuffled(Value* a, Value* b, function_ref<int(int)> source) {
  SmallVector<int> sources(width);
  for (int lane = 0; lane < static_cast<int>(width); ++lane) sources[lane] = source(lane);
  return CreateShuffleVector(a, b, sources);
}

Value* wide_builder::piece(Value* whole, unsigned first, unsigned lanes) {
  if (!whole->getType()->isVectorTy())
    return CreateAnd(CreateTrunc(CreateLShr(whole, first), getInt32Ty()), ~0U >> (32 - lanes));
  if (width == lanes) return whole;
  return CreateShuffleVector(whole, createSequentialMask(first, lanes, 0));
}

Value* wide_builder::by_pieces(function_ref<Value*(unsigned)> make) {
  parts all;
  for (unsigned first = 0; first < width; first += piece_lanes()) all.push_back(make(first));
  return all.size() == 1 ? all.front() : concatenateVectors(*this, all);
}

CallInst* wide_builder::support(Type* result, StringRef name, ArrayRef<Value*> arguments) {
  std::string types;
  raw_string_ostream out(types);
  for (const Value* each : arguments) out << '.' << *each->getType();
  return make_call(*this, result, overload_name(name, types), arguments);
}

Value* wide_builder::ballot(Value* truths) {
  if (isa<Constant>(truths) && !isa<ConstantExpr>(truths)) {
    std::uint64_t bits = 0;
    for (unsigned lane = 0; lane < width; ++lane)
      bits |= std::uint64_t{cast<Constant>(truths)->getAggregateElement(lane)->isOneValue()}
              << lane;
    return getInt64(bits);
  }
  return pure(support(getInt64Ty(), "__lp_ballot", truths));
}

Value* wide_builder::spread(Value* lanes) {
  if (const auto* bits = dyn_cast<ConstantInt>(lanes)) {
    SmallVector<Constant*> all;
    for (unsigned lane = 0; lane < width; ++lane) all.push_back(getInt1(bits->getValue()[lane]));
    return ConstantVector::get(all);
  }
  Type* truths = vector_type(getInt1Ty());
  return pure(support(truths, "__lp_spread", {lanes, Constant::getNullValue(truths)}));
}

Value* wide_builder::first_lane() {
  if (has_all_lanes()) return getInt32(0);
  return pure(make_call(*this, getInt32Ty(), "__lp_lowest", mask));
}

Value* wide_builder::where_active(Value* value, Value* otherwise) {
  return has_all_lanes() ? value : CreateSelect(spread(mask), value, splat(otherwise));
}

parts wide_builder::recast(const parts& given, Type* to) {
  Type* element = vector_type(to);
  const unsigned from_bits = given.front()->getType()->getScalarSizeInBits();
  const unsigned to_bits = element->getScalarSizeInBits();
  parts all;
  for (unsigned low = 0; low < to_bits * components_of(to); low += to_bits) {
    Value* made = nullptr;
    for (unsigned k = low / from_bits; k * from_bits < low + to_bits; ++k) {
      const unsigned start = k * from_bits;
      Value* bits = CreateBitCast(given[k], vector_type(getIntNTy(from_bits)));
      if (start < low) bits = CreateLShr(bits, low - start);
      bits = CreateZExtOrTrunc(bits, vector_type(getIntNTy(to_bits)));
      if (start > low) bits = CreateShl(bits, start - low);
      made = made != nullptr ? CreateOr(made, bits) : bits;
    }
    all.push_back(CreateBitCast(made, element));
  }
  return all;
}

parts wide_builder::recut(const parts& chunks, Type* element) {
  const unsigned from_bits = chunks.front()->getType()->getScalarSizeInBits();
  const unsigned to_bits = element->getScalarSizeInBits();
  const unsigned ratio = std::max(from_bits, to_bits) / std::min(from_bits, to_bits);
  parts all;
  parts pieces;
  for (Value* chunk : chunks) {
    if (from_bits > to_bits) {
      for (unsigned first = 0; first < width; first += width / ratio) {
        Value* part = CreateShuffleVector(chunk, createSequentialMask(first, width / ratio, 0));
        all.push_back(CreateBitCast(part, vector_type(element)));
      }
      continue;
    }
    pieces.push_back(CreateBitCast(chunk, FixedVectorType::get(element, width / ratio)));
    if (pieces.size() < ratio) continue;
    all.push_back(ratio == 1 ? pieces.front() : concatenateVectors(*this, pieces));
    pieces.clear();
  }
  return all;
}

namespace {

/// Lays the vectors end to end, and gives as many again with each element from `source` of its
/// place.
parts rearranged(wide_builder& at, const parts& given, function_ref<int(int)> source) {
  const int width = static_cast<int>(at.width);
  parts all;
  for (int k = 0; k < static_cast<int>(given.size()); ++k) {
    Value* made = given.front();
    for (int from = 1; from < static_cast<int>(given.size()); ++from) {
      made = at.shuffled(made, given[from], [&](int lane) {
        const int place = source(k * width + lane);
        return place / width == from ? width + place % width : from == 1 ? place % width : lane;
      });
    }
    all.push_back(made);
  }
  return all;
}

}  // namespace

// An even number of components is taken as two sets, the even and the odd, in fewer shuffles.
parts wide_builder::interleave(const parts& components) {
  const int count = static_cast<int>(components.size());
  const int lanes = static_cast<int>(width);
  if (count % 2 != 0 || count == 2)
    return rearranged(*this, components, [&](int k) { return k % count * lanes + k / count; });
  std::array<parts, 2> sets;
  for (int k = 0; k < count; ++k) sets[k % 2].push_back(components[k]);
  parts all;
  const parts evens = interleave(sets[0]);
  for (auto [even, odd] : zip(evens, interleave(sets[1]))) all.append(interleave({even, odd}));
  return all;
}

parts wide_builder::deinterleave(const parts& chunks) {
  const int count = static_cast<int>(chunks.size());
  const int lanes = static_cast<int>(width);
  if (count % 2 != 0 || count == 2)
    return rearranged(*this, chunks, [&](int k) { return k % lanes * count + k / lanes; });
  std::array<parts, 2> sets;
  for (int k = 0; k < count; k += 2) {
    const parts pair = deinterleave({chunks[k], chunks[k + 1]});
    sets[0].push_back(pair[0]);
    sets[1].push_back(pair[1]);
  }
  parts all;
  const parts evens = deinterleave(sets[0]);
  for (auto [even, odd] : zip(evens, deinterleave(sets[1]))) all.append({even, odd});
  return all;
}

parts wide_builder::either(Value* likely, function_ref<parts()> then,
                           function_ref<parts()> otherwise) {
  if (const auto* sure = dyn_cast<ConstantInt>(likely)) return sure->isOne() ? then() : otherwise();
  const std::array arms{new_block(), new_block()};
  BasicBlock* after = new_block();
  CreateCondBr(pure(make_call(*this, getInt1Ty(), "__lp_likely", likely)), arms[0], arms[1]);
  parts all;
  for (BasicBlock* arm : arms) {
    SetInsertPoint(arm);
    const parts made = arm == arms[0] ? then() : otherwise();
    for (size_t k = 0; k < made.size(); ++k) {
      if (arm == arms[0]) all.push_back(PHINode::Create(made[k]->getType(), 2, "", after));
      cast<PHINode>(all[k])->addIncoming(made[k], GetInsertBlock());
    }
    CreateBr(after);
  }
  SetInsertPoint(after);
  return all;
}

}  // namespace lanepack::detail::transform
