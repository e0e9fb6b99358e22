#include "tune/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <optional>

#include "tune/neighbours.hpp"
#include "tune/rounds.hpp"

namespace lanepack::detail {
namespace {

// Shares of the budget.
constexpr double search_share = 0.8;      // For all but the final rounds,
constexpr double grace_share = 0.08;      // from which the last build may take this.
constexpr double foreign_share = 0.33;    // For back ends other than the usual one.
constexpr double candidate_share = 0.25;  // For one candidate.

constexpr double hopeless = 1.25;      // No step is taken from so far behind a width's best.
constexpr double first_patience = 20;  // Seconds, until builds show how long one takes here.
constexpr size_t screening_rounds = 5;
constexpr size_t final_rounds = 101;
constexpr size_t leaders = 5;  // Finalists besides each width's best.
constexpr double fatigue =
    1.01;  // Each step taken from a candidate makes it seem this much slower.

using variant_family = std::pair<unsigned, bool>;
variant_family family_of(const variant& shape) { return {shape.width, shape.backend == "vector"}; }

class searcher {
 public:
  searcher(test_bed& bed, const search_space& space, double budget)
      : bed_(bed), space_(space), budget_(budget), seeds_(space.seeds.begin(), space.seeds.end()) {}

  tuning_result run(const search_observer& screened) {
    const auto attempt = [&](const variant& shape) {
      const double start = bed_.elapsed();
      screened(screen(shape));
      return costs_[shape.backend] = bed_.elapsed() - start;
    };
    for (const auto& length : space_.lengths) {
      if (find(length.usual) == nullptr) attempt(length.usual);
    }
    for (const auto& length : space_.lengths) {
      if (find(length.current) == nullptr && time_left() > 0) attempt(length.current);
    }
    double abroad = 0;
    for (size_t turn = 0; time_left() > 0 || passed().empty(); ++turn) {
      // The usual back end goes first, at each width. Others may be far slower to build and to run.
      std::optional<variant> next =
          take_seed([&](const variant& seed) { return seed.backend == usual_backend(); });
      if (!next && abroad < foreign_share * budget_) next = take_foreign_seed();
      if (!next) next = take_step(turn % 4 == 1 ? space_.lengths.size() - 1 : 0);
      if (!next) next = take_foreign_seed();
      if (!next) break;
      const double cost = attempt(*next);
      if (next->backend != usual_backend()) abroad += cost;
    }
    tuning_result result;
    for (size_t length = 0; length < space_.lengths.size(); ++length)
      result.rankings.push_back(rank(length, result.rankings));
    result.candidates.assign(tried_.begin(), tried_.end());
    result.undecided = why_undecided();
    return result;
  }

 private:
  struct candidate : tuning_result::candidate {
    std::vector<variant> steps;  // Those not yet taken, last first.
    unsigned steps_taken = 0;
    bool was_too_slow = false;
  };

  double time_left() const { return search_share * budget_ - bed_.elapsed(); }

  /// The first candidate is often in the driver's cache, so it takes two to show what a build
  /// costs.
  double patience() const {
    return std::max(
        {builds_ < 2 ? first_patience : 0, candidate_share * budget_, 3 * slowest_build_});
  }

  static void rule_out(candidate& failed, const error& failure) {
    failed.failure = failure.what();
    failed.was_too_slow = dynamic_cast<const no_answer*>(&failure) != nullptr;
  }

  /// A winner must have beaten another, and each that the device would take, unless that is faulty.
  std::string why_undecided() {
    bool is_faulty = false;
    for (const auto& length : space_.lengths) {
      for (const variant& held : {length.usual, length.current}) {
        const candidate* tried = find(held);
        if (tried == nullptr || tried->was_too_slow)
          return "there was no time for " + to_string(held) + ", which the device takes today";
        is_faulty |= !tried->failure.empty();
      }
    }
    return is_faulty || passed().size() > 1 ? "" : "only one variant was timed";
  }

  /// Fastest first.
  std::vector<candidate*> passed(size_t length = 0) {
    std::vector<candidate*> found;
    for (candidate& each : tried_) {
      if (each.failure.empty() && each.seconds.size() == space_.lengths.size())
        found.push_back(&each);
    }
    std::stable_sort(found.begin(), found.end(), [&](const candidate* a, const candidate* b) {
      return a->seconds[length] < b->seconds[length];
    });
    return found;
  }

  candidate* find(const variant& shape) {
    const auto found = std::find_if(tried_.begin(), tried_.end(), [&](const auto& each) {
      return same_shape(each.shape, shape);
    });
    return found == tried_.end() ? nullptr : &*found;
  }

  /// A build that must be cut short takes the worker's other programs with it, so none is begun
  /// that seems too long.
  bool has_time_for(const std::string& backend) {
    double cost = 0;
    for (const auto& [name, seconds] : costs_) {
      if (name == backend || costs_.count(backend) == 0) cost = std::max(cost, seconds);
    }
    return passed().empty() || cost < time_left();
  }

  std::optional<variant> if_new(const variant& shape) try {
    if (!has_time_for(shape.backend)) return std::nullopt;
    const variant fitted = space_.fit(shape);
    return find(fitted) == nullptr ? std::optional(fitted) : std::nullopt;
  } catch (const error&) {
    return std::nullopt;
  }

  const std::string& usual_backend() const { return space_.lengths[0].usual.backend; }

  std::optional<variant> take_seed(const std::function<bool(const variant&)>& wanted) {
    for (auto seed = seeds_.begin();
         (seed = std::find_if(seed, seeds_.end(), wanted)) != seeds_.end();) {
      std::optional<variant> fresh = if_new(*seed);
      seed = seeds_.erase(seed);
      if (fresh) return fresh;
    }
    return std::nullopt;
  }

  /// First those of a width at which nothing has passed, then those of an untried back end.
  std::optional<variant> take_foreign_seed() {
    const auto none = [&](auto akin) { return std::none_of(tried_.begin(), tried_.end(), akin); };
    std::optional<variant> next = take_seed([&](const variant& seed) {
      return none([&](const auto& each) {
        return each.failure.empty() && family_of(each.shape) == family_of(seed);
      });
    });
    if (next) return next;
    next = take_seed([&](const variant& seed) {
      return none([&](const auto& each) { return each.shape.backend == seed.backend; });
    });
    return next ? next : take_seed([](const variant&) { return true; });
  }

  /// From the most promising candidate. The best of a slower width counts for more than its time
  /// alone would, since it may only have had a worse start.
  std::optional<variant> take_step(size_t length) {
    const std::vector<candidate*> ranked = passed(length);
    std::map<variant_family, double> best;
    for (const candidate* each : ranked)
      best.emplace(family_of(each->shape), each->seconds[length]);
    const auto cost = [&](const candidate* each) {
      const double of_width = best[family_of(each->shape)];
      if (each->steps.empty() || each->seconds[length] > hopeless * of_width) return HUGE_VAL;
      return each->seconds[length] / std::sqrt(of_width) * std::pow(fatigue, each->steps_taken);
    };
    while (!ranked.empty()) {
      candidate& from = **std::min_element(ranked.begin(), ranked.end(),
                                           [&](auto* a, auto* b) { return cost(a) < cost(b); });
      if (cost(&from) == HUGE_VAL) break;
      std::optional<variant> fresh = if_new(from.steps.back());
      from.steps.pop_back();
      if (!fresh) continue;
      ++from.steps_taken;
      return fresh;
    }
    return std::nullopt;
  }

  stopwatch stopwatch_of(candidate& timed, size_t length) {
    return [this, &timed, length]() -> std::optional<double> {
      try {
        return bed_.time(timed.shape, space_.lengths[length].items, patience());
      } catch (const error& failure) {
        rule_out(timed, failure);
        return std::nullopt;
      }
    };
  }

  /// Checks a candidate, and times it beside the first that passed.
  const candidate& screen(const variant& shape) {
    candidate& added = tried_.emplace_back();
    added.shape = shape;
    const double start = bed_.elapsed();
    const double limit =
        passed().empty() ? patience() : std::min(patience(), time_left() + grace_share * budget_);
    try {
      if (const std::uint64_t spilt = bed_.admit(shape, limit))
        throw error("spills " + std::to_string(spilt) + " bytes");
    } catch (const error& failure) {
      rule_out(added, failure);
      if (added.was_too_slow && limit < patience()) added.failure = "the budget ran out";
      return added;
    }
    ++builds_;
    slowest_build_ = std::max(slowest_build_, bed_.elapsed() - start);

    while (added.failure.empty() && added.seconds.size() < space_.lengths.size()) {
      const size_t length = added.seconds.size();
      candidate& yardstick = *std::find_if(tried_.begin(), tried_.end(),
                                           [](const auto& each) { return each.failure.empty(); });
      const auto times = interleave({stopwatch_of(yardstick, length), stopwatch_of(added, length)},
                                    screening_rounds, [&] { return time_left() > 0; });
      if (times[0].empty() || times[1].empty()) continue;
      added.seconds.push_back(&yardstick == &added
                                  ? median(times[1])
                                  : yardstick.seconds[length] * paired_ratio(times[1], times[0]));
    }
    added.steps = neighbours(shape, space_.seeds);
    std::reverse(added.steps.begin(), added.steps.end());
    return added;
  }

  /// The incumbent first, which stays unless another clearly beats it.
  std::vector<candidate*> finalists(size_t length, const variant& incumbent) {
    const std::vector<candidate*> ranked = passed(length);
    if (ranked.empty()) {
      throw error("no variant passed; " + to_string(tried_[0].shape) + ": " + tried_[0].failure);
    }
    std::vector<candidate*> chosen;
    const auto add = [&](candidate* each) {
      if (std::count(ranked.begin(), ranked.end(), each) >
          std::count(chosen.begin(), chosen.end(), each))
        chosen.push_back(each);
    };
    add(find(incumbent));
    add(find(space_.lengths[length].usual));
    std::map<variant_family, candidate*> best;
    for (size_t k = 0; k < ranked.size(); ++k) {
      if (best.emplace(family_of(ranked[k]->shape), ranked[k]).second || k < leaders)
        add(ranked[k]);
    }
    return chosen;
  }

  tuning_result::ranking rank(size_t length, const std::vector<tuning_result::ranking>& longer) {
    // Lengths that share a variant share a program, which saves a build.
    const variant& usual = space_.lengths[length].usual;
    const bool shared = length != 0 && same_shape(usual, space_.lengths[0].usual);
    const std::vector<candidate*> field =
        finalists(length, shared ? longer[0].chosen.shape : usual);
    candidate copy;
    std::vector<stopwatch> stopwatches;
    stopwatches.reserve(field.size() + 1);
    for (candidate* each : field) stopwatches.push_back(stopwatch_of(*each, length));
    stopwatches.push_back(stopwatch_of(copy, length));
    const double share = length + 1 == space_.lengths.size() ? 0.9 : 0.7;
    const double end = bed_.elapsed() + share * (budget_ - bed_.elapsed());
    const auto times = interleave(stopwatches, final_rounds, [&] { return bed_.elapsed() < end; });
    if (times[0].empty()) return rank(length, longer);  // The incumbent has failed, and is out.

    const auto seconds = [&](size_t k) {
      return times[k].empty() ? 0 : median(times[0]) * paired_ratio(times[k], times[0]);
    };
    tuning_result::ranking ranking{
        space_.lengths[length].items, times[0].size(), {field[0]->shape, seconds(0)}, {usual}};
    ranking.copy_seconds = seconds(field.size());
    std::map<variant_family, tuning_result::timed> best;
    for (size_t k = 0; k < field.size(); ++k) {
      if (times[k].empty()) continue;
      const tuning_result::timed each{field[k]->shape, seconds(k)};
      if (same_shape(each.shape, usual)) ranking.usual = each;
      if (beats(times[k], times[0]) && each.seconds < ranking.chosen.seconds) ranking.chosen = each;
      tuning_result::timed& of_width = best.emplace(family_of(each.shape), each).first->second;
      if (each.seconds < of_width.seconds) of_width = each;
    }
    for (const auto& [kind, each] : best) ranking.widths.push_back(each);
    return ranking;
  }

  test_bed& bed_;
  const search_space& space_;
  double budget_;
  std::deque<variant> seeds_;
  std::deque<candidate> tried_;
  std::map<std::string, double> costs_;  // Of the last candidate on each back end.
  unsigned builds_ = 0;
  double slowest_build_ = 0;
};

}  // namespace

tuning_result search(test_bed& bed, const search_space& space, double budget,
                     const search_observer& screened) {
  return searcher(bed, space, budget).run(screened);
}

}  // namespace lanepack::detail
