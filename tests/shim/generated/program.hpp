// Pieces of a generated kernel. Each is its OpenCL C, and what that does in plain C++.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lanepack::test::generated {

using word = std::uint32_t;

/// A work-item's variables, as frame.cl declares them.
enum variable : size_t { a, b, c, u, n, group, item, lane, counter, variable_count = counter + 8 };
/// The words of `out` that a work-item owns.
constexpr size_t cells = 8;

enum class jump { none, to_break, to_continue, to_return };

struct work_item {
  std::array<word, variable_count> has{};
  std::array<word, cells> out{};
  jump pending = jump::none;
};

/// The work-items that execute a statement, in the order of their linear ids.
using team = std::vector<work_item*>;

struct value {
  std::string text;
  std::function<word(const work_item&)> of;
};

struct statement {
  std::string text;
  std::function<void(const team&)> run = [](const team&) {};
};

std::string name_of(size_t which);
value read(size_t which);
value constant(word number);
/// `op` is one of + - * ^ & % < == != && ||.
value binary(const value& left, const std::string& op, const value& right);

/// Those that have not jumped, and for which `condition` is `wanted`.
team where(const team& all, const value& condition = constant(1), bool wanted = true);

statement assign(size_t target, const value& given);
/// Keeps a trace of every store, so that one too many shows.
statement store(size_t cell, const value& given);
statement leave(jump where);
statement sequence(const std::vector<statement>& steps);
statement branch(const value& condition, const statement& then, const statement& otherwise = {});
/// A `switch` on 0, 1 and the rest, whose arms fall through unless they break.
statement choose(const value& selector, const std::array<statement, 3>& arms);

enum class loop_form { for_loop, while_loop, do_loop };
/// Counts in the variable `index`.
statement loop(loop_form form, size_t index, const value& turns, const statement& body);

struct lane_input {
  word v;
  bool p;
  word lane;
};
using inputs = std::vector<lane_input>;

struct call {
  std::string text;  // V is the value, and P the condition.
  std::function<word(const inputs& lanes, size_t own)> result;
  bool spans_work_group = false;
};
/// Sets `target` by it. If it is plain, every lane must make it.
statement make_call(const call& made, unsigned width, size_t target, const value& given,
                    const value& condition, bool is_plain = true);

/// How many calls `collective` knows. The first `subgroup_call_count` need only a whole subgroup.
extern const size_t collective_count;
extern const size_t subgroup_call_count;
/// Sets `target` by a call that the whole work-group makes.
statement collective(size_t which, unsigned width, size_t target, const value& given,
                     const value& condition);
/// The same for calls that any lanes may make.
extern const size_t non_uniform_count;
statement non_uniform(size_t which, unsigned width, size_t target, const value& given,
                      const value& condition);
/// Sets the uniform variable by a reduction, so that no compiler can tell that it is uniform.
statement agree(const value& given);

/// Makes `body` a function, which is added to `functions`, and returns the call.
statement helper(const statement& body, bool always_inline, std::vector<std::string>& functions);

}  // namespace lanepack::test::generated
