#include <llvm/ADT/SetVector.h>

#include "transform/ir/memory.hpp"
#include "transform/ir/parts.hpp"
#include "transform/ir/stretches.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

using stretch_numbers = DenseMap<const BasicBlock*, unsigned>;

/// Sends each lane that leaves `blocks` to `next`, and notes where it then waits. Once all have
/// left, `done` adds them to the frame's masks.
void gather_exits(ArrayRef<BasicBlock*> blocks, const stretch_numbers& numbers, Value* frame,
                  Value* lanes, Value* lane, BasicBlock* next, IRBuilder<>& done) {
  std::map<unsigned, std::vector<Instruction*>> exits;
  bool returns = false;
  for (BasicBlock* block : blocks) {
    const auto entry = numbers.find(block->getSingleSuccessor());
    if (entry == numbers.end() && !succ_empty(block)) continue;
    block->getTerminator()->eraseFromParent();
    Instruction* leave = BranchInst::Create(next, block);
    if (entry != numbers.end()) exits[entry->second].push_back(leave);
    returns |= entry == numbers.end();
  }
  Type* mask = done.getInt64Ty();
  for (const auto& [number, ways] : exits) {
    Value* going = lanes;
    if (returns || exits.size() > 1) {
      IRBuilder<> at(cast<Instruction>(lanes));
      Value* so_far = at.CreateAlloca(mask);
      at.CreateStore(at.getInt64(0), so_far);
      for (Instruction* way : ways) {
        at.SetInsertPoint(way);
        Value* bit = at.CreateShl(at.getInt64(1), at.CreateZExt(lane, mask));
        at.CreateStore(at.CreateOr(at.CreateLoad(mask, so_far), bit), so_far);
      }
      going = done.CreateLoad(mask, so_far);
    }
    store_waiting(done, frame, number, done.CreateOr(load_waiting(done, frame, number), going));
  }
}

/// The entry keeps the site, which runs once on the lowest lane's values. The rest becomes a loop.
void add_lane_loop(stretch& own, const stretch_numbers& numbers, Value* frame, unsigned width) {
  BasicBlock* entry = own.blocks.front();
  BasicBlock* body =
      entry->splitBasicBlock((own.site != nullptr ? own.site : own.mark)->getNextNode());
  own.blocks.insert(own.blocks.begin() + 1, body);
  BasicBlock* next = BasicBlock::Create(entry->getContext(), "", entry->getParent());
  IRBuilder<> done(BasicBlock::Create(entry->getContext(), "", entry->getParent()));

  IRBuilder<> at(own.mark);
  Value* lanes = load_waiting(at, frame, numbers.lookup(entry));
  store_waiting(at, frame, numbers.lookup(entry), at.getInt64(0));
  if (any_of(*entry, [](const Instruction& each) { return calls(each, "__lp_lane"); }))
    replace_calls(*entry, "__lp_lane", make_call(at, at.getInt32Ty(), "__lp_lowest", lanes));
  if (own.site != nullptr && !is_barrier(*own.site)) {
    own.site->setArgOperand(site_frame, frame);
    own.site->setArgOperand(site_lanes, lanes);
  }

  at.SetInsertPoint(&body->front());
  PHINode* left = at.CreatePHI(lanes->getType(), 2);
  Value* lane = make_call(at, at.getInt32Ty(), "__lp_pick", {frame, left, at.getInt32(width)});
  replace_calls(*body, "__lp_lane", lane);
  gather_exits(ArrayRef<BasicBlock*>(own.blocks).drop_front(), numbers, frame, lanes, lane, next,
               done);

  at.SetInsertPoint(next);
  Value* rest = make_call(at, lanes->getType(), "__lp_without", {left, lane});
  at.CreateCondBr(at.CreateIsNotNull(rest), body, done.GetInsertBlock());
  left->addIncoming(lanes, entry);
  left->addIncoming(rest, next);
  done.CreateRetVoid();
  own.blocks.insert(own.blocks.end(), {next, done.GetInsertBlock()});
}

}  // namespace

void loop_over_lanes(Function& kernel, unsigned width) {
  std::vector<stretch> stretches = stretches_of(kernel);
  stretch_numbers numbers;
  for (unsigned k = 0; k < stretches.size(); ++k) numbers[stretches[k].blocks.front()] = k;

  IRBuilder<> steps(BasicBlock::Create(kernel.getContext(), "", &kernel));
  const auto call_once = [&](const char* name, address_space space) {
    Value* call = make_call(steps, pointer_type(steps, space), name);
    replace_calls(instructions(kernel), name, call);
    return call;
  };
  Value* frame = call_once("__lp_frame", global_space);
  Value* variables = call_once("__lp_variables", global_space);
  Value* locals = call_once("__lp_locals", local_space);

  for (unsigned k = 0; k < stretches.size(); ++k) {
    stretch& own = stretches[k];
    add_lane_loop(own, numbers, frame, width);
    own.mark->moveBefore(*steps.GetInsertBlock(), steps.GetInsertPoint());
    if (own.site != nullptr && is_barrier(*own.site)) own.site->moveAfter(own.mark);
    SetVector<Value*> inputs;
    for (BasicBlock* block : own.blocks) {
      for (Instruction& each : *block) {
        for (Value* used : each.operands()) {
          if (isa<Argument>(used) || used == frame || used == variables || used == locals)
            inputs.insert(used);
        }
      }
    }
    steps.CreateCall(extract_part(kernel, Twine(k), own.blocks, inputs.getArrayRef()),
                     inputs.getArrayRef());
  }
  steps.CreateRetVoid();
}

}  // namespace lanepack::detail::transform
