#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "transform/ir/calls.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

FunctionAnalysisManager& shared_analyses() {
  static auto* const made = [] {
    auto* all = new FunctionAnalysisManager;
    (new PassBuilder)->registerFunctionAnalyses(*all);
    return all;
  }();
  return *made;
}

template <class... Passes>
void run_llvm(Function& function, Passes... passes) {
  FunctionAnalysisManager& analyses = shared_analyses();
  (analyses.invalidate(function, passes.run(function, analyses)), ...);
  analyses.clear();
}

}  // namespace

void simplify(Function& function) {
  for (bool changed = true; changed;) {
    EliminateUnreachableBlocks(function);
#if LLVM_VERSION_MAJOR >= 16
    run_llvm(function, SROAPass(SROAOptions::PreserveCFG), InstSimplifyPass(), DCEPass());
#else
    run_llvm(function, SROAPass(), InstSimplifyPass(), DCEPass());
#endif
    changed = false;
    for (BasicBlock& block : function) changed |= ConstantFoldTerminator(&block, true);
  }
  // Only neighbours are merged, which keeps the order.
  for (BasicBlock& block : make_early_inc_range(drop_begin(function))) {
    if (block.getSinglePredecessor() == block.getPrevNode()) MergeBlockIntoPredecessor(&block);
  }
}

void fix_checks(Module& module, unsigned checks) {
  Value* level = IRBuilder<>(module.getContext()).getInt32(checks);
  for (Function& function : module) replace_calls(instructions(function), "__lp_checks", level);
}

void specialise(Function& kernel, unsigned width) {
  replace_calls(instructions(kernel), "__lp_width",
                IRBuilder<>(kernel.getContext()).getInt32(width));
  simplify(kernel);
}

void share_values(Function& function) { run_llvm(function, EarlyCSEPass()); }

void tidy(Function& function) {
  simplify(function);
  run_llvm(function, EarlyCSEPass(), ADCEPass());
}

}  // namespace lanepack::detail::transform
