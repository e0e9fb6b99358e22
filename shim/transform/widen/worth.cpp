// Costs are in rough cycles for one work-item, on a CPU whose vectors have eight words.
#include <cmath>

#include "transform/ir/library.hpp"
#include "transform/widen/shapes.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

constexpr double vector_words = 8;
constexpr double trips_of_a_loop = 8;

struct costs {
  double single = 0;
  double widened = 0;
};

costs costs_of(const shapes& known, Instruction& each) {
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
  const double bytes = type->isVoidTy() ? 4 : sizes.getTypeStoreSize(type);
  const double words = std::ceil(bytes / 4);
  const double vectors = std::ceil(words / vector_words);
  if (pointer == nullptr) {
    const double weight = isa<CallInst>(each) && !calls(each, "llvm.") ? 2 : 1;
    return {weight * vectors, weight * std::max<double>(words, components_of(type)) / vector_words};
  }
  const double step = std::abs(known.of(pointer).likely.value_or(1 << 20));
  const double shuffles = std::log2(components_of(type));
  if (step <= bytes || (isa<LoadInst>(each) && step <= 8 * bytes))
    return {vectors,
            std::max<double>(step / 4, components_of(type)) * (1 + shuffles) / vector_words};
  return {vectors, (isa<LoadInst>(each) ? 1.5 : 2.5) * vectors + words * shuffles / vector_words};
}

}  // namespace

bool is_worth_widening(Function& kernel, unsigned width) {
  const shapes known(kernel, width);
  double saved = 0;
  for (Instruction& each : instructions(kernel)) {
    const loop_span* loop = known.nest.around(known.nest.place(each));
    const costs own = costs_of(known, each);
    saved += (own.single - own.widened) *
             std::pow(trips_of_a_loop, loop != nullptr ? std::min(loop->depth, 8U) : 0);
  }
  return saved >= 0;
}

}  // namespace lanepack::detail::transform
