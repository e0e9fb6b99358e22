#include "transform/widen/budget.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Each test is another way into the same masked code, which takes time to compile.
constexpr unsigned most_tests_of_a_region = 8;
constexpr size_t most_copied = 1200;

/// Whether neighbouring lanes mostly get the same answer, as they do from `id < size` or `id == 0`.
bool is_coherent(const shapes& known, const Value* condition, unsigned depth = 0) {
  const auto* made = dyn_cast<Instruction>(condition);
  if (known.of(condition).likely == 0) return true;
  if (const auto* test = dyn_cast<ICmpInst>(made)) {
    // Few subgroups hold the edge of a range, but each has a lane 0.
    const auto is_an_id = [&](const Value* side) {
      return known.of(side).likely &&
             (test->isRelational() || known.is_uniform(side) ||
              (known.of(side).term == nullptr && known.of(side).zeros < 32));
    };
    if (all_of(test->operands(), is_an_id)) return true;
    if (test->isRelational()) return false;
  }
  return depth < 6 && isa<PHINode, BinaryOperator, CastInst, CmpInst, SelectInst>(made) &&
         all_of(made->operands(), [&](Value* part) { return is_coherent(known, part, depth + 1); });
}

}  // namespace

std::set<unsigned> branches_to_test(const shapes& known) {
  const loop_nest& nest = known.nest;
  // Before each block.
  std::vector<size_t> instructions{0};
  std::vector<size_t> accesses{0};
  for (const BasicBlock* block : nest.blocks) {
    instructions.push_back(instructions.back() + block->size());
    accesses.push_back(accesses.back() + count_if(*block, [&](const Instruction& each) {
                         return isa<LoadInst, StoreInst>(each) && !known.is_uniform(&each);
                       }));
  }

  struct candidate {
    std::vector<unsigned> branches;
    size_t cost = 0;
    unsigned depth = 0;
  };
  std::map<unsigned, candidate> regions;
  for (const auto [place, end] : known.flow.reunions) {
    unsigned first = place + 1;
    for (auto* loop = nest.around(place); loop != nullptr && loop->last < end; loop = loop->outer)
      first = loop->first;
    if (accesses[first] == accesses[end] ||
        !is_coherent(known, nest.blocks[place]->getTerminator()->getOperand(0)))
      continue;
    candidate& own = regions[end];
    if (own.branches.size() == most_tests_of_a_region) continue;
    own.branches.push_back(place);
    own.cost = std::max(own.cost, instructions[end] - instructions[first]);
    for (unsigned inner = first; inner < end; ++inner)
      own.depth = std::max(own.depth, nest.around(inner) ? nest.around(inner)->depth : 0);
  }

  // Of two that hold the same loop, the outer leads to the inner.
  std::vector<candidate> ranked;
  ranked.reserve(regions.size());
  for (const auto& [end, own] : regions) ranked.push_back(own);
  stable_sort(ranked, [](const candidate& a, const candidate& b) {
    return a.depth != b.depth ? a.depth > b.depth : a.branches.front() < b.branches.front();
  });
  std::set<unsigned> chosen;
  size_t left = std::min(2 * instructions.back(), most_copied);
  for (const candidate& each : ranked) {
    if (each.cost > left) continue;
    left -= each.cost;
    chosen.insert(each.branches.begin(), each.branches.end());
  }
  return chosen;
}

}  // namespace lanepack::detail::transform
