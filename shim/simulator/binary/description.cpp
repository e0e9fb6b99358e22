#include "lanepack/error.hpp"
#include "simulator/binary/formats.hpp"

namespace lanepack::simulator::binary {

program_description read_program(std::string_view binary) {
  constexpr std::uint32_t patch_token_section = 0xff000005;
  if (binary.substr(0, 7) == "!<arch>")
    throw error("the program's binary is an archive for several GPUs; build it for one");
  const std::vector<elf_section> sections = sections_of(std::string(binary));
  for (const elf_section& each : sections) {
    if (each.name == ".ze_info") return read_zebin(sections, each.contents.bytes);
    if (each.type == patch_token_section) return read_patch_tokens(each.contents.bytes);
  }
  throw error("the program's binary has no machine code");
}

}  // namespace lanepack::simulator::binary
