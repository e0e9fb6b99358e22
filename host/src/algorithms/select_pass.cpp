#include "algorithms/select_pass.hpp"

#include <algorithm>

#include "algorithms/checks.hpp"
#include "device/quirks.hpp"
#include "expression/tokens.hpp"
#include "numbers/rounding.hpp"
#include "select/parameters.h"

namespace lanepack::detail {
namespace {

using packed_kind = select_pass::packed_kind;
using store_kind = select_pass::store_kind;

LP_DECLARE_ARGUMENTS(select);

void add_pass(footprint& touched, const select_pass& pass, size_t number) {
  const char* what = pass.packed == packed_kind::value ? "the keys, flags or stencil" : "the input";
  if (pass.within) touched.expect_gaps();
  if (!pass.own_bits || pass.bits) pass.marks.add_to(touched, what, number);
  if (pass.within) touched.add_fixed(*pass.within, "the offsets");
  if (pass.values) touched.add_input(*pass.values, "the input", number);
  if (pass.transform != nullptr) touched.add_tables(*pass.transform);

  const auto output = [&](const std::optional<span>& items, const char* name) {
    return items ? touched.add_output(*items, name, number) : region{};
  };
  const region kept = output(pass.kept, "the output");
  if (pass.store == store_kind::length) require_aligned(kept, sizeof(cl_uint), "the lengths");
  output(pass.dropped, "the output for dropped items");
  output(pass.kept_keys, "the output for keys");
  if (!pass.own_bits) output(pass.bits, "the bitmask");
}

const type& value_type(const select_pass& pass) {
  return pass.values ? pass.values->item_type() : type_of<std::uint32_t>();
}
const type& output_type(const select_pass& pass) {
  return pass.kept ? pass.kept->item_type() : value_type(pass);
}
bool writes_dropped(const select_pass& pass) { return pass.dropped || pass.dropped_follow; }

/// Where nothing is packed, no rank is needed.
bool is_unordered(const select_pass& pass) {
  return pass.unordered || pass.packed == packed_kind::none;
}

/// Whether the transform uses the index, and not a value or a member of that name.
bool numbers_kept(const select_pass& pass) {
  if (pass.transform == nullptr) return false;
  for (const auto& bound : pass.transform->bindings()) {
    if (bound.name == "i") return false;
  }
  return names_variable(pass.transform->text(), "i");
}

workload select_workload(const select_pass& pass, bool numbered) {
  const size_t key = pass.marks.key_bytes();
  const size_t value = pass.packed == packed_kind::none ? 0 : value_type(pass).size();
  const size_t loaded_value = pass.packed == packed_kind::value ? loaded_size(*pass.values) : 0;

  workload work{"select", pass.marks.size};
  work.widest_item = std::max<size_t>({key, value, loaded_value, 1});
  work.staged_bytes = value + (pass.kept_keys ? key : 0) + (numbered ? sizeof(cl_uint) : 0);
  work.loaded_bytes = std::max<size_t>({key + loaded_value, work.staged_bytes, 1});
  work.whole_bytes = pass.bits.has_value();
  if (writes_dropped(pass)) work.vector_staged_bytes += value;
  if (pass.store != store_kind::copy) work.vector_staged_bytes += output_type(pass).size();
  return work;
}

std::uint64_t capacity_of(const std::optional<span>& output) {
  return output ? output->size() : outcome::unlimited;
}

/// Returns where the pass leaves its carry: how many items it kept, and how many there were.
array enqueue_pass(commands& queue, const carries& carried, const footprint& touched,
                   const select_pass& pass, size_t number, const ready_program& built,
                   array result) {
  // A tile loads all that it moves before it publishes its state, so later tiles may write over it.
  const overlap tolerated = is_unordered(pass) ? overlap::none : overlap::trailing;
  const tiled_input keys = pass.marks.tiled(touched, number, tolerated);
  std::optional<tiled_input> values;
  if (pass.packed == packed_kind::value)
    values = {*pass.values, touched.overlap_of(*pass.values, number), tolerated};
  const std::optional<span>& dropped = pass.dropped_follow ? pass.kept : pass.dropped;

  select_arguments given;
  given.inversion = pass.marks.inversion();
  if (pass.within) {
    given.offsets = *pass.within;
    given.last_offset = pass.within->size() - 1;
    given.fault = queue.watch(bad_offsets);
  }
  given.kept_keys = pass.kept_keys;
  given.kept = pass.kept;
  given.kept_capacity = std::min(capacity_of(pass.kept), capacity_of(pass.kept_keys));
  given.dropped = dropped;
  given.dropped_capacity = queue.result().dropped_capacity = capacity_of(dropped);
  if (pass.dropped_follow) given.dropped_start = carried.spare();
  if (pass.dropped && loads_in_branches_not_taken(queue.engine().described))
    given.dropped_start = queue.zeros(sizeof(cl_ulong));
  queue.result().kept_capacity = std::min(queue.result().kept_capacity, given.kept_capacity);

  launches launch(queue, carried, built, {pass.marks.size, carried.length()},
                  {&keys, values ? &*values : nullptr});
  launch.leave_result_in(result);
  while (launch.next()) {
    given.keys = pass.marks.part_of(launch, keys);
    if (values) given.values = launch.part_of(*values, scratch::staged_values);
    given.bits = array(pass.bits) + launch.start() / 8;
    const bool lengthens = pass.store == store_kind::length;
    if (lengthens)
      given.leads = queue.temporary(scratch::per_tile, type_of<cl_uint2>(), launch.tiles());

    launch.run("lpk_select", launch.groups(), given);
    if (is_unordered(pass)) launch.run("lpk_count_claims", 1, given, 1);
    if (lengthens) {
      const size_t work_group = std::min<size_t>(64, queue.engine().described.max_work_group);
      launch.run("lpk_lengthen", divide_up(launch.tiles(), work_group), given, work_group);
    }
  }
  return launch.carry_out();
}

}  // namespace

void select_pass::pack(const span& items) {
  const span& keys = marks.keys;
  const bool loaded = marks.how != flag_op::kind::bitmask && items.memory() == keys.memory() &&
                      items.detail_computation() == keys.detail_computation() &&
                      items.byte_offset() == keys.byte_offset() &&
                      items.item_type().size() == keys.item_type().size();
  packed = loaded ? packed_kind::key : packed_kind::value;
  values = items;
}

void select_pass::copy(const span& items, const span& output) {
  require_same_type(items, output);
  pack(items);
  kept = output;
}

void select_pass::number(store_kind how, const span& output, std::uint64_t largest) {
  require_wide_integers(output, "indices and lengths", largest);
  packed = packed_kind::position;
  store = how;
  kept = output;
}

recipe recipe_of(const select_pass& pass, const footprint& touched) {
  const bool numbered = numbers_kept(pass);
  recipe made("select/select.cl", "select/cpu.cl", select_workload(pass, numbered));
  made.set("PACKS_KEY", pass.packed == packed_kind::key);
  made.set("PACKS_VALUE", pass.packed == packed_kind::value);
  made.set("PACKS_POSITION", pass.packed == packed_kind::position);
  made.set("STORE_TRANSFORM", pass.store == store_kind::transform);
  made.set("STORE_INDEX", pass.store == store_kind::index);
  made.set("STORE_LENGTH", pass.store == store_kind::length);
  made.set("NUMBERS_KEPT", numbered);
  made.set("UNORDERED", is_unordered(pass));
  made.set("WITHIN_OFFSETS", pass.within.has_value());
  made.set("WRITES_DROPPED", writes_dropped(pass));
  made.set("WRITES_BITS", pass.bits.has_value());

  pass.marks.add_to(made, touched, pass.kept_keys);
  const bool transforms = pass.transform != nullptr;
  if (pass.packed == packed_kind::value) {
    made.add_source("value", *pass.values, touched.alignment(pass.values), transforms);
  } else {
    made.add_type("value", value_type(pass), 0, transforms);
  }
  if (pass.within) made.add_source("offset", *pass.within, touched.alignment(pass.within), true);
  made.add_type("output", output_type(pass),
                touched.alignment(pass.kept) | touched.alignment(pass.dropped),
                pass.store != store_kind::copy);
  if (transforms)
    made.add_expression("transform", *pass.transform, value_type(pass), {"x"}, output_type(pass));
  return made;
}

std::shared_ptr<const outcome> run_select(const call& on, const std::vector<select_pass>& passes,
                                          const std::vector<column>& copies) {
  const call_settings& settings = on.detail_settings();

  // Everything that can be refused is, before anything is written.
  footprint touched(settings, &type_of<std::uint64_t>());
  for (size_t k = 0; k < passes.size(); ++k) add_pass(touched, passes[k], k);
  touched.check();
  if (!copies.empty()) touched.expect_overwriting();
  std::vector<ready_program> built;
  built.reserve(passes.size());
  for (const select_pass& pass : passes) built.push_back(touched.prepare(recipe_of(pass, touched)));

  commands queue(on);
  const carries carried(queue, touched);
  for (const auto& [from, to] : copies) queue.copy(from, to, from.size_bytes());
  array last_carry;
  for (size_t k = 0; k < passes.size(); ++k) {
    last_carry = enqueue_pass(queue, carried, touched, passes[k], k, built[k],
                              k + 1 == passes.size() ? carried.result() : carried.spare());
  }
  queue.read_result(last_carry, type_of<cl_ulong2>());
  return queue.finish();
}

}  // namespace lanepack::detail
