// The names are those of zeinfo.md in Intel's compiler.
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "simulator/binary/bytes.hpp"
#include "simulator/binary/formats.hpp"

namespace lanepack::simulator::binary {
namespace {

unsigned number_at(const YAML::Node& map, const char* key) { return map[key].as<unsigned>(0); }
std::string text_at(const YAML::Node& map, const char* key) { return map[key].as<std::string>(""); }
bool flag_at(const YAML::Node& map, const char* key) { return map[key].as<bool>(false); }

void add_pointer(input_field field, const std::string& mode, kernel_description& kernel) {
  field.is = mode == "slm"        ? kernel_input::local_offset
             : mode == "bindless" ? kernel_input::bindless_surface
                                  : kernel_input::address;
  if (field.size != 0) kernel.inputs.push_back(field);
}

void add_payload_argument(const YAML::Node& argument, kernel_description& kernel) {
  static const std::map<std::string, kernel_input> along_an_axis{
      {"global_id_offset", kernel_input::global_offset},
      {"global_size", kernel_input::global_size},
      {"local_size", kernel_input::local_size},
      {"enqueued_local_size", kernel_input::enqueued_local_size},
      {"group_count", kernel_input::group_count}};
  static const std::map<std::string, kernel_input> others{
      {"arg_byvalue", kernel_input::value},
      {"buffer_address", kernel_input::address},
      {"buffer_offset", kernel_input::surface_offset},
      {"buffer_size", kernel_input::memory_size},
      {"work_dimensions", kernel_input::dimensions},
      {"implicit_arg_buffer", kernel_input::implicit_arguments}};
  static const std::map<std::string, memory_source> provided{
      {"const_base", program_constants},
      {"global_base", program_variables},
      {"private_base_stateless", private_memory},
      {"printf_buffer", printf_buffer}};

  const std::string type = text_at(argument, "arg_type");
  const std::string space = text_at(argument, "addrspace");
  input_field field{kernel_input::value, number_at(argument, "offset"), number_at(argument, "size"),
                    argument["arg_index"].as<memory_source>(0)};
  kernel.cross_thread_bytes =
      std::max<unsigned>(kernel.cross_thread_bytes, round_up(field.at + field.size, 32));
  if (along_an_axis.count(type) != 0) {
    for (unsigned axis = 0; axis < field.size / 4; ++axis)
      kernel.inputs.push_back({along_an_axis.at(type), field.at + 4 * axis, 4, 0, axis});
  } else if (others.count(type) != 0) {
    field.is = others.at(type);
    field.part = number_at(argument, "source_offset");
    kernel.inputs.push_back(field);
  } else if (provided.count(type) != 0) {
    field.source = provided.at(type);
    add_pointer(field, text_at(argument, "addrmode"), kernel);
    if (const int index = argument["bti_value"].as<int>(-1); index >= 0)
      kernel.binding_table[index] = field.source;
  } else if (space == "image" || space == "sampler") {
    kernel.unsupported = "an image or a sampler";
  } else if (type == "arg_bypointer") {
    field.part = argument["slm_alignment"].as<unsigned>(16);
    add_pointer(field, text_at(argument, "addrmode"), kernel);
  } else if (kernel.unsupported.empty()) {
    kernel.unsupported = "an argument of type " + type;
  }
}

void read_execution(const YAML::Node& given, kernel_description& kernel) {
  kernel.width = number_at(given, "simd_size");
  kernel.registers = given["grf_count"].as<unsigned>(kernel.registers);
  kernel.has_barriers = number_at(given, "barrier_count") != 0;
  kernel.local_bytes = number_at(given, "slm_size");
  kernel.local_offsets_are_whole = number_at(given, "slm_alloc_mode") == 1;
  kernel.has_implicit_arguments =
      flag_at(given, "has_stack_calls") || flag_at(given, "require_iab");
  kernel.payload.inline_bytes = number_at(given, "inline_data_payload_size");
  auto& order = kernel.payload.walk_order;
  const auto asked = given["work_group_walk_order_dimensions"].as<std::array<unsigned, 3>>(order);
  if (std::is_permutation(order.begin(), order.end(), asked.begin())) order = asked;
}

kernel_description read_ze_kernel(const YAML::Node& given) {
  kernel_description kernel;
  read_execution(given["execution_env"], kernel);
  for (const YAML::Node& each : given["payload_arguments"]) add_payload_argument(each, kernel);
  for (const YAML::Node& each : given["binding_table_indices"])
    kernel.binding_table[number_at(each, "bti_value")] = each["arg_index"].as<memory_source>();
  for (const YAML::Node& each : given["per_thread_payload_arguments"]) {
    const bool packed = text_at(each, "arg_type") == "packed_local_ids";
    kernel.payload.local_id_axes =
        number_at(each, "size") / (packed ? 2 : local_id_bytes(kernel.width, 1));
  }
  kernel.payload.per_thread_bytes = local_id_bytes(kernel.width, kernel.payload.local_id_axes);
  for (const YAML::Node& each : given["per_thread_memory_buffers"]) {
    const size_t bytes =
        size_t{number_at(each, "size")} * (flag_at(each, "is_simt_thread") ? kernel.width : 1);
    (text_at(each, "type") == "scratch" ? kernel.scratch_bytes[number_at(each, "slot") & 1]
                                        : kernel.private_bytes) = bytes;
  }
  if (given["inline_samplers"]) kernel.unsupported = "an image or a sampler";
  return kernel;
}

void append_section(const elf_section& section, segment in, relocatable& target,
                    program_description& program) {
  const size_t start = target.bytes.size();
  target.bytes += section.contents.bytes;
  for (relocation each : section.contents.relocations) {
    each.at += start;
    target.relocations.push_back(each);
  }
  for (const elf_symbol& each : section.symbols)
    program.symbols[each.name] = {in, start + each.offset};
}

/// Without the padding after its last function.
void place_code(const elf_section& section, segment in, relocatable& target,
                program_description& program) {
  append_section(section, in, target, program);
  size_t end = 0;
  for (const elf_symbol& each : section.symbols) end = std::max(end, each.offset + each.size);
  if (end != 0 && end < target.bytes.size()) target.bytes.resize(end);
}

void place_sections(const std::vector<elf_section>& sections, program_description& program) {
  std::map<std::string, const elf_section*> named;
  for (const elf_section& each : sections) named[each.name] = &each;
  // Code may reach a segment's zeros by their distance from its start, so they come next.
  for (const char* name :
       {".data.const", ".data.global_const", ".bss.const", ".data.const.string"}) {
    if (named.count(name) != 0)
      append_section(*named[name], segment::constants, program.constants, program);
  }
  for (const char* name : {".data.global", ".bss.global"}) {
    if (named.count(name) != 0)
      append_section(*named[name], segment::variables, program.variables, program);
  }
  for (auto& [name, kernel] : program.kernels) {
    const auto text = named.find(".text." + name);
    if (text == named.end()) continue;
    name == shared_functions
        ? place_code(*text->second, segment::functions, program.functions, program)
        : place_code(*text->second, segment::kernel, kernel.code, program);
  }
}

}  // namespace

program_description read_zebin(const std::vector<elf_section>& sections,
                               const std::string& ze_info) try {
  const YAML::Node info = YAML::Load(ze_info.substr(0, ze_info.find('\0')));
  bool functions_have_barriers = false;
  for (const YAML::Node& each : info["functions"])
    functions_have_barriers |= number_at(each["execution_env"], "barrier_count") != 0;

  program_description program;
  for (const YAML::Node& each : info["kernels"]) {
    kernel_description& kernel = program.kernels[text_at(each, "name")] = read_ze_kernel(each);
    kernel.has_barriers |= functions_have_barriers && kernel.has_implicit_arguments;
  }
  for (const YAML::Node& kernel : info["kernels_misc_info"]) {
    auto& names = program.kernels[text_at(kernel, "name")].argument_names;
    for (const YAML::Node& each : kernel["args_info"])
      names[each["index"].as<memory_source>()] = text_at(each, "name");
  }
  place_sections(sections, program);
  return program;
} catch (const YAML::Exception& failure) {
  throw error(std::string("the program's binary has a faulty .ze_info: ") + failure.what());
}

}  // namespace lanepack::simulator::binary
