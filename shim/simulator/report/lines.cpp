#include "simulator/report/lines.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <gelf.h>

#include <cstring>
#include <fstream>
#include <iomanip>
#include <map>
#include <memory>
#include <sstream>
#include <utility>

namespace lanepack::simulator {
namespace {

using file_and_number = std::pair<std::string, unsigned>;

/// libdw does not know a zebin's relocations. Each is from the start of some section, and all are
/// taken to lie at 0.
void relocate_dwarf(Elf* elf, std::string& bytes) {
  constexpr unsigned whole_address = 1;  // R_ZE_SYM_ADDR. The other kind has 32 bits.
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr own{};
    GElf_Shdr patched{};
    if (gelf_getshdr(section, &own) == nullptr || own.sh_type != SHT_RELA) continue;
    gelf_getshdr(elf_getscn(elf, own.sh_info), &patched);
    GElf_Rela entry{};
    for (int k = 0; gelf_getrela(elf_getdata(section, nullptr), k, &entry) != nullptr; ++k) {
      const size_t size = GELF_R_TYPE(entry.r_info) == whole_address ? 8 : 4;
      const size_t at = patched.sh_offset + entry.r_offset;
      if (at < bytes.size() && size <= bytes.size() - at)
        std::memcpy(&bytes[at], &entry.r_addend, size);
    }
  }
}

/// Each kernel has a unit. Its symbols cannot tell which, since driver 26.27 garbles their names.
bool has_the_code_of(Dwarf_Die& unit, const std::string& kernel) {
  Dwarf_Die part{};
  for (int end = dwarf_child(&unit, &part); end == 0; end = dwarf_siblingof(&part, &part)) {
    const char* name = dwarf_diename(&part);
    if (name != nullptr && name == kernel && dwarf_hasattr(&part, DW_AT_low_pc) != 0) return true;
  }
  return false;
}

/// The compiler names the program's own text by a number.
std::string file_name(const char* in_dwarf, const char* working_folder) {
  const std::filesystem::path path(in_dwarf);
  if (path.filename().string().find_first_not_of("0123456789") == std::string::npos) return {};
  const std::string inside = std::string(working_folder != nullptr ? working_folder : "") + '/';
  const std::string name = path.lexically_normal();
  return working_folder != nullptr && name.rfind(inside, 0) == 0 ? name.substr(inside.size())
                                                                 : name;
}

/// For each instruction. Its number is 0 if it has no line.
std::vector<file_and_number> places_of(const kernel_description& kernel, std::string bytes) {
  std::vector<file_and_number> places(kernel.instructions.size());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_memory(bytes.data(), bytes.size()), elf_end);
  relocate_dwarf(elf.get(), bytes);
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(
      dwarf_begin_elf(elf.get(), DWARF_C_READ, nullptr), dwarf_end);
  Dwarf_Die unit{};
  for (Dwarf_CU* at = nullptr;
       dwarf_get_units(dwarf.get(), at, &at, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (!has_the_code_of(unit, kernel.name)) continue;
    Dwarf_Attribute attribute{};
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    for (size_t k = 0; k < places.size(); ++k) {
      Dwarf_Line* line = dwarf_getsrc_die(&unit, kernel.instructions[k].offset);
      const char* file = dwarf_linesrc(line, nullptr, nullptr);
      int number = 0;
      if (file != nullptr && dwarf_lineno(line, &number) == 0)
        places[k] = {file_name(file, folder), number};
    }
  }
  return places;
}

/// Gives each of `lines` that `text` has its text, following the `#line` directives there.
void quote_lines(std::map<file_and_number, std::string>& lines, std::istream&& text,
                 file_and_number at) {
  for (std::string line; std::getline(text, line); ++at.second) {
    std::istringstream words(line);
    std::string directive;
    if (unsigned next = 0; words >> directive >> next && directive == "#line") {
      at.second = next - 1;
      if (std::string file; words >> std::quoted(file))
        at.first = std::filesystem::path(file).lexically_normal();
    } else if (const auto found = lines.find(at); found != lines.end()) {
      line.erase(line.find_last_not_of(" \t\r") + 1);
      found->second = line.erase(0, line.find_first_not_of(" \t"));
    }
  }
}

}  // namespace

void add_lines(kernel_description& kernel, debug_data data) {
  const std::vector<file_and_number> places = places_of(kernel, std::move(data.elf));
  std::map<file_and_number, std::string> lines;
  for (const file_and_number& each : places) {
    if (each.second != 0) lines[each];
  }
  std::string last_file;
  for (const auto& [place, text] : lines) {
    std::error_code missing;
    if (std::exchange(last_file, place.first) != place.first &&
        std::filesystem::is_regular_file(place.first, missing))
      quote_lines(lines, std::ifstream(place.first), {place.first, 1});
  }
  quote_lines(lines, std::istringstream(data.source), {"", 1});

  std::map<file_and_number, int> indices;
  for (const auto& [place, text] : lines) {
    indices[place] = int(kernel.lines.size());
    kernel.lines.push_back({place.first, place.second, text});
  }
  for (size_t k = 0; k < places.size(); ++k) {
    if (places[k].second != 0) kernel.instructions[k].line = indices[places[k]];
  }
}

}  // namespace lanepack::simulator
