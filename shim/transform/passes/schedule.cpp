#include "transform/ir/memory.hpp"
#include "transform/ir/parts.hpp"
#include "transform/ir/stretches.hpp"
#include "transform/passes/passes.hpp"
#include "transform/runtime/constants.h"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

struct step {
  BasicBlock* test = nullptr;  // Of whether any lane waits for the stretch.
  bool yields = false;
  Instruction* barrier = nullptr;
  Instruction* call = nullptr;
  std::vector<unsigned> repeats;  // The first steps of the loops that end here, outermost first.
};

std::vector<step> steps_of(BasicBlock& block) {
  std::vector<step> steps(count_if(block, is_mark));
  size_t count = 0;
  for (Instruction& each : block) {
    if (is_barrier(each)) steps[count].barrier = &each;
    if (calls(each, "__lp_part_")) steps[count++].call = &each;
    if (!is_mark(each)) continue;
    steps[count].yields = cast<ConstantInt>(each.getOperand(loop_yields))->isOne();
    if (const auto length = cast<ConstantInt>(each.getOperand(loop_length))->getZExtValue())
      steps[count + length - 1].repeats.push_back(count);
  }
  return steps;
}

/// Adds a loop in which `schedule` gives each subgroup its turns, and returns the subgroup's frame.
/// A turn goes through the steps until it must wait for other subgroups.
Value* add_turns(Function& function, std::vector<step>& steps, Value* schedule) {
  const auto new_block = [&] { return BasicBlock::Create(function.getContext(), "", &function); };
  IRBuilder<> at(new_block());
  BasicBlock* next_turn = new_block();
  at.CreateBr(next_turn);
  at.SetInsertPoint(next_turn);
  Value* frame = make_call(at, pointer_type(at), "__lp_next", schedule);
  BasicBlock* end = new_block();
  ReturnInst::Create(at.getContext(), end);
  BasicBlock* turn = new_block();
  at.CreateCondBr(at.CreateIsNull(frame), end, turn);
  at.SetInsertPoint(turn);
  BasicBlock* start = new_block();
  SwitchInst* resume = at.CreateSwitch(make_call(at, at.getInt32Ty(), "__lp_resume", frame), start);
  at.SetInsertPoint(start);

  // `action` ends its block, and is given the one that follows.
  const auto if_waiting = [&](unsigned stretch, const auto& action) {
    Value* any = at.CreateIsNotNull(load_waiting(at, frame, stretch));
    BasicBlock* then = new_block();
    BasicBlock* after = BasicBlock::Create(at.getContext());
    at.CreateCondBr(any, then, after);
    at.SetInsertPoint(then);
    action(after);
    after->insertInto(&function);
    at.SetInsertPoint(after);
  };
  for (unsigned k = 0; k < steps.size(); ++k) {
    step& own = steps[k];
    own.test = at.GetInsertBlock();
    if_waiting(k, [&](BasicBlock* after) {
      if (own.barrier != nullptr) {
        ConstantInt* opened = at.getInt32(2 * k + 1);
        make_call(at, at.getVoidTy(), "__lp_block",
                  {frame, opened, own.barrier->getOperand(site_place)});
        at.CreateBr(next_turn);
        at.SetInsertPoint(new_block());
        resume->addCase(opened, at.GetInsertBlock());
      }
      own.call->moveBefore(at.CreateBr(after));
    });
    for (const unsigned first : reverse(own.repeats)) {
      if_waiting(first, [&](BasicBlock*) {
        if (steps[first].yields) {
          make_call(at, at.getVoidTy(), "__lp_yield", {frame, at.getInt32(2 * first)});
          resume->addCase(at.getInt32(2 * first), steps[first].test);
        }
        at.CreateBr(steps[first].yields ? next_turn : steps[first].test);
      });
    }
  }
  make_call(at, at.getVoidTy(), "__lp_finish", frame);
  at.CreateBr(next_turn);
  return frame;
}

}  // namespace

void schedule(Function& function, kernel& facts) {
  BasicBlock& plain = function.front();
  std::vector<step> steps = steps_of(plain);
  facts.waits = any_of(steps, [](const step& each) { return each.yields; });
  facts.together =
      facts.waits || any_of(steps, [](const step& each) { return each.barrier != nullptr; });

  Function* entry = group_function_for(function, "__lp_group_" + function.getName());
  for (Argument& each : function.args())
    each.replaceAllUsesWith(entry->getArg(group_own + each.getArgNo()));
  IRBuilder<> at(BasicBlock::Create(function.getContext(), "", entry));
  AllocaInst* state = at.CreateAlloca(ArrayType::get(at.getInt8Ty(), LP_CPU_SCHEDULE_BYTES));
  state->setAlignment(Align(128));
  replace_calls(plain, "__lp_locals", entry->getArg(group_locals));
  replace_calls(plain, "__lp_variables", entry->getArg(group_variables));
  replace_calls(plain, "__lp_frame", add_turns(function, steps, state));
  plain.eraseFromParent();

  make_call(
      at, at.getVoidTy(), "__lp_begin",
      {state, entry->getArg(group_record), entry->getArg(group_frames), at.getInt32(facts.width),
       at.getInt32(facts.frame_bytes), at.getInt32(steps.size()), at.getInt1(facts.together)});
  at.CreateBr(&function.front());
  for (BasicBlock& block : make_early_inc_range(function)) {
    block.removeFromParent();
    block.insertInto(entry);
  }
  function.eraseFromParent();
}

}  // namespace lanepack::detail::transform
