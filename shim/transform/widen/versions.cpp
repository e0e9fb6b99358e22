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

/// `order` puts these between accesses that lanes must make in step.
bool only_orders(const Instruction& site) {
  return callee_of(site) == "__lp_meet" && site.use_empty() &&
         cast<ConstantInt>(site.getOperand(site_lanes + 1))->equalsInt(LP_CPU_ANY_LANES);
}

/// If it cannot tell where subgroups end, each row of a work-group may start one. Code that counts
/// on lockstep with no subgroup function shows that by `volatile`.
bool sees_subgroups(Function& kernel) {
  const auto all = instructions(kernel);
  return any_of(all,
                [](const Instruction& each) {
                  return (is_site(each) && !is_barrier(each) && !only_orders(each)) ||
                         calls(each, "__lp_lane") || calls(each, "__lp_turn");
                }) ||
         (any_of(all, only_orders) &&
          any_of(all, [](const Instruction& each) { return each.isVolatile(); }));
}

/// Removes the calls of `__lp_reads`, and gives all that they tell.
unsigned take_reads(Function& kernel) {
  unsigned all = 0;
  for (Instruction& each : make_early_inc_range(instructions(kernel))) {
    if (!calls(each, "__lp_reads")) continue;
    const auto* what = dyn_cast<ConstantInt>(each.getOperand(0));
    all |= what != nullptr ? what->getZExtValue() : ~0U;
    each.replaceAllUsesWith(each.getOperand(1));
    each.eraseFromParent();
  }
  return all;
}

/// Has one call at the start stand for all those of each primitive that tells where a lane is.
void gather_primitives(Function& kernel, unsigned width) {
  IRBuilder<> at(&kernel.front().front());
  CallInst* lane = pure(make_call(at, at.getInt32Ty(), "__lp_lane"));
  lane->setMetadata(LLVMContext::MD_range,
                    MDBuilder(at.getContext()).createRange(APInt(32, 0), APInt(32, width)));
  CallInst* turn = pure(make_call(at, pointer_type(at), "__lp_turn"));
  for (const char* name : {"__lp_lane", "__lp_unseen_lane"})
    replace_calls(instructions(kernel), name,
                  width == 1 ? static_cast<Value*>(at.getInt32(0)) : lane);
  for (const char* name : {"__lp_turn", "__lp_unseen_turn"})
    replace_calls(instructions(kernel), name, turn);
  replace_calls(instructions(kernel), "__lp_unseen_width", at.getInt32(width));
  // No store of the kernel's changes an id, so each is computed once.
  for (Instruction& each : instructions(kernel)) {
    if (isa<LoadInst>(each) && getUnderlyingObject(each.getOperand(0), 0) == turn)
      each.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(at.getContext(), {}));
  }
}

struct choice {
  Function* version;
  const char* test;  // The function of runtime/wide/turns.h that says if it suits a work-group.
  unsigned width;
};

class version_maker {
 public:
  version_maker(Function& function, kernel& facts, std::set<std::string>& remarks)
      : kernel_(function), facts_(facts), remarks_(remarks) {}

  /// Ready for `shapes`, unless it is for single work-items.
  Function* start(const char* name, unsigned flags, unsigned width) {
    Function* made = group_function_for(kernel_, "__lp_part_" + kernel_.getName() + "_" + name);
    ValueToValueMapTy copies;
    for (Argument& each : kernel_.args()) copies[&each] = made->getArg(group_own + each.getArgNo());
    SmallVector<BasicBlock*> blocks;
    for (const BasicBlock& block : kernel_)
      copies[&block] = blocks.emplace_back(CloneBasicBlock(&block, copies, "", made));
    remapInstructionsInBlocks(blocks, copies);

    version& own = versions_[made] = {};
    own.flags = flags | (facts_.together ? LP_CPU_TOGETHER : 0) | (facts_.waits ? LP_CPU_WAITS : 0);
    own.width = width;
    own.frame.bytes = facts_.together ? sizeof(std::uint32_t) : 0;
    replace_calls(instructions(made), "__lp_flags",
                  IRBuilder<>(made->getContext()).getInt32(own.flags));
    place_arrays(*made, own.width, facts_.together, own.frame);
    gather_primitives(*made, own.width);
    simplify(*made);
    if (own.width == 1) return made;
    if ((flags & LP_CPU_WHOLE) != 0) unroll(*made, unrolling::for_accesses);
    share_values(*made);
    arrange(*made);
    close_loops(*made);
    make_selects(*made, own.width);
    merge_neighbours(*made, own.width);
    return made;
  }

  choice finish(Function* made, const char* test = nullptr) {
    version& own = versions_[made];
    if (own.width != 1) widen(*made, own.width, (own.flags & LP_CPU_WHOLE) != 0, remarks_);
    tidy(*made);
    CallInst* begin = take_turns(*made, own.width, own.flags, own.frame);
    refuse_if_huge(own.frame, kernel_);
    const std::uint64_t bytes = alignTo(own.frame.bytes, frame_alignment);
    begin->setArgOperand(begin->arg_size() - 1, IRBuilder<>(begin).getInt32(bytes));
    facts_.frame_bytes =
        std::max(facts_.frame_bytes, bytes * (facts_.together ? facts_.width / own.width : 1));
    return {made, test, own.width};
  }

 private:
  struct version {
    unsigned flags = 0;
    unsigned width = 0;
    layout frame;
  };

  Function& kernel_;
  kernel& facts_;
  std::set<std::string>& remarks_;
  std::map<const Function*, version> versions_;
};

/// The last version suits any.
void add_group_function(Function& kernel, ArrayRef<choice> choices) {
  Function* entry = group_function_for(kernel, "__lp_group_" + kernel.getName());
  entry->addFnAttr(inline_attribute);
  const auto new_block = [&] { return BasicBlock::Create(kernel.getContext(), "", entry); };
  const SmallVector<Value*> given(make_pointer_range(entry->args()));
  BasicBlock* next = new_block();
  for (const auto& [version, test, width] : choices) {
    IRBuilder<> at(next);
    if (version != choices.back().version) {
      BasicBlock* then = new_block();
      next = new_block();
      at.CreateCondBr(
          make_call(at, at.getInt1Ty(), test, {given[group_record], at.getInt32(width)}), then,
          next);
      at.SetInsertPoint(then);
    }
    at.CreateCall(version, given);
    at.CreateRetVoid();
  }
}

}  // namespace

void make_versions(Function& function, kernel& facts, std::set<std::string>& remarks) {
  facts.waits = may_wait(function);
  const bool is_tied = facts.waits || any_of(instructions(function), is_site);
  // A work-item that is its whole group has nobody to keep in step with, or to give a turn.
  const bool is_alone = is_tied && facts.required_group == std::array<size_t, 3>{1, 1, 1};
  for (Instruction& each : make_early_inc_range(instructions(function))) {
    if (is_alone && only_orders(each)) each.eraseFromParent();
  }
  const bool is_blind = !sees_subgroups(function);
  const bool is_independent =
      is_blind && (is_alone ? none_of(instructions(function), is_site) : !is_tied);
  facts.together = !is_independent && (facts.waits || any_of(instructions(function), is_barrier));
  const unsigned reads = take_reads(function);
  facts.regroups = is_independent && !is_alone && (reads & LP_CPU_READS_GROUP) == 0;
  facts.reads_size = (reads & LP_CPU_READS_SIZE) != 0;
  // Small work-groups, such as 16 x 16, would leave most lanes idle. To stay in step, a row must
  // still be one subgroup.
  const bool narrows = is_blind && none_of(instructions(function), only_orders);
  const bool has_short_rows = is_blind && !facts.regroups && (reads & LP_CPU_READS_ROW) != 0;
  expose_library(function);
  expand_copies(function);
  simplify(function);
  repeat_components(function);
  take_shortcuts(function);
  unroll(function, unrolling::for_arrays_and_shuffles);

  version_maker maker(function, facts, remarks);
  std::vector<choice> choices;
  Function* whole = maker.start("whole", LP_CPU_WHOLE | LP_CPU_IN_ROWS, facts.width);
  const bool widens = !is_independent || (!is_alone && is_worth_widening(*whole, facts.width));
  if (widens) {
    choices.push_back(maker.finish(whole, "__lp_is_whole"));
    if (has_short_rows && facts.width > 16)
      choices.push_back(maker.finish(maker.start("whole16", LP_CPU_WHOLE | LP_CPU_IN_ROWS, 16),
                                     narrows ? "__lp_is_whole" : "__lp_is_one_wide"));
  } else {
    whole->eraseFromParent();
    remarks.insert(place_of(function).text() + ": remark: work-items run one at a time in '" +
                   function.getName().str() + "', whose accesses would cost more as vectors");
  }
  if (is_independent)
    choices.push_back(
        maker.finish(maker.start("single", LP_CPU_SINGLE | LP_CPU_IN_ROWS, 1), "__lp_is_narrow"));
  if (widens)
    choices.push_back(
        maker.finish(maker.start("any", is_blind ? LP_CPU_IN_ROWS : 0, narrows ? 8 : facts.width)));
  add_group_function(function, choices);
  function.eraseFromParent();
}

}  // namespace lanepack::detail::transform
