// The parts of an ELF file, by libelf.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/binary/description.hpp"

namespace lanepack::simulator::binary {

struct elf_symbol {
  std::string name;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct elf_section {
  std::string name;
  std::uint32_t type = 0;
  relocatable contents;  // Zeros, if the file holds none.
  std::vector<elf_symbol> symbols;
};

/// Throws `error` if `file` is no ELF.
std::vector<elf_section> sections_of(std::string file);

}  // namespace lanepack::simulator::binary
