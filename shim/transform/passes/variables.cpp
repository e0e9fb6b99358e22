#include "transform/ir/memory.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

struct variable_placer {
  variable_buffer& shared;
  layout locals;
  std::map<const GlobalVariable*, std::uint64_t> local_offsets;

  /// A constant stays as it is.
  Value* address(IRBuilder<>& at, GlobalVariable& variable) {
    const Align alignment = variable.getAlign().valueOrOne();
    if (variable.getAddressSpace() == local_space) {
      const auto [known, is_new] = local_offsets.try_emplace(&variable);
      const DataLayout& sizes = variable.getParent()->getDataLayout();
      if (is_new)
        known->second = locals.add(sizes.getTypeAllocSize(variable.getValueType()), alignment);
      return byte_at(at, make_call(at, variable.getType(), "__lp_locals"), known->second);
    }
    if (variable.getAddressSpace() != global_space || variable.isConstant()) return &variable;
    const auto [known, is_new] =
        shared.offsets.try_emplace(&variable, alignTo(shared.contents.size(), alignment));
    if (is_new) {
      shared.contents.resize(known->second);
      shared.contents += bytes_of(variable);
    }
    return byte_at(at, make_call(at, variable.getType(), "__lp_variables"), known->second);
  }

  /// A constant that holds a variable's address is one no more, and becomes instructions.
  Value* placed(IRBuilder<>& at, Value* value) {
    if (auto* variable = dyn_cast<GlobalVariable>(value)) return address(at, *variable);
    if (!isa<ConstantExpr, ConstantVector>(value)) return value;
    SmallVector<Value*> parts;
    for (Value* part : cast<Constant>(value)->operands()) parts.push_back(placed(at, part));
    if (all_of(parts, [](const Value* part) { return isa<Constant>(part); })) return value;
    if (auto* expression = dyn_cast<ConstantExpr>(value)) {
      Instruction* made = at.Insert(expression->getAsInstruction());
      for (unsigned k = 0; k < parts.size(); ++k) made->setOperand(k, parts[k]);
      return made;
    }
    Value* vector = UndefValue::get(value->getType());
    for (size_t k = 0; k < parts.size(); ++k) vector = at.CreateInsertElement(vector, parts[k], k);
    return vector;
  }
};

}  // namespace

std::uint64_t place_variables(Function& kernel, variable_buffer& shared) {
  variable_placer placer{shared};
  for (Instruction& each : instructions(kernel)) {
    auto* phi = dyn_cast<PHINode>(&each);
    for (Use& use : each.operands()) {
      if (!isa<Constant>(use)) continue;
      IRBuilder<> at(phi != nullptr ? phi->getIncomingBlock(use)->getTerminator() : &each);
      try {
        Value* value = placer.placed(at, use);
        if (phi != nullptr && value != use)
          phi->setIncomingValueForBlock(at.GetInsertBlock(), value);
        use.set(value);
      } catch (const unsupported& what) {
        throw refusal(place_of(*at.GetInsertPoint()), what);
      }
    }
  }
  return placer.locals.bytes;
}

}  // namespace lanepack::detail::transform
