// Loads, stores and atomics, of every type and with every shape of address.
#include <algorithm>
#include <cstring>

#include "shim/transform/generated/steps.hpp"

namespace lanepack::test::generated {
namespace {

std::uint64_t read_bits(const std::vector<std::uint8_t>& all, size_t place, size_t bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &all.at(place + bytes - 1) + 1 - bytes, bytes);
  return bits;
}
void write_bits(std::vector<std::uint8_t>& all, size_t place, size_t bytes, std::uint64_t bits) {
  std::memcpy(&all.at(place + bytes - 1) + 1 - bytes, &bits, bytes);
}

/// Gives a step that many bytes of the field, and returns where they start.
size_t take_room(memory& held, size_t bytes) {
  const size_t start = held.field.size();
  held.field.resize(start + (bytes / 128 + 2) * 128);
  return start;
}

word subgroup_of(const work_item& own, unsigned width) {
  return own.has[group] * 32 + own.has[item] / width;
}

/// A scalar or a vector, and how it is reached: as an element, or by vloadn and vstoren.
struct moved_type {
  explicit moved_type(dice& luck)
      : scalar(luck.any_type()),
        count(luck.one_of<unsigned>({1, 1, 1, 1, 1, 2, 2, 3, 4, 4, 8, 16})),
        length(count > 1 ? std::to_string(count) : ""),
        is_element(count == 1 || luck.below(2) == 0),
        step(scalar.bytes * (is_element && count == 3 ? 4 : count)) {}

  scalar_type scalar;
  unsigned count;
  std::string length;
  bool is_element;
  unsigned step;  // In bytes.
};

/// It may be out of range, or negative, in the lanes that are to skip the load.
value any_index(const makings& from) {
  std::vector<size_t> ids{item, in_range, local_x, global_x};
  if (from.sees_subgroups) ids.insert(ids.end(), 2, lane);
  const value id = read(from.luck.one_of(ids));
  const word stride = from.luck.one_of<word>({1, 1, 1, 1, 2, 3, 4, 9});
  struct form {
    const char* text;  // Of the id, the uniform value, the stride and any value.
    word (*of)(word id, word u, word k, word v);
  };
#define GIVES(...)                                                                                \
  [](word i, [[maybe_unused]] word u, [[maybe_unused]] word k, [[maybe_unused]] word v) -> word { \
    return __VA_ARGS__;                                                                           \
  }
  const form chosen = from.luck.one_of<form>(
      {{"$1 * $3 + $2", GIVES(i * k + u)},
       {"$1 * $3 - $2", GIVES(i * k - u)},
       {"(int)$1 * $3 - (int)$2", GIVES(i * k - u)},
       {"(int)$1 + (int)$2", GIVES(i + u)},
       {"(size_t)$1 * $3 + $2", GIVES(i * k + u)},
       {"($1 + $2) % (20u + n)", nullptr},
       {"$1 / (9u + $2)", GIVES(i / (9 + u))},
       {"min($1 + $2, 50u)", GIVES(std::min(i + u, 50U))},
       {"(uchar)($1 + 250u)", GIVES((i + 250) % 256)},
       {"70 - (int)$1", GIVES(70 - i)},
       {"$1 * $2", GIVES(i * u)},
       {"$1 % 2u == 0 ? $4 % 99u : $4 * 99999u", GIVES(i % 2 == 0 ? v % 99 : v * 99999)},
       {"$1 / 64u + $2", GIVES(i / 64 + u)}});
#undef GIVES
  return {
      filled(chosen.text, {id.text, from.uniform.text, std::to_string(stride), from.given.text}),
      [=, u = from.uniform, v = from.given](const work_item& own) {
        return chosen.of != nullptr ? chosen.of(id.of(own), u.of(own), stride, v.of(own))
                                    : (id.of(own) + u.of(own)) % (20 + own.has[n]);
      }};
}

/// Each lane of a ballot stores at its rank. Some may then stay away, and leave a gap.
statement packed_store(const makings& from) {
  const scalar_type type = from.luck.any_type();
  const size_t start = take_room(*from.held, group_count * 32 * 64 * type.bytes);
  const bool has_gaps = from.luck.below(4) == 0;
  const char* rank = from.width < 64 && from.luck.below(2) == 0
                         ? "popcount(kept.x & ((1u << lane) - 1))"
                         : "sub_group_ballot_exclusive_scan(kept)";
  return {filled("{ const uint4 kept = sub_group_ballot($1);\nif ($1$2) ((global $3*)(field + $4))"
                 "[SUBGROUP * 64 + $5] = as_$3(($6)$7); }\n",
                 {from.condition.text, has_gaps ? " && lane != 2" : "", type.name,
                  std::to_string(start), rank, type.bits(), from.given.text}),
          [=](const team& all) {
            std::map<word, size_t> ranks;
            for (const work_item* each : where(all, from.condition)) {
              const word subgroup = subgroup_of(*each, from.width);
              const size_t place = size_t{subgroup} * 64 + ranks[subgroup]++;
              if (!has_gaps || each->has[lane] != 2)
                write_bits(from.held->field, start + place * type.bytes, type.bytes,
                           from.given.of(*each));
            }
          }};
}

}  // namespace

statement load_step(const makings& from) {
  moved_type type(from.luck);
  const bool overlaps = !type.is_element && from.luck.below(2) == 0;
  const size_t step = overlaps ? type.scalar.bytes : type.step;
  const word space = from.luck.below(from.has_locals ? 5 : 4);
  const size_t limit = ((space == 4 ? 1024 : table_bytes) - type.step) / step;
  const value index = any_index(from);
  const std::string load = filled(type.is_element ? "(($1 $2$3*)$4)[i]"
                                  : overlaps      ? "vload$3(0, ($1 $2*)$4 + i)"
                                                  : "vload$3(i, ($1 $2*)$4)",
                                  {space == 4   ? "local"
                                   : space == 3 ? "constant"
                                                : "global",
                                   type.scalar.name, type.length,
                                   space == 4   ? "shelf"
                                   : space == 3 ? "fixed"
                                                : "table"});
  std::string sum = type.count > 1 ? "0ul" : "(ulong)v";
  for (unsigned k = 0; k < type.count && type.count > 1; ++k)
    sum += filled(" + v[$1] * $2ul", {std::to_string(k), std::to_string(k + 1)});
  return {
      filled("{ const __typeof__(+($1)) i = $1;\nif (i >= 0 && i < $2) { const $3 v = as_$3($4); "
             "$5 = ($6) % 0xfffffffbul; } }\n",
             {index.text, std::to_string(limit), type.scalar.bits() + type.length, load,
              name_of(from.target), sum}),
      [=](const team& all) {
        for (work_item* each : all) {
          const size_t i = index.of(*each);
          std::uint64_t total = 0;
          for (size_t k = 0; k < type.count && i < limit; ++k)
            total +=
                read_bits(from.held->table, i * step + k * type.scalar.bytes, type.scalar.bytes) *
                (k + 1);
          if (i < limit) each->has[from.target] = total % 0xfffffffb;
        }
      }};
}

statement store_step(const makings& from) {
  if (from.sees_subgroups && from.luck.below(4) == 0) return packed_store(from);
  moved_type type(from.luck);
  type.is_element &= type.count != 3;  // It may write a fourth.
  type.step = type.scalar.bytes * type.count;
  const word stride = from.luck.one_of<word>({1, 1, 1, 2, 3, 5});
  const word form = from.luck.below(from.sees_subgroups ? 5 : 4);
  const size_t start = take_room(*from.held, (group_count * most_items + 8) * stride * type.step);
  const char* indices[] = {"r4 * $1", "(int)r4 * $1", "(size_t)r4 * $1", "(r4 ^ 5) * $1",
                           "SUBGROUP"};
  std::string components;
  for (unsigned k = 0; k < type.count; ++k)
    components += (k == 0 ? "" : ", ") + from.given.text + " + " + std::to_string(k);
  // Lanes that leave a loop which waits go on by themselves, up to a call.
  const std::string meeting = form == 4 ? "sub_group_elect();\n" : "";
  return {
      meeting +
          filled(type.is_element ? "((global $1$2*)(field + $3))[$4] = as_$1$2(($5$2)($6));\n"
                                 : "vstore$2(as_$1$2(($5$2)($6)), $4, (global $1*)(field + $3));\n",
                 {type.scalar.name, type.length, std::to_string(start),
                  filled(indices[form], {std::to_string(stride)}), type.scalar.bits(), components}),
      [=](const team& all) {
        for (const work_item* each : all) {
          const size_t index = form == 4 ? subgroup_of(*each, from.width)
                                         : (each->has[in_range] ^ (form == 3 ? 5 : 0)) * stride;
          for (size_t k = 0; k < type.count; ++k) {
            write_bits(from.held->field, start + index * type.step + k * type.scalar.bytes,
                       type.scalar.bytes, static_cast<word>(from.given.of(*each) + k));
          }
        }
      }};
}

statement vector_step(const makings& from) {
  const scalar_type type = from.luck.any_type();
  const size_t count = from.luck.one_of<size_t>({2, 4, 4, 8, 16});
  const size_t bytes = type.bytes * count;
  const size_t start = take_room(*from.held, group_count * most_items * bytes);
  const value index = from.luck.one_of<value>(
      {read(local_x), binary(binary(read(in_range), "+", from.uniform), "%", constant(100))});
  std::string reversed;
  for (size_t k = count; k-- > 0;) reversed += "0123456789abcdef"[k];
  return {
      filled(
          "{ const $1$2 first = ((global const $1$2*)table)[$3];\n$1$2 v = first;\n"
          "for (uint trip = 0; trip < $4 % 3u; ++trip) v = v * ($1)3 + first;\n"
          "if ($5) v = ~v;\n"
          "((global $1$2*)(field + $6))[r4] = max(v, ($1$2)($1)$7) + ($1)(7 - v.s1) + v.s$8; }\n",
          {type.bits(), std::to_string(count), index.text, from.given.text, from.condition.text,
           std::to_string(start), from.uniform.text, reversed}),
      [=](const team& all) {
        const std::uint64_t mask = ~std::uint64_t{0} >> (64 - 8 * type.bytes);
        for (const work_item* each : all) {
          std::vector<std::uint64_t> v;
          for (size_t k = 0; k < count; ++k) {
            const size_t place = index.of(*each) * bytes + k * type.bytes;
            const word factor = std::array{1U, 4U, 13U}[from.given.of(*each) % 3];
            const std::uint64_t own = read_bits(from.held->table, place, type.bytes) * factor;
            v.push_back((from.condition.of(*each) != 0 ? ~own : own) & mask);
          }
          for (size_t k = 0; k < count; ++k) {
            write_bits(from.held->field, start + each->has[in_range] * bytes + k * type.bytes,
                       type.bytes,
                       std::max(v[k], from.uniform.of(*each) & mask) + 7 - v[1] + v[count - 1 - k]);
          }
        }
      }};
}

statement private_step(const makings& from) {
  struct array {
    const char* text;
    char name;
    word size;
    std::uint64_t mask;
  };
  const array chosen = from.luck.one_of<array>({{"own[$1 % 8u]", 'o', 8, 0xffffffff},
                                                {"own[$1 % 8u]", 'o', 8, 0xffffffff},
                                                {"records[$1 % 3u].small", 's', 3, 0xff},
                                                {"records[$1 % 3u].middle[1]", 'm', 3, 0x7fff},
                                                {"records[$1 % 3u].large", 'l', 3, 0xffffffff}});
  const value to = from.luck.one_of<value>({from.uniform, from.other, constant(2)});
  const value source = from.luck.one_of<value>({from.uniform, from.other});
  const bool copies = chosen.size == 3 && from.luck.below(3) == 0;
  return {filled("$1 = $2 & $3u;\n$4$5 += $6;\n",
                 {filled(chosen.text, {to.text}), from.given.text, std::to_string(chosen.mask),
                  copies ? filled("{ const record held = records[$1 % 3u]; records[0] = held; }\n",
                                  {to.text})
                         : "",
                  name_of(from.target), filled(chosen.text, {source.text})}),
          [=](const team& all) {
            for (work_item* each : all) {
              const auto cell = [&](char name, word index) -> std::uint64_t& {
                return from.held->cells[{name, each->has[in_range], index % chosen.size}];
              };
              cell(chosen.name, to.of(*each)) = from.given.of(*each) & chosen.mask;
              for (const char name : std::string(copies ? "sml" : ""))
                cell(name, 0) = cell(name, to.of(*each));
              each->has[from.target] += cell(chosen.name, source.of(*each));
            }
          }};
}

// Each subgroup has cells of its own, which its lanes change in order. Otherwise all add to four.
statement atomic_step(const makings& from) {
  struct operation {
    const char* text;
    word (*result)(word old, word v);
  };
  const operation add{"atomic_add($1, $2)", [](word old, word v) { return old + v; }};
  const operation chosen =
      !from.sees_subgroups
          ? add
          : from.luck.one_of<operation>(
                {add,
                 {"atomic_sub($1, 3u)", [](word old, word) { return old - 3; }},
                 {"atomic_inc($1)", [](word old, word) { return old + 1; }},
                 {"atomic_max($1, $2)", [](word old, word v) { return std::max(old, v); }},
                 {"atomic_xor($1, $2)", [](word old, word v) { return old ^ v; }},
                 {"atomic_xchg($1, $2)", [](word, word v) { return v; }},
                 {"atomic_cmpxchg($1, $2 % 2u, $2 % 3u)",
                  [](word old, word v) { return old == v % 2 ? v % 3 : old; }}});
  const value slot = binary(from.luck.below(2) == 0 ? from.uniform : from.other, "%", constant(4));
  const bool is_local = from.sees_subgroups && from.has_locals && from.luck.below(2) == 0;
  const size_t start = take_room(*from.held, group_count * 32 * 16);
  const std::string pointer = is_local ? "tallies + get_sub_group_id() * 4"
                                       : "(global uint*)(field + " + std::to_string(start) +
                                             (from.sees_subgroups ? ") + SUBGROUP * 4" : ")");
  // Lanes that have not just met may take their turns in any order.
  const std::string meeting = from.sees_subgroups ? "sub_group_elect();\n" : "";
  return {meeting + (from.sees_subgroups ? name_of(from.target) + " = " : "") +
              filled(chosen.text, {pointer + " + " + slot.text, from.given.text}) + ";\n" + meeting,
          [=](const team& all) {
            for (work_item* each : all) {
              const word subgroup = from.sees_subgroups ? subgroup_of(*each, from.width) : 0;
              const size_t place = start + size_t{16} * subgroup + size_t{4} * slot.of(*each);
              std::uint64_t& tally = from.held->cells[{'t', subgroup, slot.of(*each)}];
              const word old = is_local ? tally : read_bits(from.held->field, place, 4);
              const word made = chosen.result(old, from.given.of(*each));
              if (is_local) tally = made;
              if (!is_local) write_bits(from.held->field, place, 4, made);
              if (from.sees_subgroups) each->has[from.target] = old;
            }
          }};
}

}  // namespace lanepack::test::generated
