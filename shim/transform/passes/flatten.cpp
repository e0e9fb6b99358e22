#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

#include "transform/abi/limits.hpp"
#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"
#include "transform/passes/expand.hpp"
#include "transform/passes/helpers.hpp"
#include "transform/passes/inlining.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Folding often leaves a fraction of what was inlined, so the limits allow for that until it is
/// done.
constexpr std::uint64_t unfolded = 5;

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

void require_room(const Function& kernel) {
  std::uint64_t bytes = 0;
  for (const Instruction& each : instructions(kernel)) {
    if (const auto* array = dyn_cast<AllocaInst>(&each))
      bytes = SaturatingAdd(bytes, array_bytes(*array));
  }
  if (bytes <= most_private_bytes) return;
  throw too_large(place_of(kernel),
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
