#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "transform/ir/loops.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {
namespace {

/// Blocks that stay together: a loop, or one block.
struct cluster {
  std::vector<llvm::BasicBlock*> blocks;
  llvm::BasicBlock* start = nullptr;
  bool is_loop = false;
  bool waits = false;
  unsigned end = 0;      // Of a loop, in the source.
  unsigned awaited = 0;  // Jumps to it from clusters that have no place yet.
};

struct flow_node {
  llvm::BasicBlock* block = nullptr;
  std::vector<flow_node*> next;
  cluster* owner = nullptr;
};

}  // namespace
}  // namespace lanepack::detail::transform

template <>
struct llvm::GraphTraits<lanepack::detail::transform::flow_node*> {
  using NodeRef = lanepack::detail::transform::flow_node*;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static ChildIteratorType child_begin(NodeRef node) { return node->next.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->next.end(); }
};

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

using source_places = DenseMap<const BasicBlock*, unsigned>;

/// The kernel or the body of a loop, without the jumps back to its start.
class flow_graph {
 public:
  flow_graph(const cluster& whole, const source_places& places) : places_(places) {
    for (BasicBlock* block : whole.blocks) nodes_[block].block = block;
    for (auto& [block, node] : nodes_) {
      for (BasicBlock* next : successors(node.block)) {
        if (next != whole.start && nodes_.count(next) != 0) node.next.push_back(&nodes_[next]);
      }
    }
    std::vector<std::pair<std::vector<flow_node*>, bool>> components;
    for (auto each = scc_begin(&nodes_[whole.start]); !each.isAtEnd(); ++each)
      components.emplace_back(*each, each.hasCycle());
    for (const auto& [members, is_loop] : reverse(components)) add_cluster(members, is_loop);
  }

  /// Each after all that lead to it, and otherwise as in the source.
  std::vector<const cluster*> in_order() {
    const auto each_way_out = [&](const cluster& from, const auto& visit) {
      for (BasicBlock* block : from.blocks) {
        for (const flow_node* next : nodes_[block].next) {
          if (next->owner != &from) visit(*next->owner);
        }
      }
    };
    for (const cluster& each : clusters_) each_way_out(each, [](cluster& to) { ++to.awaited; });
    std::vector<const cluster*> all;
    for (std::map<unsigned, const cluster*> ready{{0, &clusters_.front()}}; !ready.empty();) {
      all.push_back(ready.extract(ready.begin()).mapped());
      each_way_out(*all.back(), [&](cluster& to) {
        if (--to.awaited == 0) ready[places_.lookup(to.start)] = &to;
      });
    }
    return all;
  }

 private:
  void add_cluster(const std::vector<flow_node*>& members, bool is_loop) {
    cluster* own = &clusters_.emplace_back();
    own->is_loop = is_loop;
    for (flow_node* node : members) node->owner = own;
    SetVector<cluster*> sources;
    bool has_site = false;
    for (const flow_node* node : members) {
      has_site |= any_of(*node->block, is_site);
      own->waits |= is_loop && any_of(*node->block, watches_memory);
      bool is_entry = !is_loop;
      for (const BasicBlock* from : predecessors(node->block)) {
        if (owner_of(from) == own) continue;
        sources.insert(owner_of(from));
        is_entry = true;
      }
      if (is_entry && (own->start == nullptr || place(node->block) < place(own->start)))
        own->start = node->block;
    }
    if (is_loop) own->end = end_of(*own);

    // The code before a `break` is within its loop. So is what follows a wait, up to the next site,
    // so that a lane that takes a lock gives it back before the others try again.
    cluster* host = sources.size() == 1 && clusters_.size() > 1 ? sources.front() : nullptr;
    if (host != nullptr && host->is_loop &&
        ((host->waits && !has_site) ||
         (place(host->start) < place(own->start) && place(own->start) < host->end))) {
      clusters_.pop_back();
      own = host;
    }
    for (flow_node* node : members) (node->owner = own)->blocks.push_back(node->block);
  }

  /// A loop statement ends at its own last jump back, wherever a `goto` may come from.
  unsigned end_of(const cluster& loop) {
    std::pair<bool, unsigned> last;
    for (const BasicBlock* from : predecessors(loop.start)) {
      if (owner_of(from) == &loop)
        last = std::max(last, {from->getTerminator()->hasMetadata("llvm.loop"), place(from)});
    }
    return last.second;
  }

  cluster* owner_of(const BasicBlock* block) {
    const auto found = nodes_.find(block);
    return found != nodes_.end() ? found->second.owner : nullptr;
  }
  unsigned place(const BasicBlock* block) const { return places_.lookup(block); }

  const source_places& places_;
  std::map<const BasicBlock*, flow_node> nodes_;
  std::deque<cluster> clusters_;
};

void add_in_order(const cluster& whole, const source_places& places,
                  std::vector<BasicBlock*>& order) {
  const size_t first = order.size();
  flow_graph graph(whole, places);
  for (const cluster* each : graph.in_order()) {
    if (each->is_loop) {
      add_in_order(*each, places, order);
    } else {
      order.push_back(each->start);
    }
  }
  if (!whole.is_loop) return;
  SmallVector<BasicBlock*> returning;
  for (BasicBlock* block : drop_begin(order, first)) {
    if (is_contained(successors(block), whole.start)) returning.push_back(block);
  }
  order.push_back(SplitBlockPredecessors(whole.start, returning, ""));
}

}  // namespace

void arrange(Function& kernel) {
  if (any_of(instructions(kernel), watches_memory)) split_at_sites(kernel);
  cluster whole{{}, &kernel.front()};
  source_places places;
  for (BasicBlock& block : kernel) {
    places[&block] = whole.blocks.size();
    whole.blocks.push_back(&block);
  }
  std::vector<BasicBlock*> order;
  add_in_order(whole, places, order);
  for (size_t k = 1; k < order.size(); ++k) order[k]->moveAfter(order[k - 1]);
}

}  // namespace lanepack::detail::transform
