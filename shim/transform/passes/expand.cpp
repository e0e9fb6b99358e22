#include "transform/passes/expand.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "device/declarations.hpp"
#include "transform/ir/calls.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

std::string mangled(const Type* type, bool is_signed) {
  if (const auto* vector = dyn_cast<FixedVectorType>(type))
    return "Dv" + std::to_string(vector->getNumElements()) + "_" +
           mangled(type->getScalarType(), is_signed);
  if (type->isFloatingPointTy()) return type->isHalfTy() ? "Dh" : type->isFloatTy() ? "f" : "d";
  return {(is_signed ? "csil" : "htjm")[Log2_32(type->getIntegerBitWidth() / 8)]};
}

bool is_of_the_language(const Type* type) {
  return is_contained(std::array{8U, 16U, 32U, 64U}, type->getScalarSizeInBits());
}

/// Its result has the type of its last argument, and so has what a pointer points to.
Value* call_built_in(IRBuilder<>& at, StringRef name, ArrayRef<Value*> arguments,
                     bool is_signed = false) {
  Type* type = arguments.back()->getType();
  std::string symbol = "_Z" + std::to_string(name.size()) + name.str();
  for (const Value* each : arguments) {
    if (!each->getType()->isPointerTy()) {
      symbol += mangled(each->getType(), is_signed);
    } else {
      symbol += "PU3AS" + std::to_string(each->getType()->getPointerAddressSpace()) + "V" +
                mangled(type, is_signed);
    }
  }
  return make_call(at, type, symbol, arguments);
}

Value* is_negative(IRBuilder<>& at, Value* number) {
  return at.CreateICmpSLT(number, Constant::getNullValue(number->getType()));
}

Value* magnitude(IRBuilder<>& at, Value* number) {
  return at.CreateSelect(is_negative(at, number), at.CreateNeg(number), number);
}

Value* product_overflows(IRBuilder<>& at, Value* a, Value* b, Value* product, bool is_signed) {
  const unsigned bits = a->getType()->getIntegerBitWidth();
  if (bits == 64) {
    return at.CreateICmpNE(call_built_in(at, "mul_hi", {a, b}, is_signed),
                           is_signed ? at.CreateAShr(product, 63) : at.getInt64(0));
  }
  // With 65 bits, each factor was a long or a ulong.
  Type* wide = at.getIntNTy(bits <= 32 ? 64 : 128);
  const auto size_of = [&](Value* factor) {
    return at.CreateZExt(is_signed ? magnitude(at, factor) : factor, wide);
  };
  Value* most =
      at.getInt(APInt::getLowBitsSet(wide->getIntegerBitWidth(), is_signed ? bits - 1 : bits));
  if (is_signed)
    most = at.CreateAdd(most, at.CreateZExt(is_negative(at, at.CreateXor(a, b)), wide));
  return at.CreateICmpUGT(at.CreateMul(size_of(a), size_of(b)), most);
}

/// For an instruction whose result is a value and a flag.
void replace_pair(Instruction& pair, Value* value, Value* flag) {
  for (User* user : make_early_inc_range(pair.users())) {
    auto* part = cast<ExtractValueInst>(user);
    part->replaceAllUsesWith(part->getIndices()[0] == 0 ? value : flag);
    part->eraseFromParent();
  }
  pair.eraseFromParent();
}

void expand_overflow(IRBuilder<>& at, WithOverflowInst& call) {
  Value* a = call.getLHS();
  Value* b = call.getRHS();
  const auto operation = call.getBinaryOp();
  if (operation == Instruction::Mul && a->getType()->getIntegerBitWidth() > 65) return;
  Value* result = at.CreateBinOp(operation, a, b);
  const bool adds = operation == Instruction::Add;
  replace_pair(call, result,
               operation == Instruction::Mul ? product_overflows(at, a, b, result, call.isSigned())
               : call.isSigned()             ? is_negative(at, at.CreateAnd(at.CreateXor(a, result),
                                                                            at.CreateXor(b, adds ? result : a)))
               : adds                        ? at.CreateICmpULT(result, a)
                                             : at.CreateICmpULT(a, b));
}

/// Reverses the order of the parts of `part_bits`.
Value* reversed(IRBuilder<>& at, Value* number, unsigned part_bits) {
  const unsigned bits = number->getType()->getScalarSizeInBits();
  for (unsigned step = part_bits; step < bits; step *= 2) {
    const APInt low = APInt::getSplat(bits, APInt::getLowBitsSet(2 * step, step));
    number = at.CreateOr(at.CreateShl(at.CreateAnd(number, low), step),
                         at.CreateAnd(at.CreateLShr(number, step), low));
  }
  return number;
}

/// OpenCL C's name for a function of floats that LLVM or the C library has. Empty for none.
StringRef math_name(StringRef name) {
  static const std::map<StringRef, StringRef> renamed{{"minnum", "fmin"},
                                                      {"maxnum", "fmax"},
                                                      {"nearbyint", "rint"},
                                                      {"roundeven", "rint"},
                                                      {"nearbyintf", "rint"}};
  if (name.consume_front("llvm.")) name = name.split('.').first;
  if (renamed.count(name) != 0) return renamed.at(name);
  if (built_in_named(name.str()) == built_in_kind::none) name.consume_back("f");
  return built_in_named(name.str()) == built_in_kind::computes ? name : "";
}

/// Null if it is to stay. `name` is without the prefix of an intrinsic, and without its types.
Value* expanded_operation(IRBuilder<>& at, StringRef name, ArrayRef<Value*> given) {
  const Type* type = given[0]->getType();
  if (name == "add") return at.CreateAdd(given[0], given[1]);
  if (name == "mul") return at.CreateMul(given[0], given[1]);
  if (name == "and") return at.CreateAnd(given[0], given[1]);
  if (name == "or") return at.CreateOr(given[0], given[1]);
  if (name == "xor") return at.CreateXor(given[0], given[1]);
  if (name == "abs") return magnitude(at, given[0]);
  if (!is_of_the_language(type)) return nullptr;
  if (name == "bswap" || name == "bitreverse")
    return reversed(at, given[0], name == "bswap" ? 8 : 1);
  if ((name == "fshl" || name == "fshr") && given[0] == given[1])
    return call_built_in(at, "rotate",
                         {given[0], name == "fshl" ? given[2] : at.CreateNeg(given[2])});
  if (name == "fmin" || name == "fmax") return call_built_in(at, name, given);
  const StringRef rest = name.drop_front();
  if (rest == "min" || rest == "max") return call_built_in(at, rest, given, name[0] == 's');
  if (rest == "add.sat" || rest == "sub.sat")
    return call_built_in(at, rest.take_front(3).str() + "_sat", given, name[0] == 's');
  return nullptr;
}

Value* expanded_call(IRBuilder<>& at, CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration() || call.arg_empty()) return nullptr;
  const SmallVector<Value*> given(call.args());
  Type* type = call.getType();
  if (type->isFPOrFPVectorTy() &&
      all_of(given, [&](Value* each) { return each->getType() == type; })) {
    const StringRef name = math_name(callee->getName());
    return name.empty() ? nullptr : call_built_in(at, name, given);
  }
  if (!callee->isIntrinsic() || callee->getIntrinsicID() == Intrinsic::not_intrinsic)
    return nullptr;
  StringRef name = Intrinsic::getBaseName(callee->getIntrinsicID()).drop_front(strlen("llvm."));
  if (name == "is.constant") return at.getFalse();
  if (name == "expect.with.probability") return given[0];
  if (!name.consume_front("vector.reduce.")) return expanded_operation(at, name, given);
  const auto* vector = dyn_cast<FixedVectorType>(given[0]->getType());
  Value* total = vector != nullptr ? at.CreateExtractElement(given[0], std::uint64_t{0}) : nullptr;
  for (unsigned k = 1; total != nullptr && k < vector->getNumElements(); ++k)
    total = expanded_operation(at, name, {total, at.CreateExtractElement(given[0], k)});
  return total;
}

/// OpenCL C has atomics of 32 and 64 bits.
Value* expanded_atomic(IRBuilder<>& at, Instruction& access) {
  const auto is_word = [](const Value* value) {
    return value->getType()->isIntegerTy(32) || value->getType()->isIntegerTy(64);
  };
  if (isa<FenceInst>(access)) {
    constexpr unsigned local_and_global = 3;
    return make_call(at, at.getVoidTy(), "__lp_fence", at.getInt32(local_and_global));
  }
  if (!is_word(isa<LoadInst>(access) ? &access : access.getOperand(isa<StoreInst>(access) ? 0 : 1)))
    return nullptr;
  if (isa<LoadInst>(access))
    return call_built_in(at, "atom_or",
                         {access.getOperand(0), Constant::getNullValue(access.getType())});
  if (isa<StoreInst>(access))
    return call_built_in(at, "atom_xchg", {access.getOperand(1), access.getOperand(0)});
  const SmallVector<Value*> given(access.operands());
  if (const auto* update = dyn_cast<AtomicRMWInst>(&access)) {
    StringRef name = AtomicRMWInst::getOperationName(update->getOperation());
    const bool is_signed = !name.consume_front("u");
    const std::string function = "atom_" + name.str();
    return built_in_named(function) == built_in_kind::none
               ? nullptr
               : call_built_in(at, function, given, is_signed);
  }
  Value* before = call_built_in(at, "atom_cmpxchg", given);
  replace_pair(access, before, at.CreateICmpEQ(before, given[1]));
  return nullptr;
}

}  // namespace

void expand_intrinsics(Function& function) {
  std::vector<Instruction*> found;
  for (Instruction& each : instructions(function)) {
    if (isa<CallInst>(each) || each.isAtomic() || each.getOpcode() == Instruction::FRem)
      found.push_back(&each);
  }
  for (Instruction* each : found) {
    IRBuilder<> at(each);
    if (auto* checked = dyn_cast<WithOverflowInst>(each)) {
      expand_overflow(at, *checked);
      continue;
    }
    Value* made = each->isAtomic() ? expanded_atomic(at, *each)
                  : isa<CallInst>(each)
                      ? expanded_call(at, *cast<CallInst>(each))
                      : call_built_in(at, "fmod", {each->getOperand(0), each->getOperand(1)});
    if (made == nullptr) continue;
    if (!each->use_empty()) each->replaceAllUsesWith(made);
    each->eraseFromParent();
  }
}

}  // namespace lanepack::detail::transform
