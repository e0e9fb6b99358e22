#include "transform/widen/masked.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

ways ways_from(wide_builder& at, BasicBlock& block) {
  Instruction* last = block.getTerminator();
  if (!isa<BranchInst, SwitchInst>(last))
    throw refusal(place_of(*last), unsupported("computed jumps"));
  ways all;
  Value* rest = at.mask;
  const auto add = [&](BasicBlock* next, Value* lanes) {
    Value*& known = all[next];
    known = known != nullptr ? at.CreateOr(known, lanes) : lanes;
  };
  const auto add_if = [&](BasicBlock* next, Value* truths) {
    Value* lanes = at.CreateAnd(truths, at.mask);
    add(next, lanes);
    rest = at.CreateXor(rest, lanes);
  };
  Value* given = last->getOperand(0);
  auto* choice = dyn_cast<SwitchInst>(last);
  if (choice == nullptr) {
    add_if(last->getSuccessor(0), at.lanes_with(given));
  } else {
    for (const auto& arm : choice->cases())
      add_if(arm.getCaseSuccessor(),
             at.ballot(at.CreateICmpEQ(at.vector(given), at.splat(arm.getCaseValue()))));
  }
  add(last->getSuccessor(choice != nullptr ? 0 : 1), rest);
  return all;
}

void write_body(wide_builder& at, BasicBlock& block) {
  const loop_span* loop = at.known.nest.starting_at(at.known.nest.place(&block));
  if (loop != nullptr && loop->has_one_entry) at.start_trip(*loop);
  for (Instruction& each : block) {
    if (auto* phi = dyn_cast<PHINode>(&each)) {
      at.receive(*phi);
    } else if (!each.isTerminator()) {
      widen_instruction(at, each);
    }
  }
}

void write_uniform_branch(wide_builder& at, BasicBlock& block,
                          function_ref<void(BasicBlock&)> go_to) {
  if (BasicBlock* only = block.getSingleSuccessor()) return go_to(*only);
  auto* copy = cast<Instruction>(at.on_bases(*block.getTerminator()));
  for (BasicBlock* next : successors(&block)) {
    if (!is_contained(successors(copy), next)) continue;
    at.SetInsertPoint(at.new_block());
    copy->replaceSuccessorWith(next, at.GetInsertBlock());
    go_to(*next);
  }
}

unsigned masked_copy::next(unsigned place) const {
  const auto found = members_.upper_bound(place);
  return found != members_.end() ? found->first : end_;
}

BasicBlock* masked_copy::guard_of(unsigned place) const {
  return place == end_ ? after_ : members_.at(place).guard;
}

void masked_copy::add_members(unsigned first) {
  for (std::vector<unsigned> reached{first}; !reached.empty();) {
    const unsigned place = reached.back();
    reached.pop_back();
    if (place == end_ || members_.count(place) != 0) continue;
    members_[place] = {at_.new_variable(at_.getInt64Ty()), at_.new_block(), at_.new_block()};
    for (const BasicBlock* next : successors(nest_.blocks[place]))
      reached.push_back(nest_.place(next));
  }
}

void masked_copy::enter(BasicBlock* from, const ways& taken) {
  entries_.push_back(at_.new_block());
  at_.CreateBr(entries_.back());
  at_.SetInsertPoint(entries_.back());
  unsigned first = end_;
  for (const auto& [to, lanes] : taken) {
    first = std::min(first, nest_.place(to));
    add_members(nest_.place(to));
    send(from, *to, lanes, false);
  }
  at_.CreateBr(guard_of(first));
}

void masked_copy::send(BasicBlock* from, BasicBlock& to, Value* lanes, bool may_blend) {
  const unsigned source = nest_.place(from);
  const unsigned target = nest_.place(&to);
  // No lanes wait there yet if this is the first way to it, and is not taken on many trips.
  const bool is_first =
      nest_.around(source, target) == nest_.around(source) &&
      all_of(predecessors(&to), [&](BasicBlock* other) { return nest_.place(other) >= source; });
  const bool blends = may_blend && at_.known.flow.is_join(target) && source < target && !is_first;
  for (PHINode& phi : to.phis())
    at_.bring(phi, phi.getIncomingValueForBlock(from), blends ? lanes : nullptr);
  if (target == end_) return;
  AllocaInst* waiting = members_.at(target).waiting;
  if (source < target) lanes = at_.CreateOr(at_.CreateLoad(at_.getInt64Ty(), waiting), lanes);
  at_.CreateStore(lanes, waiting);
}

void masked_copy::find_skips() {
  for (auto& [place, own] : reverse(members_)) {
    const loop_span* within = nest_.around(place);
    if (nest_.starting_at(place) != nullptr && within->has_one_entry) within = within->outer;
    own.skip = next(place);
    while (own.skip != end_ && (within == nullptr || within->holds(own.skip)) &&
           at_.known.dominators.dominates(nest_.blocks[place], nest_.blocks[own.skip]))
      own.skip = members_.at(own.skip).skip;
  }
}

/// A test that lanes' data decide is often mispredicted. With no lanes the code must do no harm.
bool masked_copy::is_cheaper_to_run_than_to_skip(unsigned place) const {
  constexpr size_t most_instructions = 24;
  size_t count = 0;
  for (unsigned inner = place; inner != members_.at(place).skip; inner = next(inner)) {
    BasicBlock& block = *nest_.blocks[inner];
    const auto is_harmless = [&](const Instruction& each) {
      return !each.mayReadOrWriteMemory() && !is_keepsake(each) &&
             each.getOpcode() != Instruction::FDiv &&
             (!isa<CallInst>(each) || calls(each, "llvm.fmuladd")) &&
             (!each.isIntDivRem() || isSafeToSpeculativelyExecute(&each));
    };
    const auto keeps_others_values = [&](BasicBlock* to) {
      return to->phis().empty() || at_.known.flow.is_join(nest_.place(to));
    };
    if ((count += block.size()) > most_instructions || nest_.starting_at(inner) != nullptr ||
        nest_.ending_at(inner) != nullptr || !all_of(block, is_harmless) ||
        !all_of(successors(&block), keeps_others_values) ||
        (succ_size(&block) > 1 && at_.known.is_uniform(block.getTerminator())))
      return false;
  }
  return true;
}

void masked_copy::write_member(unsigned place) {
  const member& own = members_.at(place);
  BasicBlock& block = *nest_.blocks[place];
  at_.SetInsertPoint(own.guard);
  Value* any = at_.CreateIsNotNull(at_.CreateLoad(at_.getInt64Ty(), own.waiting));
  at_.CreateCondBr(is_cheaper_to_run_than_to_skip(place) ? at_.getTrue() : any, own.body,
                   guard_of(own.skip));

  at_.SetInsertPoint(own.body);
  at_.mask = at_.CreateLoad(at_.getInt64Ty(), own.waiting);
  at_.CreateStore(at_.getInt64(0), own.waiting);
  // These are zero already, but the driver's compiler would carry them round the loop.
  if (const loop_span* loop = nest_.starting_at(place); loop != nullptr && loop->has_one_entry) {
    for (unsigned inner = next(place); inner <= loop->last; inner = next(inner))
      at_.CreateStore(at_.getInt64(0), members_.at(inner).waiting);
  }
  write_body(at_, block);

  BasicBlock* following = guard_of(next(place));
  if (const loop_span* loop = nest_.ending_at(place)) {
    const member& first = members_.at(loop->first);
    following = loop->has_one_entry ? first.body : first.guard;
  }
  if (at_.known.is_uniform(block.getTerminator())) {
    return write_uniform_branch(at_, block, [&](BasicBlock& to) {
      send(&block, to, at_.mask, true);
      at_.CreateBr(following);
    });
  }
  for (const auto& [to, lanes] : ways_from(at_, block)) send(&block, *to, lanes, true);
  at_.CreateBr(following);
}

void masked_copy::write() {
  find_skips();
  for (const auto& [place, own] : members_) {
    for (BasicBlock* entry : entries_)
      IRBuilder<>(&entry->front()).CreateStore(at_.getInt64(0), own.waiting);
    write_member(place);
  }
}

}  // namespace lanepack::detail::transform
