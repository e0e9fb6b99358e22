#include "shim/generated/generator.hpp"

#include <algorithm>
#include <random>

namespace lanepack::test::generated {
namespace {

/// PoCL 3.1 takes twice as long to compile for each call that stands in a branch.
constexpr int most_calls = 4;
constexpr size_t deepest = 3;

/// What may be written at some place in a kernel.
struct place {
  size_t depth = 0;
  bool uniform = true;            // The whole work-group gets here, or none of it.
  std::vector<size_t> counters;   // The uniform ones in scope.
  std::vector<jump> joint_jumps;  // Those that the whole work-group may take,
  std::vector<jump> lone_jumps;   // and those that any part of it may.
};

class generator {
 public:
  generator(unsigned seed, unsigned width, jumps allowed)
      : random_(seed),
        width_(width),
        any_jump_(allowed != jumps::for_old_pocl),
        diverges_(allowed == jumps::divergent) {}

  kernel make() {
    const statement body = function_body({}, true);
    std::string helpers;
    for (const std::string& function : functions_) helpers += function;
    return {helpers, body};
  }

 private:
  word below(size_t limit) { return random_() % limit; }
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }
  /// Braces order the draws, so that a seed gives the same kernel under every compiler.
  struct operands {
    value left;
    std::string op;
    value right;
  };
  static value apply(const operands& all) { return binary(all.left, all.op, all.right); }

  value uniform_value(const place& here) {
    std::vector<size_t> names{u, n, group};
    for (const size_t index : here.counters) names.insert(names.end(), 2, index);
    return read(one_of(names));
  }
  value own_value() { return read(one_of<size_t>({a, a, b, c, item, lane})); }
  value any_value(const place& here) {
    if (below(3) == 0) return own_value();
    return apply({own_value(), one_of<std::string>({"+", "-", "*", "^"}),
                  below(2) == 0 ? own_value() : uniform_value(here)});
  }
  value comparison(const value& left, const place& here) {
    return apply({apply({left, "%", constant(2 + below(3))}),
                  one_of<std::string>({"<", "==", "!="}),
                  below(3) == 0 ? uniform_value(here) : constant(1)});
  }
  value uniform_condition(const place& here) {
    if (below(5) != 0) return comparison(uniform_value(here), here);
    return apply(
        {uniform_condition(here), one_of<std::string>({"&&", "||"}), uniform_condition(here)});
  }
  value own_condition(const place& here) {
    switch (below(6)) {
      case 0:
      case 1:
        return apply(
            {read(one_of<size_t>({lane, item})), one_of<std::string>({"==", "!="}), constant(0)});
      case 2:
        return apply(
            {uniform_condition(here), one_of<std::string>({"&&", "||"}), own_condition(here)});
      default:
        return comparison(own_value(), here);
    }
  }

  statement plain_step(const place& here) {
    const value given = any_value(here);
    if (diverges_ && below(2) == 0) {
      const value condition = own_condition(here);
      const size_t target = below(3);
      return sequence({non_uniform(below(non_uniform_count), width_, target, given, condition),
                       store(below(cells - 3), read(target))});
    }
    return below(3) != 0 ? store(below(cells - 3), given) : assign(below(3), given);
  }

  statement call(const place& here) {
    --calls_left_;
    const value given = any_value(here);
    if (below(12) == 0) return agree(given);
    const value condition = own_condition(here);
    const size_t target = below(3);
    if (diverges_ && below(2) == 0) {
      // Each subgroup makes its own number of calls, and some make none.
      const value turns = binary(binary(read(item), "-", read(lane)), "%", constant(3));
      const statement made =
          collective(below(subgroup_call_count), width_, target, given, condition);
      return loop(static_cast<loop_form>(below(3)), counter + 7, turns, made);
    }
    return collective(below(collective_count), width_, target, given, condition);
  }

  /// Code without plain calls, in which each work-item goes its own way.
  statement own_step(place here) {
    here.uniform = false;
    if (++here.depth > deepest + 1) return plain_step(here);
    switch (below(8)) {
      case 0:
      case 1:
        return plain_step(here);
      case 2: {
        const value turns =
            binary(below(3) == 0 ? uniform_value(here) : own_value(), "%", constant(4));
        here.lone_jumps.insert(here.lone_jumps.end(), {jump::to_break, jump::to_continue});
        const statement body = own_block(here);
        return loop(static_cast<loop_form>(below(3)), counter + here.depth, turns, body);
      }
      case 3:
      case 4:
        if (!here.lone_jumps.empty()) {
          const value condition = own_condition(here);
          return branch(condition, jump_after_a_store(here, one_of(here.lone_jumps)));
        }
        [[fallthrough]];
      default:
        const value condition = below(5) == 0 ? uniform_condition(here) : own_condition(here);
        const statement then = own_block(here);
        return branch(condition, then, below(3) == 0 ? own_block(here) : statement{});
    }
  }
  statement own_block(const place& here) {
    return below(3) == 0   ? sequence({own_step(here), plain_step(here)})
           : below(2) == 0 ? own_step(here)
                           : plain_step(here);
  }
  statement jump_after_a_store(const place& here, jump where) {
    return below(2) == 0 ? leave(where) : sequence({plain_step(here), leave(where)});
  }

  /// A statement that the whole work-group executes, and that may hold calls.
  statement joint_step(place here) {
    if (calls_left_ == 0) return own_step(without_lone_jumps(here));
    if (++here.depth > deepest) return call(here);
    if (!any_jump_) here.lone_jumps.clear();
    switch (below(12)) {
      case 0:
      case 1:
      case 2:
      case 3: {
        const value condition = uniform_condition(here);
        const statement then = joint_block(here);
        return branch(condition, then, below(3) == 0 ? joint_block(here) : statement{});
      }
      case 4:
      case 5:
      case 6: {
        // Not by `u`, which the body may change.
        const value turns = binary(read(one_of<size_t>({n, group})), "%", constant(3 + below(3)));
        here.counters.push_back(counter + here.depth);
        here.joint_jumps.insert(here.joint_jumps.end(), {jump::to_break, jump::to_continue});
        here.lone_jumps.assign(any_jump_ ? 1 : 0, jump::to_continue);
        const statement body = joint_block(here);
        return loop(static_cast<loop_form>(below(3)), counter + here.depth, turns, body);
      }
      case 7: {
        const value selector = binary(uniform_value(here), "%", constant(3));
        std::array<statement, 3> arms;
        for (statement& arm : arms) {
          arm = below(2) == 0 ? joint_block(without_lone_jumps(here)) : plain_step(here);
          if (below(3) != 0) arm = sequence({arm, leave(jump::to_break)});
        }
        return choose(selector, arms);
      }
      case 8: {
        const statement body = function_body({here.depth}, false);
        return helper(body, below(3) == 0, functions_);
      }
      default:
        return call(here);
    }
  }

  static place without_lone_jumps(place here) {
    here.lone_jumps.clear();
    return here;
  }

  /// Only after its last call may a work-item leave alone.
  statement joint_block(const place& here) {
    const place early = without_lone_jumps(here);
    std::vector<statement> steps;
    for (word left = 1 + below(2); left-- > 0;) {
      if (below(3) == 0) steps.push_back(own_step(early));
      if (below(4) == 0 && !here.joint_jumps.empty()) {
        const value condition = uniform_condition(here);
        steps.push_back(branch(condition, jump_after_a_store(here, one_of(here.joint_jumps))));
      }
      steps.push_back(joint_step(left == 0 ? here : early));
    }
    for (word left = below(3); left-- > 0;) steps.push_back(own_step(here));
    return sequence(steps);
  }

  statement function_body(place here, bool is_kernel) {
    here.joint_jumps.assign(any_jump_ || is_kernel ? 1 : 0, jump::to_return);
    here.lone_jumps.assign(any_jump_ ? 1 : 0, jump::to_return);
    std::vector<statement> steps{joint_block(here)};
    for (size_t k = 0; k < 3 && (below(3) != 0 || (is_kernel && k == 0)); ++k) {
      const statement kept = store(cells - 1 - k, read(a + k));
      steps.push_back(below(3) == 0 ? branch(own_condition(here), kept) : kept);
    }
    return sequence(steps);
  }

  std::mt19937 random_;
  unsigned width_;
  bool any_jump_;
  bool diverges_;
  int calls_left_ = most_calls;
  std::vector<std::string> functions_;
};

}  // namespace

kernel generate(unsigned seed, unsigned width, jumps allowed) {
  return generator(seed, width, allowed).make();
}

}  // namespace lanepack::test::generated
