#include "simulator/binary/elf.hpp"

#include <gelf.h>

#include <memory>

#include "lanepack/error.hpp"

namespace lanepack::simulator::binary {
namespace {

template <class T>
T* from_libelf(T* answer) {
  if (answer == nullptr)
    throw error(std::string("the program's binary is no valid ELF: ") + elf_errmsg(-1));
  return answer;
}

struct opened_section {
  GElf_Shdr header{};
  Elf_Scn* handle;

  opened_section(Elf* file, size_t index) : handle(from_libelf(elf_getscn(file, index))) {
    from_libelf(gelf_getshdr(handle, &header));
  }

  Elf_Data* data() const { return from_libelf(elf_getdata(handle, nullptr)); }
};

std::string bytes_in(const opened_section& section) {
  std::string zeros;
  if (section.header.sh_type == SHT_NOBITS || section.header.sh_size == 0)
    return zeros.append(section.header.sh_size, '\0');
  const Elf_Data* raw = from_libelf(elf_rawdata(section.handle, nullptr));
  return {static_cast<const char*>(raw->d_buf), raw->d_size};
}

void add_symbols(Elf* file, const opened_section& table, std::vector<elf_section>& sections) {
  GElf_Sym each{};
  for (int k = 1; gelf_getsym(table.data(), k, &each) != nullptr; ++k) {
    if (each.st_shndx == SHN_UNDEF || each.st_shndx >= sections.size()) continue;
    sections[each.st_shndx].symbols.push_back(
        {from_libelf(elf_strptr(file, table.header.sh_link, each.st_name)), each.st_value,
         each.st_size});
  }
}

void add_relocations(Elf* file, const opened_section& table, std::vector<elf_section>& sections) {
  if (table.header.sh_size == 0 || table.header.sh_info >= sections.size()) return;
  const opened_section symbols(file, table.header.sh_link);
  GElf_Rela each{};
  const auto read = [&](int k) {
    if (table.header.sh_type == SHT_RELA) return gelf_getrela(table.data(), k, &each) != nullptr;
    GElf_Rel plain{};
    if (gelf_getrel(table.data(), k, &plain) == nullptr) return false;
    each = {plain.r_offset, plain.r_info, 0};
    return true;
  };
  for (int k = 0; read(k); ++k) {
    GElf_Sym target{};
    from_libelf(gelf_getsym(symbols.data(), static_cast<int>(GELF_R_SYM(each.r_info)), &target));
    sections[table.header.sh_info].contents.relocations.push_back(
        {static_cast<unsigned>(GELF_R_TYPE(each.r_info)), each.r_offset,
         from_libelf(elf_strptr(file, symbols.header.sh_link, target.st_name)), each.r_addend});
  }
}

}  // namespace

std::vector<elf_section> sections_of(std::string file) {
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> opened(
      from_libelf(elf_memory(file.data(), file.size())), elf_end);
  size_t count = 0;
  size_t names = 0;
  if (elf_getshdrnum(opened.get(), &count) != 0 || elf_getshdrstrndx(opened.get(), &names) != 0)
    throw error("the program's binary is no ELF");

  std::vector<elf_section> sections(count);
  for (size_t k = 1; k < count; ++k) {
    const opened_section each(opened.get(), k);
    sections[k].name = from_libelf(elf_strptr(opened.get(), names, each.header.sh_name));
    sections[k].type = each.header.sh_type;
    sections[k].contents.bytes = bytes_in(each);
    if (each.header.sh_type == SHT_SYMTAB) add_symbols(opened.get(), each, sections);
    if (each.header.sh_type == SHT_REL || each.header.sh_type == SHT_RELA)
      add_relocations(opened.get(), each, sections);
  }
  return sections;
}

}  // namespace lanepack::simulator::binary
