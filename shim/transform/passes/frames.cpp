#include "transform/ir/memory.hpp"
#include "transform/ir/stretches.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

bool is_room(const Value& value) { return isa<AllocaInst>(value) || calls(value, "__lp_posts"); }

/// Each stretch can make it again, so it needs no saving.
bool is_remade(const Value& value) {
  return is_room(value) || calls(value, "__lp_lane") || calls(value, "__lp_frame") ||
         calls(value, "__translate_sampler_initializer");
}

struct frame_plan {
  std::vector<stretch> stretches;
  DenseMap<const BasicBlock*, const stretch*> owners;
  DenseMap<const Value*, std::uint64_t> offsets;
  layout room{waiting_offset(stretches.size())};

  frame_plan(Function& kernel, unsigned width) : stretches(stretches_of(kernel)) {
    for (const stretch& each : stretches) {
      for (const BasicBlock* block : each.blocks) owners[block] = &each;
    }
    for (const Instruction& each : instructions(kernel)) {
      const auto* array = dyn_cast<AllocaInst>(&each);
      if (is_remade(each) ? !is_room(each) : !crosses_stretches(each)) continue;
      const std::uint64_t bytes = width * lane_bytes(each);
      const Align usual(std::clamp<std::uint64_t>(PowerOf2Ceil(bytes), 1, 128));
      offsets[&each] =
          room.add(bytes, array != nullptr ? std::max(usual, array->getAlign()) : usual);
    }
    refuse_if_huge(room, kernel);
  }

  bool is_entry(const BasicBlock* block) const { return owners.lookup(block)->blocks[0] == block; }

  /// A phi in an entry, whose value lanes bring with them.
  bool is_brought(const Instruction& value) const {
    return isa<PHINode>(value) && is_entry(value.getParent());
  }

  bool crosses_stretches(const Instruction& value) const {
    return is_brought(value) || any_of(value.uses(), [&](const Use& use) {
             const auto* user = cast<Instruction>(use.getUser());
             const auto* phi = dyn_cast<PHINode>(user);
             return owners.lookup(phi != nullptr
                                      ? phi->getIncomingBlock(use)
                                      : user->getParent()) != owners.lookup(value.getParent());
           });
  }
};

/// Reaches the frame for the code of a stretch from `start` on. What it loads, it loads there.
class frame_user {
 public:
  frame_user(const frame_plan& plan, Instruction* start) : plan_(plan), start_(start) {}

  /// The value as this code may use it.
  Value* own(Value* value) {
    auto* made = dyn_cast<Instruction>(value);
    if (made == nullptr ||
        (plan_.owners.lookup(made->getParent()) == plan_.owners.lookup(start_.GetInsertBlock()) &&
         !is_remade(*made) && !plan_.is_brought(*made)))
      return value;
    Value*& known = copies_[made];
    start_.SetCurrentDebugLocation(made->getDebugLoc());
    if (known == nullptr) known = copy_of(*made);
    return known;
  }

  void save(Value* value, const Instruction& as, Instruction* before) {
    IRBuilder<> at(before);
    typed(at.CreateStore(value, lane_address(at, as)));
  }

 private:
  Value* copy_of(Instruction& value) {
    if (calls(value, "__lp_lane")) return lane();
    if (calls(value, "__lp_frame")) return frame();
    if (calls(value, "__lp_posts")) return byte_at(start_, frame(), plan_.offsets.lookup(&value));
    if (is_room(value))
      return start_.CreateAddrSpaceCast(lane_address(start_, value), value.getType());
    if (is_remade(value)) return start_.Insert(value.clone());
    return typed(start_.CreateLoad(value.getType(), lane_address(start_, value)));
  }

  Value* lane_address(IRBuilder<>& at, const Instruction& value) {
    Value* all = byte_at(at, frame(), plan_.offsets.lookup(&value));
    if (index_ == nullptr) index_ = start_.CreateZExt(lane(), at.getInt64Ty());
    return at.CreateGEP(ArrayType::get(at.getInt8Ty(), lane_bytes(value)), all, index_);
  }

  Value* frame() {
    if (frame_ == nullptr) frame_ = make_call(start_, pointer_type(start_), "__lp_frame");
    return frame_;
  }

  Value* lane() {
    if (lane_ == nullptr) lane_ = make_call(start_, start_.getInt32Ty(), "__lp_lane");
    return lane_;
  }

  const frame_plan& plan_;
  IRBuilder<> start_;
  DenseMap<const Value*, Value*> copies_;
  Value* frame_ = nullptr;
  Value* lane_ = nullptr;
  Value* index_ = nullptr;
};

}  // namespace

std::uint64_t make_frames(Function& kernel, unsigned width) {
  const frame_plan plan(kernel, width);
  std::vector<Instruction*> replaced;
  for (const stretch& own : plan.stretches) {
    std::vector<Instruction*> code;
    for (BasicBlock* block : own.blocks) {
      for (Instruction& each : *block)
        (is_remade(each) || plan.is_brought(each) ? replaced : code).push_back(&each);
    }
    // A site runs once for all its lanes, so it shares nothing with the code after it.
    Instruction* start = (own.site != nullptr ? own.site : own.mark)->getNextNode();
    frame_user meeting(plan, own.mark->getNextNode());
    frame_user body(plan, start);
    for (Instruction* each : code) {
      for (Use& use : each->operands()) use.set((each == own.site ? meeting : body).own(use));
      if (plan.offsets.count(each) != 0) {
        body.save(each, *each,
                  each == own.site     ? start
                  : isa<PHINode>(each) ? each->getParent()->getFirstNonPHI()
                                       : each->getNextNode());
      }
      BasicBlock* next = each->isTerminator() ? each->getParent()->getSingleSuccessor() : nullptr;
      if (next == nullptr || !plan.is_entry(next)) continue;
      for (PHINode& phi : next->phis())
        body.save(body.own(phi.getIncomingValueForBlock(each->getParent())), phi, each);
    }
  }
  for (Instruction* each : replaced) each->dropAllReferences();
  for (Instruction* each : replaced) each->eraseFromParent();
  return alignTo(plan.room.bytes, frame_alignment);
}

}  // namespace lanepack::detail::transform
