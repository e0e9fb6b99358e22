#include "transform/widen/divergence.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

// Each party of lanes is followed from the branch, and named for the block at which it formed.
void divergence::part_at(unsigned place) {
  std::map<unsigned, unsigned> waiting;
  const auto join = [&](unsigned at) {
    joins_[at] = true;
    waiting[at] = at;
  };
  const auto scatter = [&](const loop_span& loop) {
    scattering_.insert(&loop);
    waiting.erase(waiting.begin(), waiting.upper_bound(loop.last));
    for (unsigned from = loop.first; from <= loop.last; ++from) {
      for (const BasicBlock* next : successors(nest_.blocks[from])) {
        if (!loop.holds(nest_.place(next))) join(nest_.place(next));
      }
    }
  };
  for (const BasicBlock* next : successors(nest_.blocks[place]))
    waiting[nest_.place(next)] = nest_.place(next);

  while (waiting.size() > 1) {
    const auto [here, party] = *waiting.begin();
    waiting.erase(waiting.begin());
    // Parties that enter a loop at different blocks may meet anywhere in it, on any trip.
    const loop_span* tangle = nullptr;
    for (auto* loop = nest_.around(here); loop && !loop->holds(place); loop = loop->outer)
      tangle = loop->has_one_entry ? tangle : loop;
    if (tangle != nullptr) {
      for (unsigned inner = tangle->first; inner <= tangle->last; ++inner) {
        joins_[inner] = true;
        scattering_.insert(nest_.around(inner));
      }
      scatter(*tangle);
    } else if (const loop_span* loop = nest_.ending_at(here)) {
      if (loop->holds(place)) scatter(*loop);
    } else {
      for (const BasicBlock* next : successors(nest_.blocks[here])) {
        if (waiting.try_emplace(nest_.place(next), party).first->second != party)
          join(nest_.place(next));
      }
    }
  }
  reunions[place] = waiting.empty() ? nest_.blocks.size() - 1 : waiting.begin()->first;
}

}  // namespace lanepack::detail::transform
