// From select passes to programs and launches.
#include <algorithm>

#include "algorithms/launches.hpp"
#include "algorithms/select_pass.hpp"
#include "rounding.hpp"

namespace lanepack::detail {
namespace {

using judge_kind = select_pass::judge_kind;
using source_kind = select_pass::source_kind;
using store_kind = select_pass::store_kind;

struct regions {
  region keys;
  region values;
  std::uint64_t kept_keys_alignment = 0;
  std::uint64_t output_alignment = 0;
};

regions add_to(footprint& touched, const select_pass& pass, size_t number) {
  regions found;
  if (pass.judge == judge_kind::bitmask) {
    touched.add_fixed(pass.keys, "the bitmask");
  } else {
    const char* what =
        pass.source == source_kind::array ? "the keys, flags or stencil" : "the input";
    found.keys = touched.add_input(pass.keys, what, number);
    touched.add_tables(*pass.test);
  }
  if (pass.values) found.values = touched.add_input(*pass.values, "the input", number);
  if (pass.transform != nullptr) touched.add_tables(*pass.transform);

  const auto output = [&](const std::optional<span>& items, const char* what) {
    return items ? touched.add_output(*items, what, number) : region{};
  };
  const region kept = output(pass.kept, "the output");
  if (pass.store == store_kind::length) require_aligned(kept, sizeof(cl_uint), "the lengths");
  found.output_alignment =
      kept.alignment() | output(pass.dropped, "the output for dropped items").alignment();
  found.kept_keys_alignment = output(pass.kept_keys, "the output for keys").alignment();
  output(pass.bits, "the bitmask");
  return found;
}

const type& key_type(const select_pass& pass) {
  return pass.judge == judge_kind::bitmask ? type_of<std::uint8_t>() : pass.keys.item_type();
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
  return pass.unordered || pass.source == source_kind::none;
}

recipe recipe_of(const select_pass& pass, const regions& found, plan shape) {
  recipe made("select.cl", std::move(shape));
  made.set("JUDGE_PREDICATE", pass.judge == judge_kind::predicate);
  made.set("JUDGE_NEIGHBOURS", pass.judge == judge_kind::neighbours);
  made.set("JUDGE_BITMASK", pass.judge == judge_kind::bitmask);
  made.set("SOURCE_KEY", pass.source == source_kind::key);
  made.set("SOURCE_ARRAY", pass.source == source_kind::array);
  made.set("SOURCE_POSITION", pass.source == source_kind::position);
  made.set("STORE_COPY", pass.store == store_kind::copy);
  made.set("STORE_TRANSFORM", pass.store == store_kind::transform);
  made.set("STORE_INDEX", pass.store == store_kind::index);
  made.set("STORE_LENGTH", pass.store == store_kind::length);
  made.set("UNORDERED", is_unordered(pass));
  made.set("WRITES_KEYS", pass.kept_keys.has_value());
  made.set("WRITES_DROPPED", writes_dropped(pass));
  made.set("WRITES_BITS", pass.bits.has_value());

  made.add_type("key", key_type(pass), found.keys.alignment() | found.kept_keys_alignment,
                pass.test != nullptr);
  made.add_type("value", value_type(pass), found.values.alignment(), pass.transform != nullptr);
  made.add_type("output", output_type(pass), found.output_alignment,
                pass.store != store_kind::copy);
  if (pass.judge == judge_kind::predicate)
    made.add_expression("predicate", *pass.test, key_type(pass), {"x"});
  if (pass.judge == judge_kind::neighbours)
    made.add_expression("equality", *pass.test, key_type(pass), {"a", "b"});
  if (pass.transform != nullptr)
    made.add_expression("transform", *pass.transform, value_type(pass), {"x"}, output_type(pass));
  return made;
}

std::uint64_t room_in(const std::optional<span>& output) {
  return output ? output->size() : outcome::unlimited;
}

struct prepared_pass {
  const select_pass& pass;
  ready_program built;
  tiled_input keys;
  std::optional<tiled_input> values;
};

/// Returns where the pass leaves its carry: how many items it kept, and how many there were.
array enqueue(commands& queue, const carries& carried, const prepared_pass& prepared,
              array result) {
  const auto& [pass, built, keys, values] = prepared;
  const plan& shape = built.source.shape();
  const size_t staged_item = std::max(keys.staged ? key_type(pass).size() : 0,
                                      values && values->staged ? value_type(pass).size() : 0);
  const std::uint64_t kept_room = std::min(room_in(pass.kept), room_in(pass.kept_keys));
  const std::optional<span>& dropped = pass.dropped_follow ? pass.kept : pass.dropped;
  queue.result().ran = shape;
  queue.result().kept_room = std::min(queue.result().kept_room, kept_room);
  queue.result().dropped_room = room_in(dropped);

  launches launch(queue, carried, built, result, pass.size, staged_item);
  while (launch.next()) {
    const std::uint64_t bit = pass.first_bit + launch.start();
    const array key_part = pass.judge == judge_kind::bitmask
                               ? array(pass.keys) + bit / 8
                               : launch.part_of(keys, scratch::staged_keys);
    const array value_part = values ? launch.part_of(*values, scratch::staged_values) : array();
    const bool lengthens = pass.store == store_kind::length;
    cl_mem leads =
        lengthens ? queue.reserve(scratch::per_tile, launch.tiles() * sizeof(cl_uint2)) : nullptr;

    const auto run = [&, &pass = pass](const char* kernel, std::uint64_t groups,
                                       size_t work_group) {
      launch.run(kernel, groups, work_group, key_part, bit % 8, pass.inverted ? ~0U : 0U,
                 array_if{pass.source == source_kind::array, value_part},
                 array_if{pass.kept_keys.has_value(), pass.kept_keys}, array(pass.kept), kept_room,
                 array_if{writes_dropped(pass), dropped}, room_in(dropped),
                 pass.dropped_follow ? carried.spare().offset : 0,
                 array_if{pass.bits.has_value(), array(pass.bits) + launch.start() / 8},
                 array_if{lengthens, {leads, 0}});
    };
    run("lpk_select", launch.groups(), shape.work_group);
    if (is_unordered(pass)) run("lpk_count_claims", 1, 1);
    if (lengthens) {
      const size_t work_group = std::min<size_t>(64, queue.engine().described.max_work_group);
      run("lpk_lengthen", divide_up(launch.tiles(), work_group), work_group);
    }
  }
  return launch.carry_out();
}

}  // namespace

workload workload_of(const select_pass& pass) {
  const size_t key = pass.judge == judge_kind::bitmask ? 0 : key_type(pass).size();
  const size_t value = pass.source == source_kind::none ? 0 : value_type(pass).size();
  const size_t loaded_value = pass.source == source_kind::array ? value : 0;

  workload work{"select", pass.size};
  work.widest_item = std::max<size_t>({key, value, 1});
  work.staged_bytes = value + (pass.kept_keys ? key : 0);
  work.loaded_bytes = std::max<size_t>({key + loaded_value, work.staged_bytes, 1});
  work.whole_bytes = pass.bits.has_value();
  if (writes_dropped(pass)) work.vector_staged_bytes += value;
  if (pass.store != store_kind::copy) work.vector_staged_bytes += output_type(pass).size();
  return work;
}

program_text text_of(const select_pass& pass, const description& device, const plan& shape) {
  return recipe_of(pass, {}, shape).text(device);
}

plan settled_plan(const select_pass& pass, engine_state& engine, std::uint64_t size) {
  workload work = workload_of(pass);
  work.size = size;
  return engine.settle(work, [&](plan shape) { return recipe_of(pass, {}, std::move(shape)); });
}

selection run_select(const call& on, const std::vector<select_pass>& passes,
                     const std::vector<column>& copies) {
  const call_settings& settings = on.detail_settings();
  engine_state& engine = settings.owner.detail_state();

  // Everything that can be refused is, before anything is written.
  footprint touched(settings, &type_of<std::uint64_t>());
  std::vector<regions> found;
  found.reserve(passes.size());
  for (const select_pass& pass : passes) found.push_back(add_to(touched, pass, found.size()));
  touched.check();

  std::vector<prepared_pass> prepared;
  prepared.reserve(passes.size());
  for (const select_pass& pass : passes) {
    const size_t number = prepared.size();
    const workload work = workload_of(pass);
    ready_program built = engine.prepare(
        work, [&](plan shape) { return recipe_of(pass, found[number], std::move(shape)); });
    const tiled_input keys{pass.keys, touched.overwrites(found[number].keys, number),
                           pass.judge == judge_kind::neighbours};
    std::optional<tiled_input> values;
    if (pass.source == source_kind::array) {
      values = {*pass.values, touched.overwrites(found[number].values, number)};
    }
    prepared.push_back({pass, std::move(built), keys, values});
  }

  commands queue(on);
  const carries carried(queue, touched, sizeof(cl_ulong2));
  for (const auto& [from, to] : copies) queue.copy(from, to, from.size_bytes());
  array last_carry;
  for (const prepared_pass& pass : prepared) {
    last_carry = enqueue(queue, carried, pass,
                         &pass == &prepared.back() ? carried.result() : carried.spare());
  }
  if (!settings.result) queue.read_result(last_carry, type_of<cl_ulong2>());
  return selection(queue.finish());
}

}  // namespace lanepack::detail
