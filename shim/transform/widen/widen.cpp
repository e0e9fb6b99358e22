// The copy for all lanes, which enters a masked copy where they part.
#include "transform/widen/widen.hpp"

#include "transform/widen/budget.hpp"
#include "transform/widen/masked.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

class whole_copy {
 public:
  explicit whole_copy(wide_builder& at)
      : at_(at), nest_(at.known.nest), tested_(branches_to_test(at.known)) {}

  /// Of the old block at `place`, which will then be written.
  BasicBlock* copy_of(unsigned place) {
    BasicBlock*& made = copies_[place];
    if (made != nullptr) return made;
    unwritten_.insert(place);
    return made = at_.new_block();
  }

  masked_copy& region_until(unsigned end) {
    return regions_.try_emplace(end, at_, end, copy_of(end)).first->second;
  }

  void write() {
    while (!unwritten_.empty()) write_block(unwritten_.extract(unwritten_.begin()).value());
    for (auto& [end, region] : regions_) region.write();
  }

 private:
  void write_block(unsigned place) {
    BasicBlock& block = *nest_.blocks[place];
    const auto go_to = [&](BasicBlock& to) {
      for (PHINode& phi : to.phis()) at_.bring(phi, phi.getIncomingValueForBlock(&block), nullptr);
      at_.CreateBr(copy_of(nest_.place(&to)));
    };
    at_.SetInsertPoint(copies_[place]);
    write_body(at_, block);
    if (at_.known.is_uniform(block.getTerminator())) return write_uniform_branch(at_, block, go_to);

    const auto go_if = [&](Value* all_agree, BasicBlock& to) {
      BasicBlock* then = at_.new_block();
      BasicBlock* otherwise = at_.new_block();
      at_.CreateCondBr(all_agree, then, otherwise);
      at_.SetInsertPoint(then);
      go_to(to);
      at_.SetInsertPoint(otherwise);
    };
    const bool is_tested = tested_.count(place) != 0;
    const parts ends = is_tested ? answers_at_the_ends(block) : parts{};
    if (!ends.empty()) {
      go_if(at_.CreateAnd(ends), *block.getTerminator()->getSuccessor(0));
      go_if(at_.CreateNot(at_.CreateOr(ends)), *block.getTerminator()->getSuccessor(1));
    }
    const ways taken = ways_from(at_, block);
    for (const auto& [to, lanes] : taken) {
      if (is_tested && ends.empty()) go_if(at_.CreateICmpEQ(lanes, at_.all_lanes()), *to);
    }
    region_until(at_.known.flow.reunions.at(place)).enter(&block, taken);
  }

  /// The first lane's condition and the last's, if those between cannot differ from both.
  parts answers_at_the_ends(BasicBlock& block) {
    auto* test = dyn_cast<ICmpInst>(block.getTerminator()->getOperand(0));
    const auto is_steady = [&](const Value* side) {
      const shape own = at_.known.of(side);
      return own.is_uniform() || (side->getType()->isIntegerTy() && at_.known.never_wraps(side)) ||
             (own.term == nullptr && own.is_exact && test->isSigned());
    };
    if (!isa<BranchInst>(block.getTerminator()) || test == nullptr || !test->isRelational() ||
        test->getParent() != &block || !all_of(test->operands(), is_steady))
      return {};
    const auto in_last_lane = [&](Value* side) {
      const std::int64_t further = at_.known.of(side).stride * (at_.width - 1);
      return at_.CreateAdd(at_.base(side), ConstantInt::getSigned(side->getType(), further));
    };
    Value* left = in_last_lane(test->getOperand(0));
    Value* last = at_.CreateICmp(test->getPredicate(), left, in_last_lane(test->getOperand(1)));
    return {at_.on_bases(*test), last};
  }

  wide_builder& at_;
  const loop_nest& nest_;
  const std::set<unsigned> tested_;
  std::map<unsigned, BasicBlock*> copies_;
  std::set<unsigned> unwritten_;
  std::map<unsigned, masked_copy> regions_;  // By their ends.
};

}  // namespace

void widen(Function& kernel, unsigned width, bool is_whole, std::set<std::string>& remarks) {
  const shapes known(kernel, width);
  const std::vector<BasicBlock*>& old = known.nest.blocks;
  BasicBlock* entry = BasicBlock::Create(kernel.getContext(), "", &kernel, old.front());
  for (Instruction& each : make_early_inc_range(*old.front())) {
    if (isa<AllocaInst>(each)) each.moveBefore(*entry, entry->end());
  }
  wide_builder at(known, entry, remarks);
  whole_copy code(at);
  if (is_whole) {
    at.CreateBr(code.copy_of(0));
  } else {
    Value* turn = make_call(at, pointer_type(at), "__lp_turn");
    ways start;
    start[old.front()] = make_call(at, at.getInt64Ty(), "__lp_existing", turn);
    code.region_until(old.size() - 1).enter(nullptr, start);
  }
  code.write();
  at.finish();
  for (BasicBlock* block : old) block->dropAllReferences();
  for (BasicBlock* block : old) block->eraseFromParent();
}

}  // namespace lanepack::detail::transform
