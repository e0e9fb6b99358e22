#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

#include "transform/abi/limits.hpp"
#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"
#include "transform/passes/expand.hpp"
#include "transform/passes/helpers.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Folding often leaves a fraction of what was inlined, so the limits allow for that until it is
/// done.
constexpr std::uint64_t unfolded = 5;

std::uint64_t array_bytes(const AllocaInst& array) {
  const auto bits = array.getAllocationSizeInBits(array.getModule()->getDataLayout());
  return bits ? *bits / 8 : 0;
}

/// A private copy of a struct that is passed by value, made where `at` stands.
Value* copy_of(Value& original, const Argument& parameter, Instruction& at, AllocaInst*& copy) {
  Function& function = *at.getFunction();
  Type* type = parameter.getParamByValType();
  copy = IRBuilder<>(&function.front().front()).CreateAlloca(type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  return IRBuilder<>(&at).CreateMemCpy(
      copy, {}, &original, {}, function.getParent()->getDataLayout().getTypeAllocSize(type));
}

/// Its code is put down to the line that calls it.
bool is_ours(const Function& function) {
  const DISubprogram* known = function.getSubprogram();
  return known == nullptr || known->getFilename().contains("lanepack/backends/") ||
         known->getFilename().contains("lanepack/detail/") || known->getName().find("lp_") == 0;
}

/// A helper's large arrays, each with its one copy in a caller. Two calls of it never overlap.
using shared_arrays = DenseMap<const Value*, AllocaInst*>;

/// Returns the blocks that it adds.
SmallVector<BasicBlock*> inline_in_place(CallInst& call, const Function& callee,
                                         shared_arrays& arrays) {
  Function& caller = *call.getFunction();
  ValueToValueMapTy copies;
  for (const Argument& parameter : callee.args()) {
    Value* given = call.getArgOperand(parameter.getArgNo());
    AllocaInst* copy = nullptr;
    if (parameter.hasByValAttr()) copy_of(*given, parameter, call, copy);
    copies[&parameter] = copy != nullptr ? copy : given;
  }
  BasicBlock* before = call.getParent();
  BasicBlock* after = before->splitBasicBlock(&call);
  SmallVector<BasicBlock*> blocks;
  for (const BasicBlock& block : callee) {
    copies[&block] = blocks.emplace_back(CloneBasicBlock(&block, copies, "", &caller));
    blocks.back()->moveBefore(after);
  }
  remapInstructionsInBlocks(blocks, copies);
  for (const Instruction& each : callee.front()) {
    if (!isa<AllocaInst>(each) || array_bytes(cast<AllocaInst>(each)) < 1024) continue;
    auto* copy = cast<AllocaInst>(copies[&each]);
    if (const auto [first, is_new] = arrays.try_emplace(&each, copy); !is_new) {
      copy->replaceAllUsesWith(first->second);
      copy->eraseFromParent();
    }
  }
  before->getTerminator()->setSuccessor(0, blocks.front());

  PHINode* result = call.use_empty() ? nullptr : IRBuilder<>(&call).CreatePHI(call.getType(), 1);
  const bool ours = is_ours(callee);
  for (BasicBlock* block : blocks) {
    for (Instruction& each : make_early_inc_range(*block)) {
      if (ours) each.setDebugLoc(call.getDebugLoc());
      if (isa<AllocaInst>(each)) each.moveBefore(&caller.front().front());
    }
    if (auto* exit = dyn_cast<ReturnInst>(block->getTerminator())) {
      if (result != nullptr) result->addIncoming(exit->getReturnValue(), block);
      ReplaceInstWithInst(exit, BranchInst::Create(after));
    }
  }
  if (result != nullptr) call.replaceAllUsesWith(result);
  call.eraseFromParent();
  return blocks;
}

/// to_global and its kin, where it is plain what the pointer points to.
void resolve_address_spaces(Function& function) {
  for (Instruction& each : make_early_inc_range(instructions(function))) {
    if (!calls(each, "__to_")) continue;
    SmallVector<const Value*> objects;
    getUnderlyingObjects(each.getOperand(0), objects, nullptr, 0);
    const unsigned space = objects.front()->getType()->getPointerAddressSpace();
    if (space == any_space || any_of(objects, [&](const Value* object) {
          return object->getType()->getPointerAddressSpace() != space;
        })) {
      throw refusal(place_of(each), unsupported("asking where a generic pointer points, unless "
                                                "the answer is the same in every run"));
    }
    each.replaceAllUsesWith(
        space == each.getType()->getPointerAddressSpace()
            ? IRBuilder<>(&each).CreateAddrSpaceCast(each.getOperand(0), each.getType())
            : Constant::getNullValue(each.getType()));
    each.eraseFromParent();
  }
}

/// Inlines the calls that `is_wanted` takes, and those that they bring. Returns the other helpers.
template <class Test>
std::set<const Function*> inline_calls(Function& function, const Test& is_wanted) {
  std::set<const Function*> left;
  std::vector<CallInst*> waiting;  // From the last on, each split moves only a few instructions.
  const auto note = [&](BasicBlock& block) {
    for (Instruction& each : block) {
      const Function* callee = helper_called_by(each);
      if (callee == nullptr) continue;
      is_wanted(*callee) ? waiting.push_back(cast<CallInst>(&each)) : void(left.insert(callee));
    }
  };
  for_each(function, note);
  if (waiting.empty()) return left;
  for (shared_arrays arrays; !waiting.empty();) {
    CallInst* call = waiting.back();
    waiting.pop_back();
    for (BasicBlock* block : inline_in_place(*call, *helper_called_by(*call), arrays)) note(*block);
  }
  simplify(function);
  return left;
}

[[noreturn]] void refuse_size(const Function& function, const char* whole, std::uint64_t most) {
  throw refusal(place_of(function),
                formatv("with its helpers inlined, this {0} has over {1:N} instructions, which is "
                        "the most that lanepack's transform takes",
                        whole, most));
}

class flattener {
 public:
  /// Takes in the built-ins and the small helpers that are flat already. Their constant arguments
  /// then fold once, however often this function is inlined in turn.
  void prepare(Function& function) {
    simplify(function);
    expand_intrinsics(function);
    const auto is_small = [&](const Function& callee) {
      const auto known = flat_sizes_.find(&callee);
      return known != flat_sizes_.end() && known->second <= (is_ours(callee) ? 10'000 : 50);
    };
    std::uint64_t size = 0;
    for (const Instruction& each : instructions(function)) {
      const Function* callee = helper_called_by(each);
      size += callee != nullptr && is_small(*callee) ? flat_sizes_[callee] : 1;
    }
    if (size <= most_kernel_instructions) {
      spend(function, size);
      if (inline_calls(function, is_small).empty())
        flat_sizes_[&function] = function.getInstructionCount();
    }
    plan_.add(function);
  }

  /// Returns the helpers that stay apart from it.
  std::set<const Function*> finish(Function& root) {
    if (plan_.size_of(root) > unfolded * most_kernel_instructions)
      refuse_size(root, "function", most_kernel_instructions);
    spend(root, plan_.size_of(root));
    auto apart =
        inline_calls(root, [&](const Function& each) { return !plan_.stays_apart(each, root); });
    if (root.getInstructionCount() > most_kernel_instructions)
      refuse_size(root, "function", most_kernel_instructions);
    if ((total_ += root.getInstructionCount()) > most_program_instructions)
      refuse_size(root, "program", most_program_instructions);
    return apart;
  }

 private:
  void spend(const Function& function, std::uint64_t instructions) {
    if ((spent_ += instructions) > unfolded * most_program_instructions)
      refuse_size(function, "program", most_program_instructions);
  }

  helper_plan plan_;
  DenseMap<const Function*, std::uint64_t> flat_sizes_;
  std::uint64_t spent_ = 0;
  std::uint64_t total_ = 0;
};

/// Each work-item, and each call, may change its own copy of a struct.
void copy_structs(Function& function) {
  for (Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) continue;
    AllocaInst* copy = nullptr;
    const Value* copying = copy_of(parameter, parameter, function.front().front(), copy);
    parameter.replaceUsesWithIf(copy, [&](const Use& use) { return use.getUser() != copying; });
  }
}

void require_room(const Function& kernel) {
  std::uint64_t bytes = 0;
  for (const Instruction& each : instructions(kernel)) {
    if (const auto* array = dyn_cast<AllocaInst>(&each))
      bytes = SaturatingAdd(bytes, array_bytes(*array));
  }
  if (bytes <= most_private_bytes) return;
  throw refusal(place_of(kernel),
                formatv("a work-item of this kernel has {0:N} bytes of private arrays, and "
                        "lanepack's transform takes {1:N} at most",
                        bytes, most_private_bytes));
}

/// Leaves it as the printer takes it, after the helpers that were set apart before.
void set_apart(Function& helper) {
  for (Instruction& each : instructions(helper)) {
    if (auto* array = dyn_cast<AllocaInst>(&each))
      array->setAllocatedType(
          ArrayType::get(Type::getInt8Ty(each.getContext()), array_bytes(*array)));
  }
  // Such an argument may be an image, which would need its type.
  for (User* user : helper.users()) {
    for (const Argument& parameter : helper.args()) {
      if (isa<CallInst>(user) && parameter.use_empty())
        user->setOperand(parameter.getArgNo(), Constant::getNullValue(parameter.getType()));
    }
  }
  Module& module = *helper.getParent();
  helper.removeFromParent();
  module.getFunctionList().push_back(&helper);
}

}  // namespace

std::vector<Function*> flatten(Module& module) {
  std::vector<Function*> kernels;
  for (Function& function : module) {
    if (function.getCallingConv() == CallingConv::SPIR_KERNEL && !function.isDeclaration())
      kernels.push_back(&function);
  }
  const std::vector<Function*> all = callees_first(kernels);
  flattener work;
  for (Function* function : all) work.prepare(*function);
  // Callers come first, so that what is inlined has the size that was planned for.
  std::set<const Function*> roots(kernels.begin(), kernels.end());
  for (Function* function : reverse(all)) {
    if (roots.count(function) != 0) roots.merge(work.finish(*function));
  }
  for (Function& function : module) {
    function.setComdat(nullptr);
    if (roots.count(&function) == 0) function.deleteBody();
  }
  size_t helpers = 0;
  for (Function* function : all) {
    if (roots.count(function) == 0) continue;
    resolve_address_spaces(*function);
    copy_structs(*function);
    function->setMetadata(origin_metadata, function->getSubprogram());
    function->setSubprogram(nullptr);
    require_room(*function);
    if (function->getCallingConv() == CallingConv::SPIR_KERNEL) continue;
    set_apart(*function);
    function->setName("__lp_helper_" + Twine(helpers++));
  }
  return kernels;
}

}  // namespace lanepack::detail::transform
