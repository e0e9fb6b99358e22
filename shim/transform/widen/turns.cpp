#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "transform/ir/library.hpp"
#include "transform/ir/parts.hpp"
#include "transform/runtime/constants.h"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Where a turn ends, by the block at which the subgroup's next one starts.
using stops = MapVector<BasicBlock*, Instruction*>;

/// Gives each barrier and each pause that is taken a block that ends with it.
stops split_at_stops(Function& function, Value* turn) {
  stops all;
  for (Instruction* each : SmallVector<Instruction*>(make_pointer_range(instructions(function)))) {
    if (calls(*each, "__lp_pause")) {
      IRBuilder<> at(each);
      each->moveBefore(SplitBlockAndInsertIfThen(
          make_call(at, at.getInt1Ty(), "__lp_has_waited_long", turn), each, false));
    } else if (!is_barrier(*each)) {
      continue;
    }
    all[each->getParent()->splitBasicBlock(each->getNextNode())] = each;
  }
  return all;
}

/// Brings the values that one turn makes to the later turns that use them.
class carrier {
 public:
  carrier(const DenseSet<BasicBlock*>& starts, BasicBlock* head, Value* turn, Value* frame,
          layout& room)
      : starts_(starts), head_(head), turn_(turn), frame_(frame), room_(room) {}

  bool is_at_hand(const Value& value) const {
    const auto* made = dyn_cast<Instruction>(&value);
    return made == nullptr || made->getParent() == head_ || made->getParent()->isEntryBlock();
  }

  void carry(Instruction& value) {
    std::vector<Use*> uses;
    SmallVector<BasicBlock*> reached;
    for (Use& use : value.uses()) {
      if (block_of(use) == value.getParent()) continue;
      uses.push_back(&use);
      reached.push_back(block_of(use));
    }
    SmallVector<BasicBlock*> starts;
    for (SmallPtrSet<BasicBlock*, 16> seen{value.getParent()}; !reached.empty();) {
      BasicBlock* block = reached.pop_back_val();
      if (!seen.insert(block).second) continue;
      if (starts_.count(block) != 0) {
        starts.push_back(block);
      } else {
        append_range(reached, predecessors(block));
      }
    }
    if (starts.empty()) return;

    if (cost_again(value) > most_cost) {
      // Loaded all at once as a turn starts, they would only be copied on to the stack.
      const std::uint64_t offset = save(value);
      for (Use* use : uses) {
        auto* user = cast<Instruction>(use->getUser());
        IRBuilder<> at(isa<PHINode>(user) ? block_of(*use)->getTerminator() : user);
        changes_.emplace_back(use,
                              typed(at.CreateLoad(value.getType(), byte_at(at, frame_, offset))));
      }
      return;
    }
    SSAUpdater versions;
    versions.Initialize(value.getType(), "");
    versions.AddAvailableValue(value.getParent(), &value);
    for (BasicBlock* start : starts) {
      IRBuilder<> at(start->getTerminator());
      versions.AddAvailableValue(start, again(at, value));
    }
    for (Use* use : uses) changes_.emplace_back(use, value_for(versions, *use));
  }

  /// Until now the code is as it was, which `again` needs.
  void finish() {
    for (const auto& [use, value] : changes_) {
      // A switch may lead to a phi in several ways, which must all bring one value.
      if (auto* phi = dyn_cast<PHINode>(use->getUser()))
        phi->setIncomingValueForBlock(block_of(*use), value);
      use->set(value);
    }
  }

 private:
  static constexpr unsigned most_cost = 16;

  static BasicBlock* block_of(const Use& use) {
    auto* phi = dyn_cast<PHINode>(use.getUser());
    return phi != nullptr ? phi->getIncomingBlock(use)
                          : cast<Instruction>(use.getUser())->getParent();
  }

  static Value* value_for(SSAUpdater& versions, const Use& use) {
    return isa<PHINode>(use.getUser()) ? versions.GetValueAtEndOfBlock(block_of(use))
                                       : versions.GetValueInMiddleOfBlock(block_of(use));
  }

  /// Ids, and addresses that follow from them, are no dearer to compute than to load.
  unsigned cost_again(const Value& value, unsigned depth = 0) const {
    if (is_at_hand(value)) return 0;
    const auto& made = cast<Instruction>(value);
    const bool is_plain = isa<LoadInst>(made)
                              ? getUnderlyingObject(made.getOperand(0), 0) == turn_
                              : !isa<PHINode, CallInst>(made) && !made.isIntDivRem() &&
                                    !made.getType()->isFPOrFPVectorTy();
    unsigned cost = !is_plain || depth > most_cost ? most_cost + 1
                    : isa<BinaryOperator>(made)    ? 2
                                                   : 0;
    for (const Value* given : made.operands()) {
      if (cost <= most_cost) cost += cost_again(*given, depth + 1);
    }
    return cost;
  }

  Value* again(IRBuilder<>& at, Value& value) const {
    if (is_at_hand(value)) return &value;
    Instruction* copy = cast<Instruction>(value).clone();
    for (Use& use : copy->operands()) use.set(again(at, *use));
    return at.Insert(copy);
  }

  std::uint64_t save(Instruction& value) {
    const std::uint64_t bytes = lane_bytes(value);
    const std::uint64_t offset =
        room_.add(bytes, Align(std::min<std::uint64_t>(bytes, frame_alignment)));
    IRBuilder<> at(isa<PHINode>(value) ? value.getParent()->getFirstNonPHI() : value.getNextNode());
    typed(at.CreateStore(&value, byte_at(at, frame_, offset)));
    return offset;
  }

  const DenseSet<BasicBlock*>& starts_;  // Of turns, but for the first.
  BasicBlock* head_;
  Value* turn_;
  Value* frame_;
  layout& room_;
  std::vector<std::pair<Use*, Value*>> changes_;
};

}  // namespace

CallInst* take_turns(Function& function, unsigned width, unsigned flags, layout& frame) {
  BasicBlock* entry = &function.front();
  for (Instruction& each : make_early_inc_range(*entry)) {
    if (isa<AllocaInst>(each) && &each != &entry->front()) each.moveBefore(&entry->front());
  }
  BasicBlock* start = entry->splitBasicBlock(
      find_if_not(*entry, [](Instruction& each) { return isa<AllocaInst>(each); }));
  IRBuilder<> at(entry->getTerminator());
  AllocaInst* turn = at.CreateAlloca(ArrayType::get(at.getInt8Ty(), LP_CPU_TURN_BYTES));
  turn->setAlignment(Align(8));
  replace_calls(instructions(function), "__lp_turn",
                at.CreateAddrSpaceCast(turn, pointer_type(at)));
  replace_calls(instructions(function), "__lp_locals", function.getArg(group_locals));
  replace_calls(instructions(function), "__lp_variables", function.getArg(group_variables));
  CallInst* begin = make_call(at, at.getVoidTy(), "__lp_begin_turns",
                              {turn, function.getArg(group_record), function.getArg(group_frames),
                               at.getInt32(width), at.getInt32(flags), at.getInt32(0)});

  const stops all = split_at_stops(function, turn);
  if (!all.empty()) {  // So that a loop saves its result once, and not on every trip.
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, nullptr);
  }

  const auto new_block = [&] { return BasicBlock::Create(function.getContext(), "", &function); };
  BasicBlock* head = new_block();
  BasicBlock* next = new_block();
  entry->getTerminator()->setSuccessor(0, head);
  at.SetInsertPoint(head);
  Value* own_frame = make_call(at, pointer_type(at), "__lp_frame_of_turn", turn);
  SwitchInst* resume =
      at.CreateSwitch(make_call(at, at.getInt32Ty(), "__lp_resume_turn", turn), next);
  const auto end_turn = [&](Instruction* last, unsigned number) {
    at.SetInsertPoint(last);
    make_call(at, at.getVoidTy(), "__lp_end_turn", {turn, at.getInt32(number)});
    ReplaceInstWithInst(last, BranchInst::Create(next));
  };
  for (BasicBlock& block : function) {
    if (isa_and_nonnull<ReturnInst>(block.getTerminator()))
      end_turn(block.getTerminator(), LP_CPU_FINISHED);
  }
  resume->addCase(at.getInt32(LP_CPU_STARTING), start);
  DenseSet<BasicBlock*> starts;
  for (const auto& [after, stop] : all) {
    const unsigned number = 2 * (resume->getNumCases() + 1) + (is_barrier(*stop) ? 1 : 0);
    end_turn(stop->getNextNode(), number);
    BasicBlock* reload = new_block();
    BranchInst::Create(after, reload);
    resume->addCase(at.getInt32(number), reload);
    starts.insert(reload);
    stop->eraseFromParent();
  }
  at.SetInsertPoint(next);
  BasicBlock* done = new_block();
  at.CreateCondBr(make_call(at, at.getInt1Ty(), "__lp_next_turn", turn), head, done);
  ReturnInst::Create(function.getContext(), done);

  replace_calls(instructions(function), "__lp_frame", own_frame);
  carrier carried(starts, head, turn, own_frame, frame);
  for (Instruction* each : SmallVector<Instruction*>(make_pointer_range(instructions(function)))) {
    if (!starts.empty() && !carried.is_at_hand(*each)) carried.carry(*each);
  }
  carried.finish();
  return begin;
}

}  // namespace lanepack::detail::transform
