#include "shim/generated/program.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <stdexcept>

namespace lanepack::test::generated {
namespace {

void land(const team& all, jump kind) {
  for (work_item* each : all) {
    if (each->pending == kind) each->pending = jump::none;
  }
}

std::string braced(const statement& inside) { return "{\n" + inside.text + "}\n"; }

/// Of the lanes before `end`.
template <class Share>
word sum(const inputs& lanes, size_t end, Share share) {
  word total = 0;
  for (size_t k = 0; k < end; ++k) total += share(lanes[k], k);
  return total;
}
word all_of_v(const lane_input& each, size_t) { return each.v; }
word one_if_p(const lane_input& each, size_t) { return each.p ? 1 : 0; }
word v_if_p(const lane_input& each, size_t) { return each.p ? each.v : 0; }
word low_bit_if_p(const lane_input& each, size_t) {
  return each.p && each.lane < 32 ? 1U << each.lane : 0;
}

#define GIVES(...) [](const inputs& s, [[maybe_unused]] size_t k) -> word { return __VA_ARGS__; }
const call calls[] = {
    {"lp_reduce_add(sg, V)", GIVES(sum(s, s.size(), all_of_v))},
    {"lp_reduce_add_if(sg, P, V)", GIVES(sum(s, s.size(), v_if_p))},
    {"(uint)lp_reduce_add(sg, (ulong)V)", GIVES(sum(s, s.size(), all_of_v))},
    {"lp_scan_inclusive_add(sg, V)", GIVES(sum(s, k + 1, all_of_v))},
    {"lp_scan_exclusive_add(sg, V)", GIVES(sum(s, k, all_of_v))},
    {"(uint)lp_ballot(sg, P)", GIVES(sum(s, s.size(), low_bit_if_p))},
    {"lp_rank(sg, P)", GIVES(sum(s, k, one_if_p))},
    {"lp_count(sg, P)", GIVES(sum(s, s.size(), one_if_p))},
    {"lp_any(sg, P)", GIVES(sum(s, s.size(), one_if_p) != 0)},
    {"lp_broadcast(sg, V, 0)", GIVES(s[0].v)},
    {"lp_shuffle_xor(sg, V, 3)", GIVES(s[(k ^ 3) < s.size() ? k ^ 3 : k].v)},
    {"lp_shuffle_up(sg, V, 1)", GIVES(s[k == 0 ? 0 : k - 1].v)},
    {"(uint)popcount(lp_match(sg, V % 3u))",
     GIVES(sum(s, s.size(),
               [&](const lane_input& each, size_t) { return each.v % 3 == s[k].v % 3; }))},
    {"lp_work_group_scan_exclusive_add(wg, V)", GIVES(sum(s, k, all_of_v)), true},
    {"mirror(wg, board, V)", GIVES(s[s.size() - 1 - k].v), true},
};
const call non_uniform_calls[] = {
    {"lp_non_uniform_reduce_add(sg, V)", GIVES(sum(s, s.size(), all_of_v))},
    {"(uint)lp_non_uniform_ballot(sg, P)", GIVES(sum(s, s.size(), low_bit_if_p))},
    {"lp_non_uniform_rank(sg, P)", GIVES(sum(s, k, one_if_p))},
    {"sub_group_non_uniform_scan_exclusive_add(V)", GIVES(sum(s, k, all_of_v))},
    {"sub_group_broadcast_first(V)", GIVES(s[0].v)},
    {"sub_group_ballot(P).x", GIVES(sum(s, s.size(), low_bit_if_p))},
};
const call work_group_sum{"lp_work_group_reduce_add(wg, V) % 7u",
                          GIVES(sum(s, s.size(), all_of_v) % 7), true};
#undef GIVES

}  // namespace

std::string name_of(size_t which) {
  const char* names[] = {"a", "b", "c", "u", "n", "group", "item", "lane"};
  return which < counter ? names[which] : "r" + std::to_string(which - counter);
}

team where(const team& all, const value& condition, bool wanted) {
  team part;
  std::copy_if(all.begin(), all.end(), std::back_inserter(part), [&](const work_item* each) {
    return each->pending == jump::none && (condition.of(*each) != 0) == wanted;
  });
  return part;
}

statement make_call(const call& made, unsigned width, size_t target, const value& given,
                    const value& condition, bool is_plain) {
  std::string text;
  for (const char letter : made.text)
    text += letter == 'V' ? given.text : letter == 'P' ? condition.text : std::string(1, letter);
  return {name_of(target) + " = " + text + ";\n", [=](const team& all) {
            std::map<word, team> parties;
            for (work_item* each : all)
              parties[made.spans_work_group ? 0 : each->has[item] / width].push_back(each);
            for (const auto& [number, party] : parties) {
              inputs lanes;
              for (const work_item* each : party)
                lanes.push_back({given.of(*each), condition.of(*each) != 0, each->has[lane]});
              if (is_plain && party.back()->has[item] != size_t{number} * width + party.size() - 1)
                throw std::logic_error("a call lacks a work-item");
              for (size_t k = 0; k < lanes.size(); ++k)
                party[k]->has[target] = made.result(lanes, k);
            }
          }};
}

value read(size_t which) {
  return {name_of(which), [=](const work_item& own) { return own.has[which]; }};
}

value constant(word number) {
  return {std::to_string(number) + "u", [=](const work_item&) { return number; }};
}

value binary(const value& left, const std::string& op, const value& right) {
  static const std::map<std::string, std::function<word(word, word)>> operators{
      {"+", std::plus<>()},         {"-", std::minus<>()},      {"*", std::multiplies<>()},
      {"^", std::bit_xor<>()},      {"&", std::bit_and<>()},    {"%", std::modulus<>()},
      {"<", std::less<>()},         {"==", std::equal_to<>()},  {"!=", std::not_equal_to<>()},
      {"&&", std::logical_and<>()}, {"||", std::logical_or<>()}};
  return {"(" + left.text + " " + op + " " + right.text + ")",
          [=, &apply = operators.at(op)](const work_item& own) {
            return apply(left.of(own), right.of(own));
          }};
}

statement assign(size_t target, const value& given) {
  return {name_of(target) + " = " + given.text + ";\n", [=](const team& all) {
            for (work_item* each : all) each->has[target] = given.of(*each);
          }};
}

statement store(size_t cell, const value& given) {
  const std::string place = "out[" + std::to_string(cell) + "]";
  return {place + " = 3u * " + place + " + " + given.text + ";\n", [=](const team& all) {
            for (work_item* each : all) each->out[cell] = 3 * each->out[cell] + given.of(*each);
          }};
}

statement leave(jump where) {
  const char* texts[] = {"", "break;\n", "continue;\n", "return;\n"};
  return {texts[static_cast<int>(where)], [=](const team& all) {
            for (work_item* each : all) each->pending = where;
          }};
}

statement sequence(const std::vector<statement>& steps) {
  std::string text;
  for (const statement& step : steps) text += step.text;
  return {text, [=](const team& all) {
            for (const statement& step : steps) step.run(where(all));
          }};
}

statement branch(const value& condition, const statement& then, const statement& otherwise) {
  return {"if (" + condition.text + ") " + braced(then) +
              (otherwise.text.empty() ? "" : "else " + braced(otherwise)),
          [=](const team& all) {
            const team others = where(all, condition, false);
            then.run(where(all, condition));
            otherwise.run(others);
          }};
}

statement choose(const value& selector, const std::array<statement, 3>& arms) {
  return {"switch (" + selector.text + ") {\ncase 0: " + braced(arms[0]) +
              "case 1: " + braced(arms[1]) + "default: " + braced(arms[2]) + "}\n",
          [=](const team& all) {
            const team entering[] = {where(all, binary(selector, "<", constant(1))),
                                     where(all, binary(selector, "<", constant(2))), all};
            for (size_t k = 0; k < arms.size(); ++k) arms[k].run(where(entering[k]));
            land(all, jump::to_break);
          }};
}

statement loop(loop_form form, size_t index, const value& turns, const statement& body) {
  const std::string r = name_of(index);
  const value more = binary(read(index), "<", turns);
  const statement step = assign(index, binary(read(index), "+", constant(1)));
  const bool steps_last = form == loop_form::for_loop;
  const statement turn = steps_last ? body : sequence({step, body});
  const std::string texts[] = {
      "for (uint " + r + " = 0; " + more.text + "; ++" + r + ") " + braced(turn),
      "{ uint " + r + " = 0; while " + more.text + " " + braced(turn) + "}\n",
      "{ uint " + r + " = 0; do " + braced(turn) + "while " + more.text + "; }\n"};
  return {texts[static_cast<int>(form)], [=](const team& all) {
            assign(index, constant(0)).run(all);
            for (team in = form == loop_form::do_loop ? all : where(all, more); !in.empty();
                 in = where(in, more)) {
              turn.run(in);
              land(in, jump::to_continue);
              if (steps_last) step.run(where(in));
            }
            land(all, jump::to_break);
          }};
}

const size_t collective_count = std::size(calls);
const size_t subgroup_call_count = collective_count - 2;
const size_t non_uniform_count = std::size(non_uniform_calls);

statement collective(size_t which, unsigned width, size_t target, const value& given,
                     const value& condition) {
  return make_call(calls[which], width, target, given, condition);
}

statement non_uniform(size_t which, unsigned width, size_t target, const value& given,
                      const value& condition) {
  return make_call(non_uniform_calls[which], width, target, given, condition, false);
}

statement agree(const value& given) { return make_call(work_group_sum, 0, u, given, given); }

statement helper(const statement& body, bool always_inline, std::vector<std::string>& functions) {
  const std::string name = "helper" + std::to_string(functions.size());
  functions.push_back((always_inline ? "static inline __attribute__((always_inline)) " : "") +
                      ("void " + name) + "(HELPER_PARAMETERS) " + braced(body));
  // The variables pass by value, so only the stores last.
  return {name + "(HELPER_ARGUMENTS);\n", [=](const team& all) {
            std::vector<decltype(work_item::has)> saved;
            for (const work_item* each : all) saved.push_back(each->has);
            body.run(all);
            land(all, jump::to_return);
            for (size_t k = 0; k < all.size(); ++k) all[k]->has = saved[k];
          }};
}

}  // namespace lanepack::test::generated
