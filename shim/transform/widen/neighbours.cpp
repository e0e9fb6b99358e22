#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "transform/ir/library.hpp"
#include "transform/widen/shapes.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// An address as a constant, and a sum of values that are each extended in some way and scaled.
struct address_sum {
  std::map<std::pair<const Value*, unsigned>, std::int64_t> terms;
  std::int64_t offset = 0;

  address_sum(const Value* pointer, const DataLayout& sizes) : sizes_(sizes) {
    pointer = pointer->stripPointerCasts();
    for (; isa<GEPOperator>(pointer);
         pointer = cast<User>(pointer)->getOperand(0)->stripPointerCasts()) {
      const auto* address = cast<GEPOperator>(pointer);
      for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
        if (StructType* record = step.getStructTypeOrNull()) {
          const unsigned field = cast<ConstantInt>(step.getOperand())->getZExtValue();
          add(sizes.getStructLayout(record)->getElementOffset(field), 1);
        } else {
          add(step.getOperand(), Instruction::SExt, sizes.getTypeAllocSize(step.getIndexedType()));
        }
      }
    }
    terms[{pointer, 0}] = 1;
  }

 private:
  void add(std::uint64_t number, std::uint64_t scale) {
    offset = static_cast<std::int64_t>(offset + number * scale);
  }

  void add(const Value* value, unsigned extension, std::uint64_t scale) {
    const auto* made = dyn_cast<Instruction>(value);
    const bool is_long = value->getType()->isIntegerTy(64);
    const bool is_signed = is_long || extension == Instruction::SExt;
    if (const auto* number = dyn_cast<ConstantInt>(value)) {
      add(is_signed ? number->getSExtValue() : number->getZExtValue(), scale);
    } else if (is_long && isa<SExtInst, ZExtInst>(value)) {
      add(made->getOperand(0), made->getOpcode(), scale);
    } else if (made != nullptr && made->getOpcode() == Instruction::Add &&
               isa<ConstantInt>(made->getOperand(1)) &&
               (is_long || (is_signed && made->hasNoSignedWrap()) ||
                MaskedValueIsZero(made->getOperand(0),
                                  cast<ConstantInt>(made->getOperand(1))->getValue(), sizes_))) {
      add(made->getOperand(0), extension, scale);
      add(made->getOperand(1), extension, scale);
    } else {
      std::int64_t& known = terms[{value, is_long ? 0 : extension}];
      known = static_cast<std::int64_t>(known + scale);
    }
  }

  const DataLayout& sizes_;
};

/// Loads, or stores, of one type from one address, by their offsets from it.
using family = std::map<std::int64_t, Instruction*>;

/// Loads move up to the first of them, and stores down to the last.
void merge(ArrayRef<Instruction*> run, std::int64_t item_bytes) {
  const bool stores = isa<StoreInst>(run[0]);
  const auto* kept = std::min_element(run.begin(), run.end(), [&](Instruction* a, Instruction* b) {
    return stores ? b->comesBefore(a) : a->comesBefore(b);
  });
  IRBuilder<> at(*kept);
  Type* type = FixedVectorType::get(getLoadStoreType(*kept), run.size());
  Value* start = byte_at(at, getLoadStorePointerOperand(*kept), (run.begin() - kept) * item_bytes);
  const Align alignment = getLoadStoreAlignment(run[0]);
  Value* all = stores ? static_cast<Value*>(UndefValue::get(type))
                      : at.CreateAlignedLoad(type, start, alignment);
  for (size_t k = 0; k < run.size(); ++k) {
    if (stores) all = at.CreateInsertElement(all, run[k]->getOperand(0), k);
    if (!stores) run[k]->replaceAllUsesWith(at.CreateExtractElement(all, k));
  }
  if (stores) at.CreateAlignedStore(all, start, alignment);
  for (Instruction* each : run) each->eraseFromParent();
}

bool may_merge(const shapes& known, Instruction& access, const DataLayout& sizes) {
  Type* type = getLoadStoreType(&access);
  const shape address = known.of(getLoadStorePointerOperand(&access));
  const std::uint64_t bytes = sizes.getTypeStoreSize(type);
  // Neighbouring lanes may have the neighbouring items, and then whole vectors move as they are.
  const bool is_dense = address.likely && static_cast<std::uint64_t>(*address.likely) <= bytes;
  return !is_dense && !access.isVolatile() && !access.isAtomic() &&
         !access.hasMetadata(own_access) && (type->isIntegerTy() || type->isFloatingPointTy()) &&
         isPowerOf2_64(bytes) && bytes <= 8;
}

}  // namespace

void merge_neighbours(Function& kernel, unsigned width) {
  const shapes known(kernel, width);
  const DataLayout& sizes = kernel.getParent()->getDataLayout();
  std::vector<family> families;
  for (BasicBlock& block : kernel) {
    // Those that may still grow. No access moves past a store of another's, nor a store past a
    // load.
    std::map<std::pair<Type*, decltype(address_sum::terms)>, size_t> open;
    bool are_stores = false;
    for (Instruction& each : block) {
      const bool is_member = isa<LoadInst, StoreInst>(each) && may_merge(known, each, sizes);
      if (!each.mayReadOrWriteMemory()) continue;
      if (are_stores != each.mayWriteToMemory() || (are_stores && !is_member)) open.clear();
      are_stores = each.mayWriteToMemory();
      if (!is_member) continue;
      const address_sum address(getLoadStorePointerOperand(&each), sizes);
      const std::pair key(getLoadStoreType(&each), address.terms);
      const auto found = open.find(key);
      if (are_stores && (found == open.end() || families[found->second].count(address.offset) != 0))
        open.clear();
      const auto [own, is_new] = open.try_emplace(key, families.size());
      if (is_new) families.emplace_back();
      families[own->second].emplace(address.offset, &each);
    }
  }
  for (const family& each : families) {
    const auto bytes =
        static_cast<std::int64_t>(sizes.getTypeStoreSize(getLoadStoreType(each.begin()->second)));
    for (auto first = each.begin(); first != each.end();) {
      SmallVector<Instruction*> run;
      for (auto next = first; next != each.end() && run.size() < 16 &&
                              next->first == first->first + bytes * static_cast<int>(run.size());
           ++next)
        run.push_back(next->second);
      if (run.size() != 3) run.resize(size_t{1} << Log2_64(run.size()));
      std::advance(first, run.size());
      if (run.size() > 1) merge(run, bytes);
    }
  }
}

}  // namespace lanepack::detail::transform
