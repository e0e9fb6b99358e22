#include "lower/frames.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "lower/c_types.hpp"
#include "lower/calls.hpp"
#include "lower/protocol.hpp"
#include "lower/refusal.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

bool crosses_stretches(const Instruction& value, const division& parts) {
  if (isa<PHINode>(value) && parts.is_entry(value.getParent())) return true;
  return any_of(value.uses(), [&](const Use& use) {
    const auto* user = cast<Instruction>(use.getUser());
    const auto* phi = dyn_cast<PHINode>(user);
    return parts.owner(phi != nullptr ? phi->getIncomingBlock(use) : user->getParent()) !=
           parts.owner(value.getParent());
  });
}

}  // namespace

frame_plan::frame_plan(const Function& kernel, const division& parts, unsigned width)
    : sizes_(kernel.getParent()->getDataLayout()),
      room_{frame_alignment + parts.stretches.size() * sizeof(std::uint64_t)} {
  for (const Instruction& each : instructions(kernel)) {
    const auto* array = dyn_cast<AllocaInst>(&each);
    if (array != nullptr && !array->isStaticAlloca())
      throw refusal(place_of(each), unsupported("arrays of variable length"));
    if (array != nullptr || calls(each, "__lp_posts") ||
        (!is_fixed(each) && crosses_stretches(each, parts))) {
      const std::uint64_t bytes = width * lane_bytes(each);
      const Align usual(std::clamp<std::uint64_t>(PowerOf2Ceil(bytes), 1, 128));
      offsets_[&each] =
          room_.add(bytes, array != nullptr ? std::max(usual, array->getAlign()) : usual);
    }
  }
  if (room_.bytes >> 31 != 0)
    throw refusal(place_of(kernel), unsupported("2 GiB of private memory in a subgroup"));
}

bool frame_plan::is_fixed(const Instruction& value) {
  return isa<AllocaInst>(value) || calls(value, "__lp_posts") || calls(value, "__lp_lane") ||
         calls(value, "__lp_frame") || calls(value, "__translate_sampler_initializer");
}

std::uint64_t frame_plan::lane_bytes(const Value& value) const {
  if (const auto* array = dyn_cast<AllocaInst>(&value))
    return alignTo(*array->getAllocationSizeInBits(sizes_) / 8, array->getAlign());
  if (calls(value, "__lp_posts"))
    return cast<ConstantInt>(cast<CallInst>(value).getArgOperand(0))->getZExtValue();
  const auto* vector = dyn_cast<FixedVectorType>(value.getType());
  return PowerOf2Ceil(vector != nullptr ? vector->getNumElements() : 1) *
         PowerOf2Ceil(sizes_.getTypeStoreSize(value.getType()->getScalarType()));
}

std::string frame_plan::start_of(const Value& value) const {
  return "(lp_cpu_pointer)frame + " + std::to_string(offsets_.lookup(&value));
}

std::string frame_plan::slot(const Value& value) const {
  return "((global " + c_type(value.getType()) + "*)(" + start_of(value) + "))[lane]";
}

std::string frame_plan::fixed(const Instruction& value) const {
  if (calls(value, "__lp_lane")) return "lane";
  if (calls(value, "__lp_frame")) return "((lp_cpu_pointer)frame)";
  if (calls(value, "__lp_posts")) return "(" + start_of(value) + ")";
  return "(" + start_of(value) + " + lane * " + std::to_string(lane_bytes(value)) + ")";
}

std::uint64_t frame_plan::bytes() const { return alignTo(room_.bytes, frame_alignment); }

}  // namespace lanepack::lower
