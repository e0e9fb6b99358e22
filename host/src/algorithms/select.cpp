#include "lanepack/select.hpp"

#include "algorithms/record.hpp"
#include "algorithms/select_pass.hpp"
#include "numbers/rounding.hpp"

namespace lanepack {
namespace {

using detail::select_pass;

selection run_pass(const call& on, const select_pass& pass) {
  return selection(detail::run_select(on, {pass}));
}

select_pass copying(const span& input, const span& output, const filter& keep) {
  auto pass = select_pass::by_filter(keep, &input);
  pass.copy(input, output);
  return pass;
}

select_pass odd_items(const detail::sample_arrays& a) {
  return copying(a.input, a.output, a.first_of("x") + " & 1");
}

selection write_indices(const call& on, select_pass pass, const span& indices) {
  const std::uint64_t size = pass.marks.size;
  const std::uint64_t last = size == 0 ? 0 : on.detail_settings().first_index + size - 1;
  pass.number(select_pass::store_kind::index, indices, last);
  return run_pass(on, pass);
}

}  // namespace

namespace detail {

extern const algorithm select_record{
    "select",
    "lpk_select",
    false,
    true,
    [](const sample_arrays& a) { return recipe_of(odd_items(a)); },
    [](const call& on, const sample_arrays& a) -> pending { return run_pass(on, odd_items(a)); },
    [](const sample_items& items) {
      return step_through(items, [&](auto& item, size_t k, auto write) {
        if (k != items.size && item.at(items.input, k).parts[0] % 2 == 1)
          write(item.at(items.input, k));
      });
    }};

}  // namespace detail

selection copy_if(const call& on, const span& input, const span& output, const filter& keep) {
  return run_pass(on, copying(input, output, keep));
}

selection copy_if_unordered(const call& on, const span& input, const span& output,
                            const filter& keep) {
  auto pass = copying(input, output, keep);
  pass.unordered = true;
  return run_pass(on, pass);
}

selection transform_if(const call& on, const span& input, const span& output,
                       const expression& transform, const filter& keep) {
  auto pass = select_pass::by_filter(keep, &input);
  pass.pack(input);
  pass.store = select_pass::store_kind::transform;
  pass.transform = &transform;
  pass.kept = output;
  return run_pass(on, pass);
}

selection remove_if(const call& on, const span& items, const filter& drop) {
  return copy_if(on, items, items, !drop);
}

selection indices_if(const call& on, const span& input, const span& indices, const filter& keep) {
  return write_indices(on, select_pass::by_filter(keep, &input), indices);
}

selection indices_if(const call& on, const span& indices, const filter& keep) {
  return write_indices(on, select_pass::by_filter(keep, nullptr), indices);
}

selection count_if(const call& on, const span& input, const filter& keep) {
  return run_pass(on, select_pass::by_filter(keep, &input));
}

selection count_if(const call& on, const filter& keep) {
  return run_pass(on, select_pass::by_filter(keep, nullptr));
}

selection bitmask_if(const call& on, const span& input, const span& bytes, const filter& keep) {
  const std::uint64_t needed = detail::divide_up(input.size(), 8);
  if (bytes.size_bytes() < needed) {
    const size_t item = bytes.item_type().size();
    throw output_too_small("the bitmask", detail::divide_up(needed, item), bytes.size());
  }
  auto pass = select_pass::by_filter(keep, &input);
  detail::require_stored(bytes, "the bitmask");
  pass.bits = span(bytes.memory(), type_of<std::uint8_t>(), bytes.byte_offset(), needed);
  return run_pass(on, pass);
}

}  // namespace lanepack
