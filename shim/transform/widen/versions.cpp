#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "transform/ir/library.hpp"
#include "transform/ir/loops.hpp"
#include "transform/ir/parts.hpp"
#include "transform/passes/passes.hpp"
#include "transform/runtime/constants.h"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

bool may_wait(Function& kernel) {
  for (auto blocks = scc_begin(&kernel); !blocks.isAtEnd(); ++blocks) {
    for (const BasicBlock* block : *blocks) {
      if (any_of(*block, watches_memory) && blocks.hasCycle()) return true;
    }
  }
  return false;
}

/// If it cannot tell where subgroups end, each row of a work-group may start one.
bool sees_subgroups(Function& kernel) {
  return any_of(instructions(kernel), [](const Instruction& each) {
    return (is_site(each) && !is_barrier(each)) || calls(each, "__lp_lane") ||
           calls(each, "__lp_turn");
  });
}

/// Has one call at the start stand for all those of each primitive that tells where a lane is.
void gather_primitives(Function& kernel, unsigned width) {
  IRBuilder<> at(&kernel.front().front());
  CallInst* lane = pure(make_call(at, at.getInt32Ty(), "__lp_lane"));
  lane->setMetadata(LLVMContext::MD_range,
                    MDBuilder(at.getContext()).createRange(APInt(32, 0), APInt(32, width)));
  CallInst* turn = pure(make_call(at, pointer_type(at), "__lp_turn"));
  for (const char* name : {"__lp_lane", "__lp_unseen_lane"})
    replace_calls(instructions(kernel), name, lane);
  for (const char* name : {"__lp_turn", "__lp_unseen_turn"})
    replace_calls(instructions(kernel), name, turn);
}

Function* version_of(Function& kernel, const char* name, unsigned flags) {
  Function* made = group_function_for(kernel, "__lp_part_" + kernel.getName() + "_" + name);
  ValueToValueMapTy copies;
  for (Argument& each : kernel.args()) copies[&each] = made->getArg(group_own + each.getArgNo());
  SmallVector<BasicBlock*> blocks;
  for (const BasicBlock& block : kernel)
    copies[&block] = blocks.emplace_back(CloneBasicBlock(&block, copies, "", made));
  remapInstructionsInBlocks(blocks, copies);
  replace_calls(instructions(made), "__lp_flags", IRBuilder<>(made->getContext()).getInt32(flags));
  simplify(*made);
  return made;
}

}  // namespace

void make_versions(Function& function, kernel& facts, std::set<std::string>& remarks) {
  facts.waits = may_wait(function);
  facts.together = facts.waits || any_of(instructions(function), is_barrier);
  const unsigned shared = (facts.together ? LP_CPU_TOGETHER : 0) | (facts.waits ? LP_CPU_WAITS : 0);
  const std::array<unsigned, 2> flags{shared | LP_CPU_WHOLE | LP_CPU_IN_ROWS,
                                      shared | (sees_subgroups(function) ? 0 : LP_CPU_IN_ROWS)};
  layout arrays{facts.together ? sizeof(std::uint32_t) : 0};
  expose_library(function);
  expand_copies(function);
  simplify(function);
  take_shortcuts(function);
  unroll(function, unrolling::for_arrays_and_shuffles);
  place_arrays(function, facts.width, facts.together, arrays);
  gather_primitives(function, facts.width);

  std::array<CallInst*, 2> beginnings{};
  for (size_t k = 0; k < flags.size(); ++k) {
    Function& version = *version_of(function, k == 0 ? "whole" : "any", flags[k]);
    if (k == 0) unroll(version, unrolling::for_accesses);
    share_values(version);
    arrange(version);
    close_loops(version);
    merge_neighbours(version, facts.width);
    widen(version, facts.width, k == 0, remarks);
    tidy(version);
    layout frame = arrays;
    beginnings[k] = take_turns(version, facts.width, flags[k], frame);
    refuse_if_huge(frame, function);
    facts.frame_bytes = std::max(facts.frame_bytes, alignTo(frame.bytes, frame_alignment));
  }

  Function* entry = group_function_for(function, "__lp_group_" + function.getName());
  const auto new_block = [&] { return BasicBlock::Create(function.getContext(), "", entry); };
  IRBuilder<> at(new_block());
  Value* is_whole = make_call(at, at.getInt1Ty(), "__lp_is_whole",
                              {entry->getArg(group_record), at.getInt32(facts.width)});
  const std::array arms{new_block(), new_block()};
  at.CreateCondBr(is_whole, arms[0], arms[1]);
  const SmallVector<Value*> given(make_pointer_range(entry->args()));
  for (const auto [begin, arm] : zip(beginnings, arms)) {
    begin->setArgOperand(begin->arg_size() - 1, at.getInt32(facts.frame_bytes));
    at.SetInsertPoint(arm);
    at.CreateCall(begin->getFunction(), given);
    at.CreateRetVoid();
  }
  function.eraseFromParent();
}

}  // namespace lanepack::detail::transform
