#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "transform/ir/calls.hpp"
#include "transform/passes/passes.hpp"
#include "transform/runtime/constants.h"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// A bit for each local array, and the lowest for all volatile global memory. Arrays may share one.
using arrays = std::uint64_t;

struct accesses {
  arrays read = 0;
  arrays written = 0;
  /// A lane that may hold a lock must not wait for those that want it.
  bool may_lock = false;

  bool clashes_with(const accesses& other) const {
    return !other.may_lock &&
           ((written & (other.read | other.written)) | (read & other.written)) != 0;
  }
  /// True if that added any.
  bool add(const accesses& other) {
    const bool grows =
        ((other.read & ~read) | (other.written & ~written)) != 0 || other.may_lock > may_lock;
    *this = {read | other.read, written | other.written, may_lock || other.may_lock};
    return grows;
  }
};

class array_finder {
 public:
  accesses of(const Instruction& instruction) {
    const auto behind = [&](const Value* pointer) {
      return find(pointer, instruction.isVolatile());
    };
    if (isa<LoadInst>(instruction)) return {behind(instruction.getOperand(0)), 0};
    if (isa<StoreInst>(instruction)) return {0, behind(instruction.getOperand(1))};
    if (const auto* copy = dyn_cast<MemTransferInst>(&instruction))
      return {behind(copy->getRawSource()), behind(copy->getRawDest())};
    accesses all;
    all.may_lock = !instruction.use_empty() && callee_of(instruction).contains("xchg");
    if (const auto* call = dyn_cast<CallInst>(&instruction)) {
      for (const Value* given : call->args()) {
        if (given->getType()->isPointerTy())
          (calls(*call, "vload") ? all.read : all.written) |= behind(given);
      }
    }
    return all;
  }

 private:
  /// What an offset or a cast starts from. A kernel may step a pointer thousands of times.
  const Value* start_of(const Value* pointer) {
    const Value* start = pointer;
    while (starts_.count(start) == 0 && isa<GetElementPtrInst, AddrSpaceCastInst>(start))
      start = cast<Instruction>(start)->getOperand(0);
    if (const Value* known = starts_.lookup(start)) start = known;
    return starts_[pointer] = start;
  }

  arrays find(const Value* pointer, bool is_volatile) {
    const auto [known, is_new] = found_.try_emplace({start_of(pointer), is_volatile});
    if (is_new) known->second = search(known->first.first, is_volatile);
    return known->second;
  }

  arrays search(const Value* pointer, bool is_volatile) {
    SmallVector<const Value*> objects;
    getUnderlyingObjects(pointer, objects, nullptr, 0);
    arrays found = 0;
    for (const Value* object : objects) {
      const unsigned space = object->getType()->getPointerAddressSpace();
      if (space == local_space && isa<Argument, GlobalVariable>(object)) {
        found |= arrays{2} << numbers_.try_emplace(object, numbers_.size()).first->second % 63;
      } else if (space == local_space || space == any_space) {
        found = ~arrays{0};
      } else if (space == global_space && is_volatile) {
        found |= 1;
      }
    }
    return found;
  }

  DenseMap<const Value*, const Value*> starts_;
  std::map<std::pair<const Value*, bool>, arrays> found_;
  std::map<const Value*, size_t> numbers_;
};

}  // namespace

void order(Function& kernel) {
  array_finder finder;
  // What lanes may have done at the end of each block, since they last met.
  std::map<const BasicBlock*, accesses> pending;
  for (bool grew = true; grew;) {
    grew = false;
    for (BasicBlock& block : kernel) {
      accesses since;
      for (const BasicBlock* before : predecessors(&block)) since.add(pending[before]);
      for (Instruction& each : block) {
        if (is_site(each)) {
          since = {};
          continue;
        }
        const accesses own = finder.of(each);
        if (own.clashes_with(since)) {
          IRBuilder<> at(&each);
          Value* none = Constant::getNullValue(pointer_type(at));
          make_call(at, at.getInt64Ty(), "__lp_meet",
                    {none, none, at.getInt64(0), at.getInt32(LP_CPU_ANY_LANES)});
          since = {};
        }
        since.add(own);
      }
      grew |= pending[&block].add(since);
    }
  }
}

}  // namespace lanepack::detail::transform
