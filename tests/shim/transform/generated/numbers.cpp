// Arithmetic, and calls that combine or move the lanes' values, in every type.
#include <algorithm>
#include <bitset>
#include <cmath>
#include <optional>

#include "shim/transform/generated/steps.hpp"

namespace lanepack::test::generated {
namespace {

using number = std::int64_t;

word bit_count(word v) { return std::bitset<32>(v).count(); }

struct formula {
  const char* text;  // Of $1 and $2.
  word (*result)(word x, word y);
};
#define GIVES(...) [](word x, [[maybe_unused]] word y) -> word { return __VA_ARGS__; }
const formula formulas[] = {
    {"$2 % 4u != 0 ? $1 / ($2 % 4u) : 9u", GIVES(y % 4 != 0 ? x / (y % 4) : 9)},
    {"$2 != 0 ? $1 * 0x9e3779b9u % $2 : 1u", GIVES(y != 0 ? x * 0x9e3779b9U % y : 1)},
    {"(int)$2 > 0 ? (int)~$1 / (int)$2 : 0", GIVES(int(y) > 0 ? int(~x) / int(y) : 0)},
    {"(char)$2 > 0 ? (char)$1 % (char)$2 : 0",
     GIVES(std::int8_t(y) > 0 ? std::int8_t(x) % std::int8_t(y) : 0)},
    {"$2 % 3u ? ((ulong)$1 << 30) / ($2 % 3u) >> 9 : 0",
     GIVES(y % 3 != 0 ? (std::uint64_t{x} << 30) / (y % 3) >> 9 : 0)},
    {"$1 / 32u + $1 % 64u + ($1 >> 6)", GIVES(x / 32 + x % 64 + (x >> 6))},
    {"(int)($1 % 999u) / 16 + (int)$2 % 16", GIVES(int(x % 999) / 16 + int(y) % 16)},
    {"(uchar)($1 + 250u) + (short)($2 * 999u)",
     GIVES(std::uint8_t(x + 250) + std::int16_t(y * 999))},
    {"(long)(int)($1 + 0x7ffffffcu) >> 16", GIVES(number{int(x + 0x7ffffffc)} >> 16)},
    {"(ulong)($1 - 5u) >> 16", GIVES((x - 5) >> 16)},
    {"$1 << $2 ^ $2 >> $1", GIVES(x << y % 32 ^ y >> x % 32)},
    {"max((int)$1, (int)$2) + min($1, $2)", GIVES(std::max(int(x), int(y)) + std::min(x, y))},
    {"clamp($1, 3u, 40u) + popcount($2)", GIVES(std::clamp(x, 3U, 40U) + bit_count(y))},
    {"abs((short)$1) + mul_hi($1, ~$2)",
     GIVES(std::abs(std::int16_t(x)) + (std::uint64_t{x} * ~y >> 32))},
    {"select($1, $2, $1 & 2u) + isless((double)$1, (double)$2)",
     GIVES(((x & 2) != 0 ? y : x) + (x < y))},
    {"select((uint2)$1, (uint2)$2, (int2)($1 & 2u, -($1 & 1u))).y", GIVES(x % 2 != 0 ? y : x)},
    {"convert_uchar_sat((int)$1) + convert_int_rtp(($2 % 99u) / 4.0f)",
     GIVES(std::clamp(int(x), 0, 255) + (y % 99 + 3) / 4)},
    {"(uint)((half)($1 % 9u) * (half)($2 % 9u) + 0.5h)", GIVES(x % 9 * (y % 9))},
    {"(uint)fmax((half)($1 % 99u), (half)7)", GIVES(std::max(x % 99, 7U))},
    {"(uint)mad((float)($1 % 99u), 2.0f, floor(($2 % 99u) / 2.0f))",
     GIVES(x % 99 * 2 + y % 99 / 2)},
    {"(uint)sqrt((double)$1)", GIVES(static_cast<word>(std::sqrt(x)))},
    {"(uint)dot((float4)($1 % 9u, 1, 2, 3), (float4)($2 % 9u))", GIVES((x % 9 + 6) * (y % 9))},
    {"any((int3)($1, 0, $2 << 31)) + 2 * all((char2)($1, -1))",
     GIVES((x >> 31 | y % 2) + 2 * (x >> 7 & 1))},
    {"((uint4)($1, $2, 7u, $1) + (uint4)(1).wzyx)[$2 % 4u]",
     GIVES(std::array{x, y, 7U, x}[y % 4] + 1)},
    {"as_uint(as_uchar4($1).yxwz) + as_ushort4(as_ulong((uint2)($1, $2))).z",
     GIVES(((x & 0xff00ff) << 8 | (x >> 8 & 0xff00ff)) + y % 65536)},
    {"shuffle((uint2)($1, 4u), (uint2)$2).x", GIVES(y % 2 == 0 ? x : 4)},
    {"exponent_of($1)", GIVES(x % 4096 == 0 ? 0 : std::ilogb(x % 4096) + 1)},
};
#undef GIVES

number combine(const std::string& op, const scalar_type& type, number x, number y) {
  const auto [p, q] = std::pair<std::uint64_t, std::uint64_t>(x, y);
  const bool is_less = type.is_signed ? x < y : p < q;
  const std::uint64_t bits = op == "add"   ? p + q
                             : op == "mul" ? p * q
                             : op == "and" ? p & q
                             : op == "or"  ? p | q
                             : op == "xor" ? p ^ q
                                           : (is_less == (op == "min") ? p : q);
  return type.wrap(static_cast<number>(bits));
}

/// Of small numbers, so that floats are exact in any order.
call fold_call(dice& luck, unsigned width) {
  const scalar_type type = luck.any_type();
  const auto op = luck.one_of<std::string>(
      type.is_float ? std::vector<std::string>{"add", "min", "max"}
                    : std::vector<std::string>{"add", "min", "max", "mul", "and", "or", "xor"});
  auto kind = luck.one_of<std::string>({"reduce", "scan_inclusive", "scan_exclusive", "clustered"});
  if (kind == "scan_exclusive" && (op == "min" || op == "max")) kind = "reduce";
  const word cluster = kind == "clustered" ? std::min(width, 1U << luck.below(7)) : 64;
  const std::string text =
      kind == "clustered" ? "sub_group_clustered_reduce_$2($3, " + std::to_string(cluster) + ")"
                          : "sub_group_non_uniform_" + kind + "_$2($3)";
  return {filled("(uint)(long)" + text, {"", op, "(" + type.name + ")((int)(V % 7u) - 3)"}),
          [=](const inputs& lanes, size_t own) {
            const size_t end = kind == "scan_inclusive"   ? own + 1
                               : kind == "scan_exclusive" ? own
                                                          : lanes.size();
            std::optional<number> total;
            for (size_t k = 0; k < end; ++k) {
              const number each = type.wrap(number{lanes[k].v % 7} - 3);
              if (lanes[k].lane / cluster == lanes[own].lane / cluster)
                total = total ? combine(op, type, *total, each) : each;
            }
            return static_cast<word>(total.value_or(type.wrap(op == "and" ? -1 : op == "mul")));
          }};
}

call shuffle_call(dice& luck, unsigned width) {
  const scalar_type type = luck.any_type();
  const word step = luck.below(width);
  const std::string w = std::to_string(width) + "u";
  const std::string k = std::to_string(step) + "u";
  struct form {
    std::string text;  // Of the value $1 and the source $2.
    std::string source;
    std::function<word(const lane_input&)> source_of;
  };
  const form chosen = luck.one_of<form>(
      {{"sub_group_shuffle($1, $2)", "V / 3u % " + w, [=](auto& own) { return own.v / 3 % width; }},
       {"sub_group_shuffle_xor($1, " + k + ")", "lane ^ " + k,
        [=](auto& own) { return own.lane ^ step; }},
       {"sub_group_rotate($1, " + k + ")", "(lane + " + k + ") % " + w,
        [=](auto& own) { return (own.lane + step) % width; }},
       {"sub_group_non_uniform_broadcast($1, $2)", k, [=](auto&) { return step; }},
       {"intel_sub_group_shuffle((" + type.name + "3)($1, $1, $1), $2).z", "(lane * 3u + P) % " + w,
        [=](auto& own) { return (own.lane * 3 + own.p) % width; }},
       {"intel_sub_group_shuffle_down($1, $1, 3u)", "(lane + 3u) % " + w,
        [=](auto& own) { return (own.lane + 3) % width; }}});
  const std::string taken = filled(chosen.text, {"(" + type.name + ")(V % 100u)", chosen.source});
  return {"if_active(" + taken + ", " + chosen.source + ")", [=](const inputs& lanes, size_t own) {
            for (const lane_input& each : lanes) {
              if (each.lane == chosen.source_of(lanes[own])) return each.v % 100;
            }
            return 0U;
          }};
}

word sum_before(const inputs& lanes, size_t end) {
  word total = 0;
  for (size_t k = 0; k < end; ++k) total += lanes[k].v;
  return total;
}

}  // namespace

std::string filled(std::string text, const std::vector<std::string>& words) {
  for (size_t at = 0; (at = text.find('$', at)) != std::string::npos;)
    text.replace(at, 2, words.at(text[at + 1] - '1'));
  return text;
}

std::string scalar_type::bits() const {
  return bytes == 1 ? "uchar" : bytes == 2 ? "ushort" : bytes == 4 ? "uint" : "ulong";
}

number scalar_type::wrap(number given) const {
  if (is_float || bytes == 8) return given;
  const number low = given & ((number{1} << 8 * bytes) - 1);
  return is_signed && low >> (8 * bytes - 1) != 0 ? low - (number{1} << 8 * bytes) : low;
}

scalar_type dice::any_type() {
  return one_of<scalar_type>({{"char", 1, true},
                              {"uchar", 1, false},
                              {"short", 2, true},
                              {"ushort", 2, false},
                              {"int", 4, true},
                              {"uint", 4, false},
                              {"long", 8, true},
                              {"ulong", 8, false},
                              {"half", 2, true, true},
                              {"float", 4, true, true},
                              {"double", 8, true, true}});
}

statement arithmetic_step(const makings& from) {
  const formula& chosen = formulas[from.luck.below(std::size(formulas))];
  return assign(from.target, {filled(chosen.text, {from.given.text, from.other.text}),
                              [&chosen, x = from.given, y = from.other](const work_item& own) {
                                return chosen.result(x.of(own), y.of(own));
                              }});
}

statement subgroup_step(const makings& from) {
  const auto voters = [](const inputs& lanes) {
    return static_cast<word>(
        std::count_if(lanes.begin(), lanes.end(), [](auto& each) { return each.p; }));
  };
  const call others[] = {
      {"sub_group_ballot_bit_count(sub_group_ballot(P))",
       [=](auto& s, size_t) { return voters(s); }},
      {"sub_group_non_uniform_all(P) + 2 * sub_group_elect()",
       [=](auto& s, size_t k) { return (voters(s) == s.size()) + 2U * (k == 0); }},
      {"sub_group_broadcast_first(V)", [](auto& s, size_t) { return s[0].v; }},
      {"from_neighbour(board, V)", [](const inputs& s, size_t k) {
         const auto is_next = [&](const lane_input& each) { return each.lane == (s[k].lane ^ 1); };
         const auto found = std::find_if(s.begin(), s.end(), is_next);
         return found != s.end() ? found->v : 0;
       }}};
  const word kind = from.luck.below(3);
  const call made = kind == 0   ? fold_call(from.luck, from.width)
                    : kind == 1 ? shuffle_call(from.luck, from.width)
                                : others[from.luck.below(std::size(others))];
  return make_call(made, from.width, from.target, from.given, from.condition, false);
}

statement work_group_step(const makings& from) {
  const call all[] = {
      {"mirror(board, V)", [](auto& s, size_t k) { return s[s.size() - 1 - k].v; }, true},
      {"work_group_reduce_add((ulong)V)", [](auto& s, size_t) { return sum_before(s, s.size()); },
       true},
      {"work_group_scan_exclusive_add(V)", sum_before, true}};
  const call& made = all[from.luck.below(from.sees_subgroups ? std::size(all) : 1)];
  return make_call(made, from.width, from.target, from.given, from.condition);
}

}  // namespace lanepack::test::generated
