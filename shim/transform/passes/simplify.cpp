#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/DCE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "transform/ir/calls.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

void simplify(Function& function) {
  static auto& analyses = *[] {
    auto* made = new FunctionAnalysisManager;
    (new PassBuilder)->registerFunctionAnalyses(*made);
    return made;
  }();
  const auto run = [&](auto pass) { analyses.invalidate(function, pass.run(function, analyses)); };
  for (bool changed = true; changed;) {
    EliminateUnreachableBlocks(function);
#if LLVM_VERSION_MAJOR >= 16
    run(SROAPass(SROAOptions::PreserveCFG));
#else
    run(SROAPass());
#endif
    run(InstSimplifyPass());
    run(DCEPass());
    analyses.clear();
    changed = false;
    for (BasicBlock& block : function) changed |= ConstantFoldTerminator(&block, true);
  }
  // Only neighbours are merged, which keeps the order.
  for (BasicBlock& block : make_early_inc_range(drop_begin(function))) {
    if (block.getSinglePredecessor() == block.getPrevNode()) MergeBlockIntoPredecessor(&block);
  }
}

void specialise(Function& kernel, unsigned width, unsigned checks) {
  IRBuilder<> constants(kernel.getContext());
  replace_calls(instructions(kernel), "__lp_width", constants.getInt32(width));
  replace_calls(instructions(kernel), "__lp_checks", constants.getInt32(checks));
  simplify(kernel);
}

}  // namespace lanepack::detail::transform
