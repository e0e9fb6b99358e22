// Running candidates in this process.
#include <set>

#include "call/engine_state.hpp"
#include "lanepack/tuner.hpp"
#include "tune/rounds.hpp"
#include "tune/task.hpp"

namespace lanepack {
namespace {

/// The sample, and an engine for each candidate so far.
class own_bed : public test_bed {
 public:
  own_bed(const engine& owner, const tuning_task& task)
      : owner_(owner),
        lengths_(tuning_lengths(owner, task)),
        sample_(owner, {task.algorithm, task.item_bytes}, lengths_.front()) {}

  double elapsed() override { return detail::now() - start_; }

  std::uint64_t admit(const variant& tried, double /*patience*/) override {
    const engine& on = engine_for(tried);
    sample_.check(on, lengths_.back() / 3 + 1);  // Its last tile is ragged.
    for (const std::uint64_t items : lengths_) sample_.check(on, items);
    return on.detail_state().programs.spill_bytes();
  }

  double time(const variant& tried, std::uint64_t items, double /*patience*/) override {
    require_length(items);
    const engine* on = tried.backend.empty() ? nullptr : &engine_for(tried);
    const auto run = [&] { on != nullptr ? sample_.run(*on, items) : sample_.copy(items); };
    // A new bed has yet to build the program, and PoCL builds again for a much longer launch.
    if (warm_.emplace(on, items).second) run();
    return detail::seconds_of(run);
  }

  std::uint64_t bytes_moved(std::uint64_t items) override {
    require_length(items);
    return sample_.bytes_moved(items);
  }

 private:
  void require_length(std::uint64_t items) const {
    if (items == 0 || items > lengths_.front())
      throw error("the sample has from 1 to " + std::to_string(lengths_.front()) + " items");
  }

  const engine& engine_for(const variant& tried) {
    const std::tuple key{tried.backend, tried.width, tried.work_group,
                         tried.run,     tried.rows,  tried.window};
    const engine& found = engines_.try_emplace(key, owner_.queue(), tried).first->second;
    found.detail_state().programs.uses_disk = false;
    return found;
  }

  double start_ = detail::now();
  engine owner_;
  std::vector<std::uint64_t> lengths_;
  detail::sample sample_;
  std::map<std::tuple<std::string, unsigned, unsigned, unsigned, unsigned, unsigned>, engine>
      engines_;
  std::set<std::pair<const engine*, std::uint64_t>> warm_;
};

}  // namespace

std::unique_ptr<test_bed> make_test_bed(const engine& owner, const tuning_task& task) {
  return std::make_unique<own_bed>(owner, task);
}

}  // namespace lanepack
