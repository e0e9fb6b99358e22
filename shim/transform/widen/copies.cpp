#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "transform/ir/library.hpp"
#include "transform/widen/array_uses.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Makes loads and stores of it, in units that the arrays at its ends have too.
void expand_copy(MemIntrinsic& copy, const DenseMap<const Value*, std::uint64_t>& grains) {
  auto* transfer = dyn_cast<MemTransferInst>(&copy);
  const std::uint64_t bytes = cast<ConstantInt>(copy.getLength())->getZExtValue();
  std::uint64_t unit = 0;
  std::array<Align, 2> alignments;
  for (unsigned k = 0; k < (transfer != nullptr ? 2U : 1U); ++k) {
    Value* end = copy.getArgOperand(k);
    alignments[k] = std::max(copy.getParamAlign(k).valueOrOne(),
                             getKnownAlignment(end, copy.getModule()->getDataLayout()));
    const auto grain = grains.find(getUnderlyingObject(end, 0));
    if (grain != grains.end())
      unit |= (grain->second != 0 ? grain->second : 4) | alignments[k].value();
  }
  unit = MinAlign(unit != 0 ? unit : 4, bytes);

  IRBuilder<> at(&copy);
  Type* item = at.getIntNTy(8 * unit);
  const auto move = [&](Value* index, unsigned count) {
    Type* type = count > 1 ? FixedVectorType::get(item, count) : item;
    Value* value = nullptr;
    if (transfer != nullptr) {
      value = at.CreateAlignedLoad(type, at.CreateGEP(item, transfer->getRawSource(), index),
                                   commonAlignment(alignments[1], unit), copy.isVolatile());
    } else {
      value = at.CreateMul(at.CreateZExt(copy.getArgOperand(1), item),
                           at.getInt(APInt::getSplat(8 * unit, APInt(8, 1))));
      if (count > 1) value = at.CreateVectorSplat(count, value);
    }
    at.CreateAlignedStore(value, at.CreateGEP(item, copy.getRawDest(), index),
                          commonAlignment(alignments[0], unit), copy.isVolatile());
  };
  if (bytes / unit <= 32) {
    for (std::uint64_t done = 0, count = 16; done < bytes / unit; done += count) {
      while (done + count > bytes / unit) count /= 2;
      move(at.getInt64(done), count);
    }
  } else {
    BasicBlock* before = copy.getParent();
    BasicBlock* loop = before->splitBasicBlock(&copy);
    BasicBlock* after = loop->splitBasicBlock(&copy);
    loop->getTerminator()->eraseFromParent();
    at.SetInsertPoint(loop);
    PHINode* index = at.CreatePHI(at.getInt64Ty(), 2);
    move(index, 1);
    Value* next = at.CreateAdd(index, at.getInt64(1));
    at.CreateCondBr(at.CreateICmpNE(next, at.getInt64(bytes / unit)), loop, after);
    index->addIncoming(at.getInt64(0), before);
    index->addIncoming(next, loop);
  }
  copy.eraseFromParent();
}

}  // namespace

void expand_copies(Function& kernel) {
  DenseMap<const Value*, std::uint64_t> grains;
  std::vector<MemIntrinsic*> copies;
  for (Instruction& each : instructions(kernel)) {
    if (auto* array = dyn_cast<AllocaInst>(&each)) grains[array] = array_uses(*array).grain;
    auto* copy = dyn_cast<MemIntrinsic>(&each);
    if (copy != nullptr && isa<ConstantInt>(copy->getLength()) && !isa<MemMoveInst>(copy))
      copies.push_back(copy);
  }
  for (MemIntrinsic* copy : copies) expand_copy(*copy, grains);
}

}  // namespace lanepack::detail::transform
