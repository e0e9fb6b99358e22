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

}  // namespace

void expose_accesses(Function& kernel) {
  static const Regex pattern("^v(load|store)(a?)(_half)?([0-9]*)(_rt.)?$");
  for (Instruction& each : make_early_inc_range(instructions(kernel))) {
    SmallVector<StringRef> words;
    if (!calls(each, "v") || !pattern.match(callee_of(each), &words) ||
        callee_of(each) == cast<CallInst>(each).getCalledOperand()->getName())
      continue;
    IRBuilder<> at(&each);
    const bool stores = words[1] == "store";
    Value* given = stores ? each.getOperand(0) : &each;
    Type* held =
        words[3].empty() ? given->getType() : given->getType()->getWithNewType(at.getHalfTy());
    const unsigned count =
        words[2].empty() ? components_of(held) : PowerOf2Ceil(components_of(held));
    Value* start = at.CreateGEP(ArrayType::get(held->getScalarType(), count),
                                each.getOperand(stores ? 2 : 1), each.getOperand(stores ? 1 : 0));
    const Align alignment(held->getScalarSizeInBits() / 8);
    if (!stores) {
      each.replaceAllUsesWith(
          at.CreateFPExt(loaded_items(at, held, start, alignment), given->getType()));
    } else if (words[5].empty()) {
      store_items(at, at.CreateFPTrunc(given, held), start, alignment);
    } else {
      const std::string name = overload_name(("convert_half" + words[4] + words[5]).str(),
                                             parameters_of(cast<CallInst>(each)).front());
      store_items(at, pure(make_call(at, held, name, given)), start, alignment);
    }
    each.eraseFromParent();
  }
}

}  // namespace lanepack::detail::transform
