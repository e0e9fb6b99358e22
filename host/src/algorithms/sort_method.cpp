#include "algorithms/sort_method.hpp"

#include <algorithm>

namespace lanepack::detail {
namespace {

size_t value_bytes(const sort_job& job) {
  return job.values ? job.values->output.item_type().size() : 0;
}

bool has_small_items(const sort_job& job) {
  return std::max(job.keys.output.item_type().size(), value_bytes(job)) <= 8;
}

workload radix_work(const sort_job& job, const ordinal& order) {
  const size_t key_bytes = job.keys.output.item_type().size();
  const bool alone = !job.values && order.is_one_to_one();
  workload work{alone ? "sort" : "sort_by_key", job.keys.input.size()};
  work.widest_item = std::max(key_bytes, value_bytes(job));
  work.loaded_bytes = key_bytes + (alone ? 0 : std::max(value_bytes(job), sizeof(cl_uint)));
  work.staged_bytes = std::max(has_small_items(job) ? work.widest_item : 0, sizeof(cl_uint));
  work.counts_digits = true;
  return work;
}

/// Whether cl_kernels/sort/pieces.cl can save more time than it takes. With four digits it spares
/// two passes at best, and none once the top two leave buckets that are larger than its tile.
bool pieces_may_pay(const sort_job& job, const ordinal& order) {
  const std::uint64_t size = job.keys.input.size();
  if (order.digits() > 4) return size >= 1 << 21;
  return order.digits() == 4 && size >= (job.values ? 1 << 25 : 1 << 27) && size < 17 << 24;
}

/// See cl_kernels/sort/proxy.h.
recipe merge_recipe(const sort_job& job, const ordinal& order) {
  const size_t key_bytes = job.keys.output.item_type().size();
  const bool holds_key = order.compares() ? key_bytes <= 16 : order.is_one_to_one();
  const size_t needed = !order.compares() ? order.measure_bytes() : holds_key ? key_bytes : 0;
  const type& proxy = needed <= 4   ? type_of<cl_uint>()
                      : needed <= 8 ? type_of<cl_ulong>()
                                    : type_of<cl_ulong2>();
  const bool tracks_places = holds_key ? job.values.has_value() : !order.compares();
  workload work{"merge_sort", job.keys.input.size(), std::max(key_bytes, value_bytes(job))};
  work.loaded_bytes =
      std::max(proxy.size() + (tracks_places ? 4 : 0), key_bytes + value_bytes(job));
  work.staged_bytes = proxy.size() + (tracks_places ? 2 : 0);
  work.odd_rows = work.sorts_in_registers = true;
  recipe made("sort/merge.cl", "sort/cpu_merge.cl", work);
  made.add_type("proxy", proxy, 0, false);
  made.set("MERGES", true);
  made.set("PROXY_HOLDS_KEY", holds_key);
  return made;
}

recipe bare_recipe(workload work, sort_method way) {
  if (way == sort_method::few)
    return {"sort/few.cl", "sort/few.cl", {"sort_few", 0, work.widest_item, work.loaded_bytes}};
  if (way != sort_method::pieces) return {"sort/radix.cl", "sort/cpu.cl", work};
  work.algorithm = work.algorithm == "sort" ? "sort_pieces" : "sort_pieces_by_key";
  return {"sort/pieces.cl", "sort/pieces.cl", work};
}

}  // namespace

sort_method method_for(engine_state& engine, const sort_job& job, const ordinal& order,
                       bool segmented) {
  if (order.compares()) return sort_method::merging;
  if (engine.variants.plan_for(radix_work(job, order)).is_vector()) return sort_method::cores;
  const std::uint64_t size = job.keys.input.size();
  if (!job.offsets && passes_for_few(engine, size, std::min(size, job.length)) != 0)
    return sort_method::few;
  return segmented ? sort_method::merging : sort_method::digits;
}

bool may_end_in_pieces(const engine_state& engine, const plan& passes, const sort_job& job,
                       const ordinal& order) {
  const variant& forced = engine.variants.forced();
  const bool takes_its_own_shape = forced.work_group == 0 && forced.rows == 0;
  return has_small_items(job) &&
         (engine.limits.tries_pieces || (passes.atomics && passes.backend != "emulated" &&
                                         takes_its_own_shape && pieces_may_pay(job, order)));
}

recipe sort_recipe(const sort_job& job, const ordinal& order, const footprint& touched,
                   sort_method way) {
  const workload work = radix_work(job, order);
  const bool merges = way == sort_method::merging || way == sort_method::few;
  recipe made = way == sort_method::merging ? merge_recipe(job, order) : bare_recipe(work, way);
  const auto add = [&](const char* role, const sorted_column& items, bool seen) {
    const std::uint64_t stored =
        items.input.detail_computation() ? 0 : touched.alignment(items.input);
    made.add_type(role, items.output.item_type(),
                  stored | touched.alignment(items.output) | touched.alignment(items.spare), seen);
  };
  add("key", job.keys, order.sees_items());
  if (job.values) add("value", *job.values, false);
  if (!job.values) made.add_type("value", type_of<cl_uchar>(), 0, false);
  if (job.offsets) made.add_source("offset", *job.offsets, touched.alignment(job.offsets), true);
  made.set("HAS_OFFSETS", job.offsets.has_value());
  made.set("HAS_VALUES", job.values.has_value());
  made.set("SMALL_ITEMS", !merges && has_small_items(job));
  made.set("KEYS_ALONE", !merges && work.algorithm == "sort");
  order.add_to(made);
  return made;
}

void fit_radix_to(engine_state& engine, recipe& made) {
  const launch_limits& limits = engine.limits;
  const bool by_rule = engine.variants.plan_for(made.work()).atomics;
  made.set("TRIES_ATOMICS", by_rule || limits.tries_atomics);
  made.set("LOOKS_FIRST",
           limits.looks_first && (by_rule || limits.tries_atomics || limits.tries_pieces));
}

}  // namespace lanepack::detail
