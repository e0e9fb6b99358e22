// Instructions that neither reach memory nor call.
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// No CPU divides vectors of integers, but a quotient of doubles is exact for 32 bits.
Value* divided(wide_builder& at, const Instruction& division, Value* a, Value* b) {
  const auto code = static_cast<Instruction::BinaryOps>(division.getOpcode());
  Type* type = a->getType();
  if (isa<Constant>(division.getOperand(1))) return at.CreateBinOp(code, a, b);
  const bool is_signed = code == Instruction::SDiv || code == Instruction::SRem;
  // No lane may trap, and an idle one may hold anything.
  Value* traps = at.CreateIsNull(b);
  if (is_signed) {
    Value* least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    Value* is_least = at.CreateICmpEQ(a, least);
    traps = at.CreateOr(
        traps, at.CreateAnd(is_least, at.CreateICmpEQ(b, Constant::getAllOnesValue(type))));
  }
  b = at.CreateSelect(traps, ConstantInt::get(type, 1), b);
  if (type->getScalarSizeInBits() > 32) return at.CreateBinOp(code, a, b);
  Type* doubles = at.vector_type(at.getDoubleTy());
  const auto to_double = is_signed ? Instruction::SIToFP : Instruction::UIToFP;
  Value* exact =
      at.CreateFDiv(at.CreateCast(to_double, a, doubles), at.CreateCast(to_double, b, doubles));
  Value* quotient =
      at.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI, exact, type);
  const bool keeps_rest = code == Instruction::SRem || code == Instruction::URem;
  return keeps_rest ? at.CreateSub(a, at.CreateMul(quotient, b)) : quotient;
}

Value* addresses(wide_builder& at, GetElementPtrInst& address) {
  Value* all = at.vector(address.getPointerOperand());
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
    Value* offsets = nullptr;
    if (StructType* record = step.getStructTypeOrNull()) {
      const unsigned field = cast<ConstantInt>(step.getOperand())->getZExtValue();
      offsets = at.splat(at.getInt64(at.sizes.getStructLayout(record)->getElementOffset(field)));
    } else {
      offsets =
          at.CreateMul(at.CreateSExtOrTrunc(at.vector(step.getOperand()), all->getType()),
                       at.splat(at.getInt64(at.sizes.getTypeAllocSize(step.getIndexedType()))));
    }
    all = at.CreateAdd(all, offsets);
  }
  return all;
}

/// `chosen` in the lanes whose `index` is `k`.
Value* if_element(wide_builder& at, Value* index, unsigned k, Value* chosen, Value* otherwise) {
  if (const auto* number = dyn_cast<ConstantInt>(index))
    return number->equalsInt(k) ? chosen : otherwise;
  Value* indices = at.vector(index);
  return at.CreateSelect(at.CreateICmpEQ(indices, ConstantInt::get(indices->getType(), k)), chosen,
                         otherwise);
}

parts moved_components(wide_builder& at, Instruction& original) {
  parts all = at.operand(original, original.getOperand(0));
  if (isa<ExtractElementInst>(original)) {
    for (unsigned k = 1; k < all.size(); ++k)
      all[0] = if_element(at, original.getOperand(1), k, all[k], all[0]);
    return {all[0]};
  }
  const parts others = at.operand(original, original.getOperand(1));
  if (isa<InsertElementInst>(original)) {
    for (unsigned k = 0; k < all.size(); ++k)
      all[k] = if_element(at, original.getOperand(2), k, others[0], all[k]);
    return all;
  }
  const ArrayRef<int> sources = cast<ShuffleVectorInst>(original).getShuffleMask();
  if (at.unsplit.contains(&original)) {
    const int count = static_cast<int>(all.size());
    for (auto [chunk, other] : zip(all, others)) {
      chunk = at.shuffled(chunk, other, [&](int place) {
        const int source = std::max(sources[place % count], 0);
        return source / count * at.width + place / count * count + source % count;
      });
    }
    return all;
  }
  all.append(others);
  parts chosen;
  for (const int source : sources) chosen.push_back(all[std::max(source, 0)]);
  return chosen;
}

Value* on_vectors(wide_builder& at, Instruction& original, ArrayRef<Value*> given) {
  Type* type = at.vector_type(original.getType());
  if (original.isIntDivRem()) return divided(at, original, given[0], given[1]);
  if (original.isBinaryOp() || original.isUnaryOp())
    return at.CreateNAryOp(original.getOpcode(), given);
  if (const auto* test = dyn_cast<CmpInst>(&original))
    return at.CreateCmp(test->getPredicate(), given[0], given[1]);
  if (isa<PtrToIntInst, IntToPtrInst, AddrSpaceCastInst>(original))
    return at.CreateZExtOrTrunc(given[0], type);
  if (const auto* cast = dyn_cast<CastInst>(&original))
    return at.CreateCast(cast->getOpcode(), given[0], type);
  if (!isa<SelectInst>(original))
    throw unsupported(std::string("the instruction '") + original.getOpcodeName() + "'");
  Value* condition = original.getOperand(0);
  const bool is_shared = at.known.is_uniform(condition) && !condition->getType()->isVectorTy();
  return at.CreateSelect(is_shared ? at.base(condition) : given[0], given[1], given[2]);
}

parts widen_operation(wide_builder& at, Instruction& original) {
  if (auto* address = dyn_cast<GetElementPtrInst>(&original)) return {addresses(at, *address)};
  if (isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(original))
    return moved_components(at, original);
  if (isa<BitCastInst>(original))
    return at.recast(at.operand(original, original.getOperand(0)), original.getType());
  std::vector<parts> operands;
  for (Value* each : original.operands()) operands.push_back(at.operand(original, each));
  parts all;
  for (unsigned k = 0; k < components_of(original.getType()); ++k) {
    parts given;
    for (const parts& each : operands) given.push_back(each[k % each.size()]);
    all.push_back(on_vectors(at, original, given));
  }
  return all;
}

}  // namespace

void widen_instruction(wide_builder& at, Instruction& original) try {
  at.SetCurrentDebugLocation(original.getDebugLoc());
  const shape own = at.known.of(&original);
  auto* call = dyn_cast<CallInst>(&original);
  if (is_keepsake(original)) {
    const bool blends = !at.has_all_lanes() && at.known.is_scattered(original);
    at.bring(original, original.getOperand(0), blends ? at.mask : nullptr);
  } else if (calls(original, "__lp_lane")) {
    at.set(original, at.getInt32(0));
  } else if (is_site(original)) {
    at.set(original, nullptr, widen_site(at, *call));
  } else if (own.term == nullptr) {
    at.set(original, at.on_bases(original));
  } else if (call != nullptr) {
    at.set(original, nullptr, widen_call(at, *call));
  } else if (isa<LoadInst, StoreInst>(original)) {
    at.set(original, nullptr, widen_access(at, original));
  } else {
    Value* base = own.term != &original ? at.on_bases(original) : nullptr;
    at.set(original, base, widen_operation(at, original));
  }
} catch (const unsupported& what) {
  throw refusal(place_of(original), what);
}

}  // namespace lanepack::detail::transform
