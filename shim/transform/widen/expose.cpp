#include "transform/ir/library.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Three items are reached one by one, since a vector of three has a fourth.
Value* loaded_items(IRBuilder<>& at, Type* type, Value* start, Align alignment) {
  if (components_of(type) != 3) return at.CreateAlignedLoad(type, start, alignment);
  Value* all = UndefValue::get(type);
  Type* item = type->getScalarType();
  for (unsigned k = 0; k < 3; ++k) {
    Value* one = at.CreateAlignedLoad(item, at.CreateConstGEP1_64(item, start, k), alignment);
    all = at.CreateInsertElement(all, one, k);
  }
  return all;
}

void store_items(IRBuilder<>& at, Value* all, Value* start, Align alignment) {
  if (components_of(all->getType()) != 3) return void(at.CreateAlignedStore(all, start, alignment));
  for (unsigned k = 0; k < 3; ++k) {
    Value* one = at.CreateExtractElement(all, k);
    at.CreateAlignedStore(one, at.CreateConstGEP1_64(one->getType(), start, k), alignment);
  }
}

/// `words` are those of the name: load or store, a, _half, the length and the rounding.
Value* exposed_access(IRBuilder<>& at, CallInst& call, ArrayRef<StringRef> words) {
  const bool stores = words[1] == "store";
  Value* given = stores ? call.getOperand(0) : &call;
  Type* held =
      words[3].empty() ? given->getType() : given->getType()->getWithNewType(at.getHalfTy());
  const unsigned count = words[2].empty() ? components_of(held) : PowerOf2Ceil(components_of(held));
  Value* start = at.CreateGEP(ArrayType::get(held->getScalarType(), count),
                              call.getOperand(stores ? 2 : 1), call.getOperand(stores ? 1 : 0));
  const Align alignment(held->getScalarSizeInBits() / 8);
  if (!stores) return at.CreateFPExt(loaded_items(at, held, start, alignment), given->getType());
  if (!words[5].empty()) {
    const std::string name = ("convert_half" + words[4] + words[5]).str();
    given = pure(make_call(at, held, overload_name(name, parameters_of(call).front()), given));
  }
  store_items(at, at.CreateFPTrunc(given, held), start, alignment);
  return nullptr;
}

Value* exposed_vote(IRBuilder<>& at, CallInst& call) {
  Value* given = call.getArgOperand(0);
  SmallVector<Value*> each;
  for (unsigned k = 0; k < components_of(given->getType()); ++k)
    each.push_back(given->getType()->isVectorTy() ? at.CreateExtractElement(given, k) : given);
  Value* bits = calls(call, "any") ? at.CreateOr(each) : at.CreateAnd(each);
  return at.CreateZExt(at.CreateICmpSLT(bits, Constant::getNullValue(bits->getType())),
                       call.getType());
}

Value* exposed_shuffle(IRBuilder<>& at, CallInst& call) {
  const unsigned length = components_of(call.getArgOperand(0)->getType());
  Value* all = UndefValue::get(call.getType());
  for (unsigned k = 0; k < components_of(call.getType()); ++k) {
    Value* source = at.CreateExtractElement(call.getArgOperand(call.arg_size() - 1), k);
    const auto from = [&](unsigned vector) {
      return at.CreateExtractElement(call.getArgOperand(vector), at.CreateAnd(source, length - 1));
    };
    Value* item = from(0);
    if (call.arg_size() == 3)
      item = at.CreateSelect(at.CreateIsNull(at.CreateAnd(source, length)), item, from(1));
    all = at.CreateInsertElement(all, item, k);
  }
  return all;
}

}  // namespace

void expose_library(Function& kernel) {
  static const Regex access("^v(load|store)(a?)(_half)?([0-9]*)(_rt.)?$");
  for (Instruction& each : make_early_inc_range(instructions(kernel))) {
    auto* call = dyn_cast<CallInst>(&each);
    const StringRef name = callee_of(each);
    if (call == nullptr || name == call->getCalledOperand()->getName()) continue;
    IRBuilder<> at(call);
    Value* made = nullptr;
    if (SmallVector<StringRef> words; access.match(name, &words)) {
      made = exposed_access(at, *call, words);
    } else if (name == "any" || name == "all") {
      made = exposed_vote(at, *call);
    } else if (name == "shuffle" || name == "shuffle2") {
      made = exposed_shuffle(at, *call);
    } else {
      continue;
    }
    if (made != nullptr) call->replaceAllUsesWith(made);
    call->eraseFromParent();
  }
}

}  // namespace lanepack::detail::transform
