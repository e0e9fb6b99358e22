// Costs are in rough cycles for one work-item, on a CPU whose vectors have eight words.
#include <cmath>

#include "transform/ir/library.hpp"
#include "transform/widen/unsplit.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

constexpr double vector_words = 8;

struct costs {
  double single = 0;
  double widened = 0;
};

costs costs_of(const shapes& known, Instruction& each, bool is_unsplit) {
  const DataLayout& sizes = each.getModule()->getDataLayout();
  if (!known.is_varying(&each) || isa<PHINode, GetElementPtrInst, SExtInst, ZExtInst>(each))
    return {};
  if (each.isTerminator()) {  // Such a branch is mispredicted, unless it tests an id against a
                              // size.
    const auto* test = dyn_cast<ICmpInst>(each.getOperand(0));
    return {test != nullptr && known.of(test->getOperand(0)).likely ? 1.0 : 6.0, 0.5};
  }
  const Value* pointer = getLoadStorePointerOperand(&each);
  Type* type = pointer != nullptr ? getLoadStoreType(&each) : each.getType();
  const double bytes = type->isVoidTy() ? 4 : static_cast<double>(sizes.getTypeStoreSize(type));
  const double words = std::ceil(bytes / 4);
  const double vectors = std::ceil(words / vector_words);
  if (pointer == nullptr) {
    const double weight = isa<CallInst>(each) && !calls(each, "llvm.") ? 2 : 1;
    return {weight * vectors, weight * std::max<double>(words, components_of(type)) / vector_words};
  }
  if (is_unsplit) return {vectors, words / vector_words};
  const double step = std::abs(static_cast<double>(known.of(pointer).likely.value_or(1 << 20)));
  const double shuffles = std::log2(components_of(type));
  if (step <= bytes || (isa<LoadInst>(each) && step <= 8 * bytes))
    return {vectors,
            std::max<double>(step / 4, components_of(type)) * (1 + shuffles) / vector_words};
  return {vectors, (isa<LoadInst>(each) ? 1.5 : 2.5) * vectors + words * shuffles / vector_words};
}

}  // namespace

bool is_worth_widening(Function& kernel, unsigned width) {
  const shapes known(kernel, width);
  const DenseSet<const Value*> unsplit = find_unsplit(known);
  double saved = 0;
  for (Instruction& each : instructions(kernel)) {
    const costs own = costs_of(known, each, unsplit.contains(&each));
    saved += (own.single - own.widened) * known.nest.likely_runs(known.nest.place(each));
  }
  return saved >= 0;
}

}  // namespace lanepack::detail::transform
