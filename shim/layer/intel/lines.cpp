#include "layer/intel/lines.hpp"

#include <numeric>

#include "layer/intel/copies.hpp"
#include "simulator/binary/bytes.hpp"
#include "simulator/binary/elf.hpp"

namespace lanepack::detail::layer::intel {
namespace {

/// Newer compilers end a kernel with two words that hash the program and its options.
bool is_same_code(const std::string& a, const std::string& b) {
  constexpr size_t hash_bytes = 8;
  return a.size() == b.size() && std::inner_product(a.begin(), a.end(), b.begin(), size_t{0},
                                                    std::plus(), std::not_equal_to()) <= hash_bytes;
}

/// A zebin holds its DWARF itself. The older format has a section with an ELF for each kernel.
std::string elf_with_dwarf(const std::string& program, const std::string& kernel) {
  constexpr std::uint32_t debug_section = 0xff000008;
  constexpr size_t header_bytes = 28;
  for (const auto& section : simulator::binary::sections_of(program)) {
    if (section.type != debug_section) continue;
    simulator::binary::byte_reader reader(section.contents.bytes);
    for (reader.take(header_bytes); !reader.is_empty();) {
      const auto [name_bytes, elf_bytes, other_bytes] =
          reader.number<std::array<std::uint32_t, 3>>();
      const std::string name = reader.text(name_bytes);
      const std::string_view elf = reader.take(elf_bytes);
      if (name == kernel) return std::string(elf);
      reader.take(other_bytes);
    }
  }
  return program;
}

}  // namespace

simulator::debug_data debug_data_of(cl_program program, built_program& built,
                                    const std::string& kernel) {
  if (!built.with_lines) {
    const auto device = query<cl_device_id>("clGetProgramInfo", driver.clGetProgramInfo, program,
                                            CL_PROGRAM_DEVICES);
    const std::string options = query_text("clGetProgramBuildInfo", driver.clGetProgramBuildInfo,
                                           program, device, CL_PROGRAM_BUILD_OPTIONS);
    const auto copy = built_copy(program, options + " -gline-tables-only");
    built.with_lines = copy ? binary_of(copy.get()) : "";
  }
  if (built.with_lines->empty()) return {};
  const auto again = simulator::binary::read_program(*built.with_lines);
  const auto found = again.kernels.find(kernel);
  if (found == again.kernels.end() ||
      !is_same_code(found->second.code.bytes, built.linked->kernel(kernel).code.bytes))
    return {};
  return {elf_with_dwarf(*built.with_lines, kernel), source_of(program)};
}

}  // namespace lanepack::detail::layer::intel
