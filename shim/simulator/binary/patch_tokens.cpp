#include "simulator/binary/patch_tokens.hpp"

#include "simulator/binary/formats.hpp"

namespace lanepack::simulator::binary {
namespace {

void read_symbols(const patch_token& table, program_description& program) {
  static const std::map<std::uint32_t, segment> segments{
      {2, segment::functions}, {3, segment::variables}, {4, segment::constants}};
  byte_reader entries = table.from(1);
  for (std::uint32_t k = 0; k < table[0]; ++k) {
    const auto in = segments.find(entries.number());
    const std::uint32_t offset = entries.number();
    entries.number();  // Its size.
    const std::string name = entries.text(symbol_name_bytes);
    if (in != segments.end()) program.symbols[name] = {in->second, offset};
  }
}

void read_patched_kernel(byte_reader& binary, program_description& program) {
  binary.take(12);  // A checksum and a hash.
  std::array<std::uint32_t, 7> sizes{};
  for (std::uint32_t& size : sizes) size = binary.number();
  const auto [name_bytes, token_bytes, heap_bytes, general_bytes, dynamic_bytes, surface_bytes,
              code_bytes] = sizes;
  const std::string name = binary.text(name_bytes);
  const std::string_view code = binary.take(heap_bytes).substr(0, code_bytes);
  binary.take(size_t{general_bytes} + dynamic_bytes);
  const std::string_view surface_heap = binary.take(surface_bytes);
  std::vector<patch_token> tokens;
  for (byte_reader list(binary.take(token_bytes)); !list.is_empty();) {
    if (tokens.emplace_back(list).is == tag::symbols) read_symbols(tokens.back(), program);
  }
  kernel_description& kernel = program.kernels[name] = describe_kernel(tokens, surface_heap);
  kernel.code.bytes = code;
  if (name == shared_functions) program.functions = kernel.code;
}

void read_program_tokens(byte_reader list, program_description& program) {
  // No name in OpenCL C has a space.
  const std::array<std::string, 2> starts{"the variables", "the constants"};
  program.symbols = {{starts[0], {segment::variables}}, {starts[1], {segment::constants}}};
  while (!list.is_empty()) {
    const patch_token token(list);
    // Their contents follow them, and their sizes leave that out.
    if (token.is == tag::constants) program.constants.bytes = list.take(token[1]);
    if (token.is == tag::variables) program.variables.bytes = list.take(token[2]);
    if (token.is == tag::symbols) read_symbols(token, program);
    if (token.is == tag::pointer_in_constants || token.is == tag::pointer_in_variables) {
      (token.is == tag::pointer_in_constants ? program.constants : program.variables)
          .relocations.push_back(
              {relocation::whole, token.from(1).number<std::uint64_t>(), starts[token[3] & 1]});
    }
  }
}

}  // namespace

program_description read_patch_tokens(std::string_view binary) {
  byte_reader rest(binary);
  if (rest.take(4) != "CTNI") throw error("the program's binary is of no known format");
  rest.take(8);  // The version and the GPU.
  if (rest.number() != 8) throw error("the program's binary has 32-bit pointers");
  const std::uint32_t kernels = rest.number();
  rest.take(4);  // The stepping.
  program_description program;
  read_program_tokens(byte_reader(rest.take(rest.number())), program);
  for (std::uint32_t k = 0; k < kernels; ++k) read_patched_kernel(rest, program);
  return program;
}

}  // namespace lanepack::simulator::binary
