// The branches, loops and jumps round those steps.
#include "shim/transform/generated/steps.hpp"

namespace lanepack::test::generated {
namespace {

constexpr size_t deepest = 3;

struct nesting {
  size_t depth = 0;
  std::vector<size_t> counters;
  std::vector<jump> jumps;
};

class mixer {
 public:
  mixer(unsigned seed, unsigned width)
      : luck_(seed),
        width_(width),
        sees_subgroups_(luck_.below(5) != 0),
        has_locals_(luck_.below(3) == 0) {}

  mixed_kernel make() {
    std::vector<statement> steps{{has_locals_ ? "FILL_LOCALS;\n" : ""}};
    if (luck_.below(3) == 0) {
      nesting inside{1};
      const bool repeats = luck_.below(2) == 0;
      if (repeats) inside.counters.push_back(counter);
      const statement phase =
          sequence({step(inside), barrier(), work_group_step(makings_in(inside))});
      steps.push_back(repeats ? loop(loop_form::for_loop, counter, read(n), phase) : phase);
    }
    const nesting last{0, {}, {jump::to_return}};
    steps.insert(steps.end(),
                 {step(last), step(last), store(5, read(a)), store(6, read(b)), store(7, read(c))});
    return {sequence(steps), cold_, held_};
  }

 private:
  static statement barrier() { return {"barrier(CLK_LOCAL_MEM_FENCE);\n"}; }

  value small_uniform() { return luck_.one_of<value>({read(n), read(group), constant(5)}); }
  value id() {
    return read(luck_.one_of<size_t>(
        {item, local_x, global_x, sees_subgroups_ ? size_t{lane} : local_rest}));
  }
  value operand(const nesting& here) {
    if (!here.counters.empty() && luck_.below(4) == 0) return read(luck_.one_of(here.counters));
    return luck_.one_of<value>(
        {read(a), read(a), read(b), read(c), read(u), read(local_rest), id(), id()});
  }
  value any_value(const nesting& here) {
    const std::array sides{operand(here), luck_.below(2) == 0 ? operand(here) : small_uniform()};
    return luck_.below(2) == 0
               ? sides[0]
               : binary(sides[0], luck_.one_of<std::string>({"+", "-", "*", "^"}), sides[1]);
  }
  value bound() {
    return binary(binary(read(n), "*", constant(13)), "+", constant(luck_.below(40)));
  }
  value condition(const nesting& here) {
    switch (luck_.below(7)) {
      case 0:
        return binary(small_uniform(), "!=", read(n));
      case 1:
      case 2: {
        const std::array sides{id(), bound()};
        return luck_.below(4) == 0
                   ? binary(sides[1], "<", sides[0])
                   : binary(sides[0], luck_.one_of<std::string>({"<", "<", "<", "==", "!="}),
                            sides[1]);
      }
      case 3: {
        const std::array sides{condition(here), condition(here)};
        return binary(sides[0], luck_.one_of<std::string>({"&&", "||"}), sides[1]);
      }
      default:
        const std::array sides{any_value(here), constant(2 + luck_.below(3))};
        return binary(binary(sides[0], "%", sides[1]), luck_.one_of<std::string>({"==", "!="}),
                      constant(1));
    }
  }

  makings makings_in(const nesting& here) {
    return {luck_,          width_,          sees_subgroups_, has_locals_,     held_,
            luck_.below(3), any_value(here), any_value(here), condition(here), small_uniform()};
  }

  statement plain_step(const nesting& here) {
    const makings from = makings_in(here);
    const auto kind = luck_.one_of<statement (*)(const makings&)>(
        {arithmetic_step, arithmetic_step, load_step, load_step, store_step, store_step,
         vector_step, private_step, atomic_step, sees_subgroups_ ? subgroup_step : load_step,
         sees_subgroups_ ? subgroup_step : store_step,
         sees_subgroups_ ? subgroup_step : arithmetic_step});
    if (luck_.below(6) == 0)
      return assign(from.target, luck_.below(2) == 0 ? from.uniform : from.given);
    const statement made = kind(from);
    return luck_.below(2) == 0 ? made : sequence({made, store(luck_.below(5), read(from.target))});
  }

  statement block(const nesting& here) {
    return luck_.below(2) == 0 ? step(here) : sequence({step(here), plain_step(here)});
  }

  /// As in `for (int k = lane; k < size; k += width)`, with a pointer that keeps pace.
  statement strided_loop(const nesting& here, size_t index) {
    const auto type = luck_.one_of<std::string>({"int", "uint", "size_t"});
    const value first = id();
    const value end = bound();
    const word stride = luck_.one_of<word>({width_, width_, 24});
    const value more = binary(read(index), "<", end);
    const statement body = block(here);
    return {filled("{ global const uchar* p = table + $2;\nfor ($1 k = $2; k < ($1)$3; k += $4, p "
                   "+= $4) {\n"
                   "const uint $5 = k;\nc += *p + ((global const uint*)table)[k] % 9u;\n$6}\n}\n",
                   {type, first.text, end.text, std::to_string(stride), name_of(index), body.text}),
            [=, held = held_](const team& all) {
              assign(index, first).run(all);
              for (team in = where(all, more); !in.empty(); in = where(in, more)) {
                for (work_item* each : in) {
                  const size_t k = each->has[index];
                  each->has[c] +=
                      held->table[k] + reinterpret_cast<const word*>(held->table.data())[k] % 9;
                }
                body.run(in);
                for (work_item* each : in) {
                  if (each->pending == jump::to_continue) each->pending = jump::none;
                  each->has[index] += stride;
                }
              }
              for (work_item* each : all) {
                if (each->pending == jump::to_break) each->pending = jump::none;
              }
            }};
  }

  /// A loop with two ways in.
  statement tangle(const nesting& here, size_t index) {
    const value skips = condition(here);
    const value more = binary(read(index), "<", binary(any_value(here), "%", constant(3)));
    const std::array halves{plain_step(here), step(here)};
    const statement count = assign(index, binary(read(index), "+", constant(1)));
    return {filled("{ uint $1 = 0;\nif ($2) goto second$3;\nfirst$3:;\n$4second$3:;\n$5$6if ($7) "
                   "goto first$3; }\n",
                   {name_of(index), skips.text, std::to_string(labels_++), halves[0].text,
                    halves[1].text, count.text, more.text}),
            [=](const team& all) {
              assign(index, constant(0)).run(all);
              for (team in = all, first = where(all, skips, false); !in.empty();
                   first = in = where(in, more)) {
                halves[0].run(first);
                halves[1].run(in);
                count.run(where(in));
              }
            }};
  }

  /// To code after the kernel's return, and back.
  statement detour(const nesting& here) {
    const value leaves = condition(here);
    const statement cold = plain_step({});
    const std::string number = std::to_string(labels_++);
    cold_ += filled("cold$1:;\n$2goto back$1;\n", {number, cold.text});
    return {filled("if ($1) goto cold$2;\nback$2:;\n", {leaves.text, number}),
            branch(leaves, cold).run};
  }

  statement step(nesting here) {
    const size_t index = counter + here.depth;
    if (++here.depth > deepest) return plain_step(here);
    nesting looping = here;
    looping.counters.push_back(index);
    looping.jumps.insert(looping.jumps.end(), {jump::to_break, jump::to_continue});
    switch (luck_.below(14)) {
      case 0:
      case 1: {
        const value turns =
            binary(luck_.below(2) == 0 ? small_uniform() : operand(here), "%", constant(4));
        const statement body = block(looping);
        return loop(static_cast<loop_form>(luck_.below(3)), index, turns, body);
      }
      case 2:
      case 3:
        return strided_loop(looping, index);
      case 4:
        return tangle({here.depth, here.counters}, index);
      case 5:
        if (here.counters.empty()) return detour(here);
        [[fallthrough]];
      case 6:
      case 7:
        if (!here.jumps.empty()) {
          const value leaves = condition(here);
          return branch(leaves, sequence({plain_step(here), leave(luck_.one_of(here.jumps))}));
        }
        [[fallthrough]];
      case 8: {
        const value selector =
            binary(luck_.below(3) == 0 ? small_uniform() : operand(here), "%", constant(3));
        return choose(selector, {sequence({plain_step(here), leave(jump::to_break)}),
                                 plain_step(here), plain_step(here)});
      }
      case 9:
      case 10:
      case 11: {
        const value holds = condition(here);
        const statement then = block(here);
        return branch(holds, then, luck_.below(3) == 0 ? block(here) : statement{});
      }
      default:
        return plain_step(here);
    }
  }

  dice luck_;
  unsigned width_;
  bool sees_subgroups_;
  bool has_locals_;
  std::shared_ptr<memory> held_ = std::make_shared<memory>();
  std::string cold_;
  unsigned labels_ = 0;
};

}  // namespace

mixed_kernel generate_mixed(unsigned seed, unsigned width) { return mixer(seed, width).make(); }

}  // namespace lanepack::test::generated
