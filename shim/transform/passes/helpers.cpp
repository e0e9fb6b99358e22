#include "transform/passes/helpers.hpp"

#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Up to this size, a function has all its helpers inlined.
constexpr std::uint64_t comfortable_instructions = 10'000;
/// A helper that stays apart keeps its arrays on a thread's stack.
constexpr std::uint64_t most_apart_array_bytes = 4096;

bool names_a_variable(const Value& value) {
  if (const auto* variable = dyn_cast<GlobalVariable>(&value)) return !variable->isConstant();
  return isa<ConstantExpr, ConstantVector>(value) &&
         any_of(cast<Constant>(value).operands(),
                [](const Value* part) { return names_a_variable(*part); });
}

/// Whether a later pass must see it, or it may meet another lane.
bool needs_the_kernel(const Instruction& instruction) {
  if (const auto* array = dyn_cast<AllocaInst>(&instruction))
    return !array->isStaticAlloca() || array_bytes(*array) > most_apart_array_bytes;
  const auto is_shared = [](const Value* used) {
    return names_a_variable(*used) || (used->getType()->isPointerTy() &&
                                       used->getType()->getPointerAddressSpace() == local_space);
  };
  const bool is_built_in = helper_called_by(instruction) == nullptr;
  return instruction.isVolatile() || any_of(instruction.operands(), is_shared) ||
         (is_built_in && (calls(instruction, "__") || calls(instruction, "atom") ||
                          callee_of(instruction).contains("_image")));
}

}  // namespace

std::uint64_t array_bytes(const AllocaInst& array) {
  const auto bits = array.getAllocationSizeInBits(array.getModule()->getDataLayout());
  return bits ? *bits / 8 : 0;
}

Function* helper_called_by(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  auto* callee = call != nullptr
                     ? dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases())
                     : nullptr;
  return callee != nullptr && !callee->isDeclaration() ? callee : nullptr;
}

std::vector<Function*> callees_first(ArrayRef<Function*> kernels) {
  std::vector<Function*> all;
  DenseMap<const Function*, bool> is_done;
  std::vector<std::pair<Function*, inst_iterator>> open;  // A chain of calls may be very long.
  const auto enter = [&](Function* function) {
    if (is_done.try_emplace(function, false).second)
      open.emplace_back(function, inst_begin(function));
  };
  for (Function* kernel : kernels) {
    for (enter(kernel); !open.empty();) {
      auto& [function, next] = open.back();
      if (next == inst_end(function)) {
        is_done[all.emplace_back(function)] = true;
        open.pop_back();
        continue;
      }
      const auto* call = dyn_cast<CallBase>(&*next++);
      if (call == nullptr) continue;
      if (!isa<GlobalValue>(call->getCalledOperand()))
        throw refusal(place_of(*call), unsupported("assembly, blocks or pointers to functions"));
      Function* callee = helper_called_by(*call);
      if (callee == nullptr) continue;
      const auto refuse = [&](const char* reason) {
        throw refusal(place_of(*call), reason + (" '" + callee_of(*call).str()) + "'");
      };
      if (callee->getFunctionType() != call->getFunctionType())
        refuse("this call does not match the definition of");
      if (is_done.count(callee) != 0 && !is_done[callee])
        refuse("OpenCL C has no recursion, as in");
      enter(callee);
    }
  }
  return all;
}

size_t helper_plan::facts::level() const {
  size_t first = 0;
  // Helpers are kept apart only as far as that is of much use.
  while (sizes[first] > comfortable_instructions && sizes[first] / 2 > sizes.back()) ++first;
  return first;
}

void helper_plan::add(const Function& function) {
  facts own{function.getCallingConv() != CallingConv::SPIR_KERNEL && !function.isVarArg()};
  for (const Instruction& each : instructions(function)) {
    const auto callee = known_.find(helper_called_by(each));
    const bool is_call = callee != known_.end();
    own.may_stay_apart &= !needs_the_kernel(each) && (!is_call || callee->second.may_stay_apart);
    for (size_t level = 0; level < thresholds.size(); ++level) {
      const bool is_inlined = is_call && !callee->second.is_apart(level);
      if (is_call)
        own.depths[level] =
            std::max(own.depths[level], callee->second.depths[level] + (is_inlined ? 0 : 1));
      own.sizes[level] = SaturatingAdd<std::uint64_t>(own.sizes[level],
                                                      is_inlined ? callee->second.sizes[level] : 1);
    }
  }
  known_[&function] = own;
}

std::uint64_t helper_plan::size_of(const Function& root) const {
  const facts own = known_.lookup(&root);
  return own.sizes[own.level()];
}

bool helper_plan::stays_apart(const Function& helper, const Function& root) const {
  return known_.lookup(&helper).is_apart(known_.lookup(&root).level());
}

}  // namespace lanepack::detail::transform
