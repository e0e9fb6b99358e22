// See cl_kernels/undo/undo.cl.
#include "call/commands.hpp"

namespace lanepack::detail {

void commands::undo_on_fault(const span& target, const std::optional<array>& saved) {
  constexpr std::uint64_t bytes_each = 4 << 20;  // For a work-group.
  const array words = fault_words();
  const array length = watched().greatest_length ? watched().length : words;
  const array from = saved.value_or(words);

  recipe made("undo/undo.cl", "undo/undo.cl", {"undo"});
  made.set("HUGE_BUFFERS", has_huge_buffers_);
  const ready_program built = engine_.prepare(std::move(made));
  const std::lock_guard lock(built.compiled.mutex);
  cl_kernel kernel = built.compiled.kernel("lpk_undo");
  arguments all(kernel);
  all.add(words, length, from, array(target),
          watched().greatest_length.value_or(outcome::unlimited), target.size_bytes(),
          std::uint64_t{saved.has_value()});
  all.pass_numbers();
  launch(kernel, target.size_bytes() / bytes_each + 1, built.shape.work_group);
}

}  // namespace lanepack::detail
