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

/// An empty kernel with the same parameters, against which the driver checks the application's
/// arguments, and then the launch, the frames and the variables.
Function* with_hidden_parameters(Function& function) {
  std::vector<Type*> types = function.getFunctionType()->params();
  types.resize(types.size() + 3, PointerType::get(function.getContext(), global_space));
  Function* made = Function::Create(FunctionType::get(function.getReturnType(), types, false),
                                    Function::ExternalLinkage);
  made->copyAttributesFrom(&function);
  made->setMetadata(origin_metadata, function.getMetadata(origin_metadata));
  for (Argument& each : function.args()) each.replaceAllUsesWith(made->getArg(each.getArgNo()));
  function.getParent()->getFunctionList().push_back(made);
  return made;
}

Value* make_array(IRBuilder<>& at, std::uint64_t bytes, address_space space) {
  AllocaInst* array = at.CreateAlloca(ArrayType::get(at.getInt8Ty(), bytes), space);
  array->setAlignment(Align(128));
  return array;
}

}  // namespace

void schedule(Function& function, kernel& facts) {
  BasicBlock& plain = function.front();
  std::vector<step> steps = steps_of(plain);
  facts.together =
      any_of(steps, [](const step& each) { return each.barrier != nullptr || each.yields; });

  Function* entry = with_hidden_parameters(function);
  const auto hidden = [&](unsigned k) { return entry->getArg(function.arg_size() + k); };
  IRBuilder<> at(BasicBlock::Create(function.getContext(), "", entry));
  Value* state = make_array(at, LP_CPU_SCHEDULE_BYTES, private_space);
  std::vector<Value*> inputs{state, hidden(2)};
  for (const Argument& each : function.args()) inputs.push_back(entry->getArg(each.getArgNo()));
  if (facts.local_bytes != 0) {
    inputs.push_back(make_array(at, facts.local_bytes, local_space));
    replace_calls(plain, "__lp_locals", inputs.back());
  }
  replace_calls(plain, "__lp_variables", hidden(2));
  replace_calls(plain, "__lp_frame", add_turns(function, steps, state));
  plain.eraseFromParent();

  // The turns are apart from the kernel, so that no pass of PoCL's for work-groups touches them.
  const std::vector<BasicBlock*> blocks(pointer_iterator<Function::iterator>(function.begin()),
                                        pointer_iterator<Function::iterator>(function.end()));
  Function* turns = extract_part(function, "run", blocks, inputs);
  make_call(at, at.getVoidTy(), "__lp_begin",
            {state, hidden(0), hidden(1), make_call(at, at.getInt64Ty(), "__lp_worker"),
             at.getInt32(facts.width), at.getInt32(facts.frame_bytes), at.getInt32(steps.size()),
             at.getInt1(facts.together)});
  at.CreateCall(turns, inputs);
  at.CreateRetVoid();
  entry->takeName(&function);
  function.eraseFromParent();
}

}  // namespace lanepack::detail::transform
