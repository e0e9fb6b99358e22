// The two formats of Intel's compiler.
#pragma once

#include "simulator/binary/description.hpp"
#include "simulator/binary/elf.hpp"

namespace lanepack::simulator::binary {

/// The older one: each kernel's heaps, and a list of records that the driver "patches" from.
program_description read_patch_tokens(std::string_view binary);

/// An ELF with a section for each kernel, which the YAML `ze_info` describes.
program_description read_zebin(const std::vector<elf_section>& sections,
                               const std::string& ze_info);

/// The kernel that holds the functions which other kernels call.
constexpr std::string_view shared_functions = "Intel_Symbol_Table_Void_Program";

}  // namespace lanepack::simulator::binary
