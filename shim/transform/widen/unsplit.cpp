#include "transform/widen/unsplit.hpp"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/Analysis/VectorUtils.h>

#include "transform/widen/builder.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

Type* moved_type(const Instruction& each) {
  return isa<StoreInst>(each) ? each.getOperand(0)->getType() : each.getType();
}

bool may_stay_unsplit(const shapes& known, const Instruction& each) {
  Type* type = moved_type(each);
  const unsigned count = components_of(type);
  if (!known.is_varying(&each) || count == 1 || count > known.width || !isPowerOf2_32(count))
    return false;
  if (const Value* pointer = getLoadStorePointerOperand(&each)) {
    const unsigned bits = type->getScalarSizeInBits();
    return !each.isAtomic() && bits >= 8 && bits <= 64 && isPowerOf2_32(bits) &&
           known.of(pointer).likely == count * bits / 8;
  }
  if (const auto* call = dyn_cast<CallInst>(&each)) return is_elementwise(*call);
  if (isa<CastInst, ShuffleVectorInst>(each))
    return components_of(each.getOperand(0)->getType()) == count && !getSplatValue(&each);
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, PHINode, FreezeInst>(each);
}

/// `scalar` in each of `count` components, made without leaving vectors of that length; or null.
Value* repeated(IRBuilder<>& at, Value* scalar, unsigned count, unsigned depth = 0) {
  if (auto* fixed = dyn_cast<Constant>(scalar)) return at.CreateVectorSplat(count, fixed);
  auto* made = dyn_cast<Instruction>(scalar);
  if (made == nullptr || depth > 4 || made->getParent() != at.GetInsertBlock()) return nullptr;
  if (isa<ExtractElementInst>(made)) {
    const auto* index = dyn_cast<ConstantInt>(made->getOperand(1));
    if (index == nullptr || index->uge(count) ||
        components_of(made->getOperand(0)->getType()) != count)
      return nullptr;
    return at.CreateShuffleVector(made->getOperand(0),
                                  SmallVector<int>(count, static_cast<int>(index->getZExtValue())));
  }
  if (!isa<BinaryOperator, CastInst>(made) || made->getOperand(0)->getType()->isVectorTy())
    return nullptr;
  SmallVector<Value*, 2> given;
  for (Value* each : made->operands()) given.push_back(repeated(at, each, count, depth + 1));
  if (is_contained(given, nullptr)) return nullptr;
  if (const auto* cast = dyn_cast<CastInst>(made))
    return at.CreateCast(cast->getOpcode(), given[0], FixedVectorType::get(made->getType(), count));
  return at.CreateNAryOp(made->getOpcode(), given);
}

}  // namespace

void repeat_components(Function& kernel) {
  for (Instruction& each : instructions(kernel)) {
    Value* scalar = isa<ShuffleVectorInst>(each) ? getSplatValue(&each) : nullptr;
    IRBuilder<> at(&each);
    if (Value* made = scalar ? repeated(at, scalar, components_of(each.getType())) : nullptr)
      each.replaceAllUsesWith(made);
  }
}

DenseSet<const Value*> find_unsplit(const shapes& known) {
  // Instructions that pass values to each other are all split or all unsplit.
  SetVector<const Value*> members;
  for (const BasicBlock* block : known.nest.blocks) {
    for (const Instruction& each : *block) {
      if (may_stay_unsplit(known, each)) members.insert(&each);
    }
  }
  EquivalenceClasses<const Value*> groups;
  for (const Value* each : members) {
    groups.insert(each);
    for (const Value* given : cast<User>(each)->operands()) {
      if (members.contains(given)) groups.unionSets(each, given);
    }
  }

  const auto weight = [&](const Value* each) {
    return known.nest.likely_runs(known.nest.place(*cast<Instruction>(each)));
  };
  DenseMap<const Value*, double> saved;
  for (const Value* each : members) {
    double& total = saved[groups.getLeaderValue(each)];
    if (isa<LoadInst, StoreInst>(each)) total += weight(each);
    for (const Value* given : cast<User>(each)->operands()) {
      if (members.contains(given) || known.is_uniform(given) || given->getType()->isPointerTy())
        continue;
      const bool is_one_number = !given->getType()->isVectorTy() || getSplatValue(given);
      total -= weight(each) * (is_one_number ? 0.5 : 1);
    }
    double splitting = 0;
    for (const Value* user : each->users()) {
      if (!members.contains(user)) splitting = std::max(splitting, weight(user));
    }
    total -= splitting;
  }
  DenseSet<const Value*> chosen;
  for (const Value* each : members) {
    if (saved[groups.getLeaderValue(each)] > 0) chosen.insert(each);
  }
  return chosen;
}

}  // namespace lanepack::detail::transform
