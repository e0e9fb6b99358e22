// The loads and stores of a private array.
#pragma once

#include <llvm/ADT/SetVector.h>

#include <vector>

#include "transform/ir/calls.hpp"

namespace lanepack::detail::transform {

struct array_uses {
  std::vector<llvm::Instruction*> accesses;
  std::uint64_t grain = 0;  // The largest scalar that is read or written, in bytes.
  bool are_all_known = true;

  explicit array_uses(llvm::AllocaInst& array) {
    using namespace llvm;
    SetVector<Value*> pointers;
    pointers.insert(&array);
    for (size_t k = 0; k < pointers.size(); ++k) {
      for (const Use& use : pointers[k]->uses()) {
        if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(use.getUser())) {
          pointers.insert(use.getUser());
        } else {
          add(use, array.getModule()->getDataLayout());
        }
      }
    }
    for (Value* pointer : pointers) {
      if (!isa<PHINode, SelectInst>(pointer)) continue;
      are_all_known &= all_of(cast<User>(pointer)->operands(), [&](Value* given) {
        return !given->getType()->isPointerTy() || pointers.contains(given);
      });
    }
  }

 private:
  void add(const llvm::Use& use, const llvm::DataLayout& sizes) {
    using namespace llvm;
    auto* user = cast<Instruction>(use.getUser());
    if (isa<ICmpInst>(user)) return;
    if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1)) {
      const std::uint64_t bytes = sizes.getTypeStoreSize(getLoadStoreType(user)->getScalarType());
      are_all_known &= isPowerOf2_64(bytes) && bytes <= 8 && getLoadStoreAlignment(user) >= bytes;
      grain = std::max(grain, bytes);
      accesses.push_back(user);
    } else {
      are_all_known = false;
    }
  }
};

}  // namespace lanepack::detail::transform
