// Laying out memory, and reaching a subgroup's frame.
#pragma once

#include <llvm/Analysis/ConstantFolding.h>

#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {

/// Places things one after another.
struct layout {
  std::uint64_t bytes = 0;

  std::uint64_t add(std::uint64_t size, llvm::Align alignment) {
    bytes = llvm::alignTo(bytes, alignment) + size;
    return bytes - size;
  }
};

inline void refuse_if_huge(const layout& frame, const llvm::Function& kernel) {
  if (frame.bytes >> 31 != 0)
    throw refusal(place_of(kernel), unsupported("2 GiB of private memory in a subgroup"));
}

/// The room that an array, an `__lp_posts` or any other value takes each time that it is kept.
inline std::uint64_t lane_bytes(const llvm::Instruction& value) {
  using namespace llvm;
  const DataLayout& sizes = value.getModule()->getDataLayout();
  if (const auto* array = dyn_cast<AllocaInst>(&value)) {
    if (!array->isStaticAlloca())
      throw refusal(place_of(value), unsupported("arrays of variable length"));
    return alignTo(*array->getAllocationSizeInBits(sizes) / 8, array->getAlign());
  }
  if (calls(value, "__lp_posts")) return cast<ConstantInt>(value.getOperand(0))->getZExtValue();
  return PowerOf2Ceil(components_of(value.getType())) *
         PowerOf2Ceil(sizes.getTypeStoreSize(value.getType()->getScalarType()));
}

/// A variable's first value. Throws `unsupported`.
inline std::string bytes_of(const llvm::GlobalVariable& variable) {
  using namespace llvm;
  const std::string name = "'" + variable.getName().str() + "'";
  if (!variable.hasInitializer()) throw unsupported(name + ", which is declared and not defined");
  const DataLayout& sizes = variable.getParent()->getDataLayout();
  auto* value = const_cast<Constant*>(variable.getInitializer());
  std::string bytes(sizes.getTypeAllocSize(value->getType()), '\0');
  for (size_t k = 0; k < bytes.size() && !value->isNullValue(); ++k) {
    const Constant* byte =
        ConstantFoldLoadFromConst(value, Type::getInt8Ty(value->getContext()), APInt(64, k), sizes);
    if (isa_and_nonnull<UndefValue>(byte)) continue;
    if (!isa_and_nonnull<ConstantInt>(byte))
      throw unsupported("an address in the value of " + name);
    bytes[k] = static_cast<char>(cast<ConstantInt>(byte)->getZExtValue());
  }
  return bytes;
}

inline llvm::Value* byte_at(llvm::IRBuilder<>& at, llvm::Value* start, std::uint64_t offset) {
  return at.CreateConstGEP1_64(at.getInt8Ty(), start, offset);
}

/// The metadata of a load or a store whose memory holds only that type, with its padding in C.
constexpr const char* typed_access = "lanepack.typed";

inline llvm::Instruction* typed(llvm::Instruction* access) {
  access->setMetadata(typed_access, llvm::MDNode::get(access->getContext(), {}));
  return access;
}

/// The metadata of an access to an interleaved private array, where idle lanes have room too.
constexpr const char* own_access = "lanepack.own";

/// Where a frame has the mask of the lanes that wait for a stretch.
constexpr std::uint64_t waiting_offset(size_t stretch) {
  return frame_alignment + stretch * sizeof(std::uint64_t);
}

inline llvm::Value* load_waiting(llvm::IRBuilder<>& at, llvm::Value* frame, size_t stretch) {
  return typed(at.CreateLoad(at.getInt64Ty(), byte_at(at, frame, waiting_offset(stretch))));
}

inline void store_waiting(llvm::IRBuilder<>& at, llvm::Value* frame, size_t stretch,
                          llvm::Value* lanes) {
  typed(at.CreateStore(lanes, byte_at(at, frame, waiting_offset(stretch))));
}

}  // namespace lanepack::detail::transform
