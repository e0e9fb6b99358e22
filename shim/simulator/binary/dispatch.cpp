#include "simulator/binary/dispatch.hpp"

#include <algorithm>

#include "simulator/binary/bytes.hpp"

namespace lanepack::simulator::binary {
namespace {

/// Numbers of bindless surfaces follow those of the binding table.
constexpr unsigned first_bindless_surface = 256;
/// No process has memory here.
constexpr std::uint64_t local_window_start = 0x800000000000;
constexpr std::uint64_t local_window_bytes = 64 << 10;

std::uint64_t groups_along(const nd_range& range, unsigned axis) {
  return (range.size.at(axis) + range.local_size[axis] - 1) / range.local_size[axis];
}

/// For each thread of a work-group, its lanes' ids on the three axes, laid out as in its payload.
std::string local_id_table(const kernel_description& kernel, const triple& local_size) {
  const size_t items = size_t{local_size[0]} * local_size[1] * local_size[2];
  const size_t row = kernel.width == 1 ? 2 : local_id_bytes(kernel.width, 1);
  std::string table(round_up(items, kernel.width) / kernel.width * 3 * row, '\0');
  for (size_t item = 0; item < items; ++item) {
    size_t rest = item;
    for (const unsigned axis : kernel.payload.walk_order) {
      put_number(table, (item / kernel.width * 3 + axis) * row + item % kernel.width * 2, 2,
                 rest % local_size.at(axis));
      rest /= local_size[axis];
    }
  }
  return table;
}

/// Of two fields for a local size, the driver gives the first that of the first work-group.
bool has_later_twin(const kernel_description& kernel, const input_field& field) {
  return std::any_of(
      &field + 1, kernel.inputs.data() + kernel.inputs.size(),
      [&](const auto& each) { return each.is == field.is && each.part == field.part; });
}

}  // namespace

dispatch::dispatch(const linked_program& program, const kernel_call& call, unsigned thread_slots)
    : kernel_(program.kernel(call.kernel)), call_(call) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (call.range.size[axis] > UINT32_MAX || call.range.offset[axis] > UINT32_MAX)
      throw error("Intel's driver keeps only 32 bits of a global size or offset");
  }
  launch_.kernel = call.kernel;
  launch_.width = kernel_.width;
  launch_.payload = kernel_.payload;
  launch_.registers = kernel_.registers;
  launch_.scratch_bytes = kernel_.scratch_bytes[0];
  launch_.private_scratch = kernel_.scratch_bytes[1];
  launch_.has_barriers = kernel_.has_barriers;

  for (size_t k = 0; k < call.arguments.size(); ++k) add_argument(static_cast<memory_source>(k));
  launch_.buffers.insert(launch_.buffers.end(), call.shared.begin(), call.shared.end());
  provide_memories(program, thread_slots);
  place_local_arguments();
  for (unsigned ragged_axes = 0; ragged_axes < 8; ++ragged_axes) add_walker(ragged_axes);
}

void dispatch::add_argument(memory_source index) {
  buffer& memory = (sources_[index] = call_.arguments[index]).memory;
  const auto named = kernel_.argument_names.find(index);
  memory.name = "argument " + std::to_string(index) +
                (named == kernel_.argument_names.end() ? "" : " (" + named->second + ")");
  if (memory.size != 0) launch_.buffers.push_back(memory);
}

buffer dispatch::provide(std::string name, size_t size) {
  return launch_.buffers.emplace_back(memories_.emplace_back(size).named(std::move(name)));
}

buffer dispatch::provide(std::string name, const std::string& contents) {
  buffer made = provide(std::move(name), contents.size());
  std::memcpy(made.data, contents.data(), contents.size());
  return made;
}

void dispatch::provide_memories(const linked_program& program, unsigned thread_slots) {
  sources_[program_constants].memory = launch_.buffers.emplace_back(program.constants());
  sources_[program_variables].memory = launch_.buffers.emplace_back(program.variables());
  sources_[private_memory].memory = provide("private memory", kernel_.private_bytes * thread_slots);
  const bool prints = std::any_of(kernel_.inputs.begin(), kernel_.inputs.end(),
                                  [](const auto& each) { return each.source == printf_buffer; });
  const buffer& records = sources_[printf_buffer].memory =
      provide("printf's buffer", prints || kernel_.has_implicit_arguments ? printf_bytes : 0);
  if (records.size != 0) start_printing(records);
}

const kernel_argument& dispatch::source_of(memory_source source) const {
  const auto found = sources_.find(source);
  if (found == sources_.end()) throw error("argument " + std::to_string(source) + " is not set");
  return found->second;
}

void dispatch::place_local_arguments() {
  std::map<memory_source, unsigned> alignments;
  for (const input_field& each : kernel_.inputs) {
    if (each.is == kernel_input::local_offset) alignments[each.source] = std::max(each.part, 1U);
  }
  const size_t start = kernel_.local_offsets_are_whole ? kernel_.local_bytes : 0;
  size_t end = start;
  for (const auto& [source, alignment] : alignments) {
    local_offsets_[source] = round_up(end, alignment);
    end = local_offsets_[source] + source_of(source).local_bytes;
  }
  launch_.local_bytes =
      kernel_.local_bytes + (alignments.empty() ? 0 : round_up(end, 1024) - start);
}

/// A bit for each axis says whether the walker has the short last work-group, or the whole ones.
void dispatch::add_walker(unsigned ragged_axes) {
  walker made;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::uint32_t local = call_.range.local_size[axis];
    const auto whole = static_cast<std::uint32_t>(call_.range.size[axis] / local);
    const bool ragged = (ragged_axes >> axis & 1) != 0;
    made.first_group[axis] = ragged ? whole : 0;
    made.groups[axis] = ragged ? 1 : whole;
    made.local_size[axis] = ragged ? call_.range.size[axis] % local : local;
    if (made.groups[axis] == 0 || made.local_size[axis] == 0) return;
  }

  // With an offset field, a surface starts where its memory does. Otherwise, at the pointer.
  const auto bind = [&](unsigned index, memory_source source) {
    const kernel_argument& bound = source_of(source);
    const bool has_offset = std::any_of(kernel_.inputs.begin(), kernel_.inputs.end(), [&](auto& f) {
      return f.is == kernel_input::surface_offset && f.source == source;
    });
    const size_t skipped = has_offset ? 0 : bound.offset;
    launch_.surfaces[index] = {bound.memory.name, bound.memory.data + skipped,
                               bound.memory.size - skipped};
  };
  for (const auto& [index, source] : kernel_.binding_table) bind(index, source);

  std::string& data = made.cross_thread_data;
  data.resize(kernel_.cross_thread_bytes);
  unsigned bindless = first_bindless_surface;
  for (const input_field& field : kernel_.inputs) {
    if (field.is == kernel_input::value) {
      const std::string_view value = source_of(field.source).value;
      put_bytes(data, field.at,
                value.substr(std::min<size_t>(field.part, value.size()), field.size));
    } else if (field.is == kernel_input::bindless_surface) {
      put_number(data, field.at, field.size, bindless << 6);
      bind(bindless++, field.source);
    } else {
      put_number(data, field.at, field.size, number_for(field, made.local_size));
    }
  }
  if (has_implicit_arguments_in_payload(kernel_)) {
    data.resize(std::max<size_t>(data.size(), kernel_.payload.inline_bytes));
    data.insert(kernel_.payload.inline_bytes, implicit_arguments(made.local_size));
  }
  launch_.walkers.push_back(std::move(made));
}

std::uint64_t dispatch::number_for(const input_field& field, const triple& local_size) {
  const nd_range& range = call_.range;
  switch (field.is) {
    case kernel_input::address:
      return address_of(source_of(field.source).memory.data) + source_of(field.source).offset;
    case kernel_input::surface_offset:
      return source_of(field.source).offset;
    case kernel_input::memory_size:
      return source_of(field.source).memory.size - source_of(field.source).offset;
    case kernel_input::local_offset:
      return local_offsets_.at(field.source);
    case kernel_input::global_offset:
      return range.offset.at(field.part);
    case kernel_input::global_size:
      return range.size.at(field.part);
    case kernel_input::local_size:
      if (!has_later_twin(kernel_, field)) return local_size.at(field.part);
      return std::min<std::uint64_t>(range.local_size.at(field.part), range.size[field.part]);
    case kernel_input::enqueued_local_size:
      return range.local_size.at(field.part);
    case kernel_input::group_count:
      return groups_along(range, field.part);
    case kernel_input::dimensions:
      return range.dimensions;
    case kernel_input::width:
      return kernel_.width;
    case kernel_input::largest_work_group:
      return call_.largest_work_group;
    case kernel_input::local_window:
      return local_window_start;
    case kernel_input::local_window_size:
      return local_window_bytes;
    case kernel_input::implicit_arguments:
      return address_of(provide("the implicit arguments", implicit_arguments(local_size)).data);
    case kernel_input::value:
    case kernel_input::bindless_surface:
      break;
  }
  throw error("a field of the cross-thread data is no number");
}

/// As ImplicitArgsV1 in Intel's driver, which starts as version 0 does.
std::string dispatch::implicit_arguments(const triple& local_size) {
  const nd_range& range = call_.range;
  std::string all(implicit_argument_bytes, '\0');
  put_number(all, 0, 1, 140);  // Its size, and then its version.
  put_number(all, 1, 1, 1);
  put_number(all, 2, 1, range.dimensions);
  put_number(all, 3, 1, kernel_.width);
  put_number(all, 40, 8, address_of(source_of(printf_buffer).memory.data));
  put_number(all, 72, 8,
             address_of(provide("the local ids", local_id_table(kernel_, local_size)).data));
  for (unsigned axis = 0; axis < 3; ++axis) {
    put_number(all, 4 + 4 * axis, 4, local_size[axis]);
    put_number(all, 16 + 8 * axis, 8, range.size[axis]);
    put_number(all, 48 + 8 * axis, 8, range.offset[axis]);
    put_number(all, 80 + 4 * axis, 4, groups_along(range, axis));
    put_number(all, 128 + 4 * axis, 4, range.local_size[axis]);
  }
  return all;
}

printed_output dispatch::printed() const {
  const buffer& records = source_of(printf_buffer).memory;
  if (records.size == 0) return {};
  return printed_text(records, kernel_.numbered_strings, launch_.buffers);
}

}  // namespace lanepack::simulator::binary
