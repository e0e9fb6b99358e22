// The algorithms' programs, for test_compiled.py.
//
//     write_programs nvidia FOLDER   writes each as NAME.cl and NAME.options, for an H100
//     write_programs device OPTIONS  compiles the emulated ones to machine code, and runs none
//     write_programs declare SOURCE  prints the declarations that it would get, if any
#include <filesystem>
#include <fstream>
#include <iostream>

#include "algorithms/record.hpp"
#include "algorithms/reduce.hpp"
#include "algorithms/select_pass.hpp"
#include "algorithms/sort_method.hpp"
#include "call/engine_state.hpp"
#include "device/declarations.hpp"
#include "device/sources.hpp"
#include "program/binary.hpp"

namespace lanepack::detail {
namespace {

/// Calls `visit` with a name and a recipe, for each algorithm and each other choice of its hooks.
template <class Visit>
void each_job(const type& item, Visit visit) {
  const span items(nullptr, item);
  const span wide(nullptr, type_of<cl_ulong>());
  const filter keep("x > 3");
  const expression twice("2 * x");

  const select_pass counting = select_pass::by_filter(keep, &items);
  select_pass copying = counting;
  copying.copy(items, items);
  const select_pass runs = select_pass::by_neighbours({}, items);
  const auto from = [&](const char* name, select_pass pass, auto change) {
    change(pass);
    visit(name, recipe_of(pass));
  };
  from("unordered", copying, [](auto& p) { p.unordered = true; });
  from("partition", copying, [&](auto& p) { p.dropped = items; });
  from("by_stencil", copying, [](auto& p) { p.packed = select_pass::packed_kind::value; });
  from("by_bitmask", select_pass::by_filter(filter::bitmask(items, 0), &items),
       [&](auto& p) { p.copy(items, items); });
  from("transform_if", copying, [&](auto& p) {
    p.store = select_pass::store_kind::transform;
    p.transform = &twice;
  });
  from("bitmask_if", counting, [&](auto& p) { p.bits = items; });
  from("indices_if", counting, [&](auto& p) { p.number(select_pass::store_kind::index, wide, 0); });
  from("run_length_encode", runs, [&](auto& p) {
    p.number(select_pass::store_kind::length, wide, 0);
    p.kept_keys = items;
  });

  visit("ordered_reduce", recipe_of(reduce_job{folding::unseeded(items, "b", item)}));
  visit("arg_min", recipe_of(reduce_job{{items, operation::plus(), cl_ulong2{}, false}, "a < b"}));
  for (const std::string name : {"scan", "segmented_scan"}) {
    recipe nested = find_algorithm(name).sample_recipe({items, items, items, items});
    nested.set("MONOTONIC", true);
    visit(name + "_monotonic", nested);
  }
  if (item.size() >= 4) {
    const sort_job job{column{items, items}, {}, ordering::ascending()};
    visit("pieces", sort_recipe(job, {job.order, item}, {}, sort_method::pieces));
    visit("merging", sort_recipe(job, {job.order, item}, {}, sort_method::merging));
  }
  if (item == type_of<double>()) return;  // Samples are of integers.
  for (const algorithm* each : algorithms())
    visit(each->name, each->sample_recipe({items, items, items, items}));
}

void write_for_nvidia(const std::filesystem::path& folder) {
  description card;
  card.kind = "gpu";
  card.max_work_group = 1024;
  card.local_bytes = 49152;
  card.compute_capability = 90;
  card.fp64 = card.float_subnormals = true;
  chooser variants(card, {}, [](const target&) { return probe_result{true}; }, {});
  for (const char* item : {"uint", "uchar", "double"}) {
    each_job(type(item), [&](const std::string& name, const recipe& job) {
      workload work = job.work();
      work.size = item == std::string("uchar") ? 1 : 1 << 28;
      const program_text text = job.text(card, variants.plan_for(work));
      std::ofstream(folder / (name + "_" + item + ".cl")) << text.source;
      std::ofstream(folder / (name + "_" + item + ".options")) << text.options;
    });
  }
}

void build_for_device(const std::string& options) {
  const engine owner;
  const description& device = owner.detail_state().described;
  chooser variants(device, {"emulated", 16}, [](const target&) { return probe_result{true}; }, {});
  each_job(type_of<cl_uint>(), [&](const std::string& name, const recipe& job) {
    if (name != "partition" && name != "run_length_encode" && name != "scan") return;
    const program_text text = job.text(device, variants.plan_for(job.work()));
    const handle built(build_source(loader_api(), owner.context(), owner.device(), text.source,
                                    text.options + " " + options));
    binary_of(built, owner.device());
  });
}

}  // namespace
}  // namespace lanepack::detail

int main(int argc, char** argv) try {
  if (argc != 3)
    throw lanepack::error("usage: write_programs nvidia FOLDER | device OPTIONS | declare SOURCE");
  if (argv[1] == std::string("nvidia")) {
    lanepack::detail::write_for_nvidia(argv[2]);
  } else if (argv[1] == std::string("declare")) {
    std::cout << lanepack::detail::declarations_for(argv[2]).value_or("// none");
  } else {
    lanepack::detail::build_for_device(argv[2]);
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
