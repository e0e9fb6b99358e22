#include "simulator/binary/patch_tokens.hpp"

namespace lanepack::simulator::binary {
namespace {

/// The compiler writes a string as C does.
std::string unescaped(const std::string& text) {
  constexpr std::string_view letters = "abfnrtv";
  std::string plain;
  for (size_t k = 0; k < text.size(); ++k) {
    const bool is_escape = text[k] == '\\' && k + 1 < text.size();
    const size_t control = is_escape ? letters.find(text[++k]) : std::string_view::npos;
    plain += control == std::string_view::npos ? text[k] : "\a\b\f\n\r\t\v"[control];
  }
  return plain;
}

class patched_kernel_reader {
 public:
  patched_kernel_reader(kernel_description& kernel, std::string_view surface_heap)
      : kernel_(kernel), surface_heap_(surface_heap) {}

  void read(const patch_token& token) {
    switch (token.is) {
      case tag::binding_table:
        for (unsigned k = 0; k < token[1]; ++k) {
          byte_reader heap(surface_heap_);
          heap.take(token[0] + size_t{4} * k);
          surface_states_[k] = heap.number();
        }
        break;
      case tag::stateful_argument:
        sources_[token[1]] = static_cast<memory_source>(token[0]);
        break;
      case tag::global_argument:
      case tag::constant_argument:
        return add_memory(static_cast<memory_source>(token[0]), token.from(1));
      case tag::constants_surface:
        return add_memory(program_constants, token.from(1));
      case tag::variables_surface:
        return add_memory(program_variables, token.from(1));
      case tag::printf_surface:
        return add_memory(printf_buffer, token.from(1));
      case tag::private_surface:
        kernel_.private_bytes = token[3];
        private_is_for_a_lane_ = token[4] != 0;
        return add_memory(private_memory, token.from(0));
      case tag::data_parameter:
        return add_parameter(token);
      case tag::cross_thread_size:
        kernel_.cross_thread_bytes = token[0];
        break;
      case tag::local_variables:
        kernel_.local_bytes = token[1];
        break;
      case tag::first_scratch:
      case tag::second_scratch:
        kernel_.scratch_bytes[token.is == tag::first_scratch ? 0 : 1] = token[1];
        break;
      case tag::thread_payload:
        kernel_.payload.local_id_axes = token[1] + token[2] + token[3];
        kernel_.payload.inline_bytes = token[14] != 0 ? 32 : 0;
        break;
      case tag::execution_environment:
        return read_environment(token);
      case tag::argument_info: {
        byte_reader texts = token.from(6);
        texts.take(size_t{token[1]} + token[2]);  // Its qualifiers.
        kernel_.argument_names[static_cast<memory_source>(token[0])] = texts.text(token[3]);
        break;
      }
      case tag::string:
        kernel_.numbered_strings[token[0]] = unescaped(token.from(2).text(token[1]));
        break;
      case tag::relocations:
        return read_relocations(token);
      case tag::image_argument:
      case tag::sampler_argument:
      case tag::sampler_states:
        kernel_.unsupported = "an image or a sampler";
        break;
      case tag::event_pool:
      case tag::default_queue:
      case tag::queue_argument:
        kernel_.unsupported = "a queue on the device";
        break;
      case tag::sync_buffer:
      case tag::ray_tracing_buffer:
        kernel_.unsupported = "a barrier between work-groups, or ray tracing";
        break;
      default:  // The rest is for queries, debuggers and the command streamer.
        break;
    }
  }

  void finish() {
    if (private_is_for_a_lane_) kernel_.private_bytes *= kernel_.width;
    kernel_.payload.per_thread_bytes = local_id_bytes(kernel_.width, kernel_.payload.local_id_axes);
    for (const auto& [index, state] : surface_states_) {
      if (const auto bound = sources_.find(state); bound != sources_.end())
        kernel_.binding_table[index] = bound->second;
    }
  }

 private:
  void add_memory(memory_source source, byte_reader words) {
    // A memory without a surface may name the first one, which belongs to an argument.
    const std::uint32_t state = words.number();
    if (source >= 0 || sources_.count(state) == 0) sources_[state] = source;
    const std::uint32_t at = words.number();
    kernel_.inputs.push_back({kernel_input::address, at, words.number(), source});
  }

  void add_parameter(const patch_token& token) {
    input_field field{kernel_input::value, token[2], token[3], static_cast<memory_source>(token[1]),
                      token[4]};
    static const std::map<std::uint32_t, kernel_input> along_an_axis{
        {2, kernel_input::local_size},
        {3, kernel_input::global_size},
        {4, kernel_input::group_count},
        {16, kernel_input::global_offset},
        {28, kernel_input::enqueued_local_size}};
    static const std::map<std::uint32_t, kernel_input> others{
        {1, kernel_input::value},
        {5, kernel_input::dimensions},
        {8, kernel_input::local_offset},
        {29, kernel_input::largest_work_group},
        {30, kernel_input::width},
        {31, kernel_input::local_window},
        {32, kernel_input::local_window_size},
        {33, kernel_input::memory_size},
        {34, kernel_input::width},
        {42, kernel_input::surface_offset},
        {49, kernel_input::implicit_arguments}};
    constexpr std::uint32_t marks_stateful = 43;
    constexpr std::uint32_t object_id = 35;
    const std::uint32_t type = token[0];
    if (along_an_axis.count(type) != 0) {
      field.is = along_an_axis.at(type);
      field.part /= 4;
    } else if (others.count(type) != 0) {
      field.is = others.at(type);
    } else {
      if (type != marks_stateful && type != object_id && kernel_.unsupported.empty())
        kernel_.unsupported = "data parameter " + std::to_string(type);
      return;
    }
    if (field.is == kernel_input::memory_size) field.source = private_memory;
    kernel_.inputs.push_back(field);
  }

  void read_environment(const patch_token& token) {
    kernel_.width = token[3];
    kernel_.has_barriers = token[5] != 0;
    if (token[20] != 0) kernel_.registers = token[20];
    if (const std::uint32_t order = token[21]; order != 0)
      kernel_.payload.walk_order = {order & 3, order >> 2 & 3, order >> 4 & 3};
    if (token[28] != 0) kernel_.unsupported = "bindless surfaces in the older binary format";
    kernel_.has_implicit_arguments = token[29] != 0;
  }

  void read_relocations(const patch_token& table) {
    byte_reader entries = table.from(1);
    for (std::uint32_t k = 0; k < table[0]; ++k) {
      kernel_.code.relocations.push_back(
          {entries.number(), entries.number(), entries.text(symbol_name_bytes)});
    }
  }

  kernel_description& kernel_;
  std::string_view surface_heap_;
  bool private_is_for_a_lane_ = false;
  // A surface's state is known by its offset in the heap.
  std::map<unsigned, std::uint32_t> surface_states_;
  std::map<std::uint32_t, memory_source> sources_;
};

}  // namespace

kernel_description describe_kernel(const std::vector<patch_token>& tokens,
                                   std::string_view surface_heap) {
  kernel_description kernel;
  patched_kernel_reader reader(kernel, surface_heap);
  for (const patch_token& each : tokens) reader.read(each);
  reader.finish();
  return kernel;
}

}  // namespace lanepack::simulator::binary
