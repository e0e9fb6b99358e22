#include "simulator/binary/link.hpp"

#include <algorithm>

#include "simulator/binary/bytes.hpp"

namespace lanepack::simulator::binary {
namespace {

constexpr std::string_view cross_thread_offset_symbol = "__INTEL_PATCH_CROSS_THREAD_OFFSET_OFF_R0";
constexpr std::string_view per_thread_offset_symbol = "__INTEL_PER_THREAD_OFF";

/// The compiler reads its own tables in whole lines.
constexpr size_t data_padding = 64;

size_t size_of(const relocation& each) {
  if (each.is < relocation::whole || each.is > relocation::per_thread_offset)
    throw error("the simulator does not know relocations of type " + std::to_string(each.is));
  return each.is == relocation::whole ? 8 : 4;
}

std::uint64_t part_of(std::uint64_t address, const relocation& each) {
  return (address + each.addend) >> (each.is == relocation::high_half ? 32 : 0);
}

}  // namespace

bool has_implicit_arguments_in_payload(const kernel_description& kernel) {
  const auto& all = kernel.code.relocations;
  return kernel.has_implicit_arguments && std::any_of(all.begin(), all.end(), [](const auto& each) {
           return each.symbol == cross_thread_offset_symbol;
         });
}

linked_program::linked_program(program_description program)
    : program_(std::move(program)),
      constants_(round_up(program_.constants.bytes.size(), data_padding)),
      variables_(round_up(program_.variables.bytes.size(), data_padding)) {
  load(program_.constants, constants_);
  load(program_.variables, variables_);
}

const kernel_description& linked_program::kernel(const std::string& name) const {
  const auto found = program_.kernels.find(name);
  if (found == program_.kernels.end() || found->second.code.bytes.empty())
    throw error("the program's binary has no code for it");
  if (!found->second.unsupported.empty())
    throw error("it uses " + found->second.unsupported + ", which the simulator lacks");
  return found->second;
}

const symbol& linked_program::find(const std::string& name) const {
  const auto found = program_.symbols.find(name);
  if (found == program_.symbols.end()) throw error("the program's binary does not define " + name);
  return found->second;
}

std::uint64_t linked_program::address_in_data(const symbol& found) const {
  if (found.in != segment::constants && found.in != segment::variables)
    throw error("the program's data holds a function's address, which the simulator lacks");
  return address_of((found.in == segment::constants ? constants_ : variables_).data()) +
         found.offset;
}

/// In data, an address is added to what is there.
void linked_program::load(relocatable& data, const patterned_memory& target) const {
  std::string bytes = std::move(data.bytes);
  for (const relocation& each : data.relocations) {
    byte_reader place(bytes);
    place.take(each.at);
    const std::uint64_t old = size_of(each) == 8 ? place.number<std::uint64_t>() : place.number();
    put_number(bytes, each.at, size_of(each),
               old + part_of(address_in_data(find(each.symbol)), each));
  }
  std::memcpy(target.data(), bytes.data(), bytes.size());
}

std::string linked_program::code_of(const kernel_description& kernel) const {
  bool calls_functions = false;
  const auto value_of = [&](const relocation& each) -> std::uint64_t {
    if (each.is == relocation::per_thread_offset || each.symbol == per_thread_offset_symbol) {
      return kernel.cross_thread_bytes -
             std::min(kernel.cross_thread_bytes, kernel.payload.inline_bytes);
    }
    if (each.symbol == cross_thread_offset_symbol)
      return has_implicit_arguments_in_payload(kernel) ? implicit_argument_bytes : 0;
    if (each.symbol.empty()) return 0;
    const symbol& found = find(each.symbol);
    if (found.in == segment::kernel) return found.offset;
    if (found.in != segment::functions) return address_in_data(found);
    calls_functions = true;
    return kernel.code.bytes.size() + found.offset;
  };
  const auto relocated = [&](const relocatable& code) {
    std::string bytes = code.bytes;
    for (const relocation& each : code.relocations)
      put_number(bytes, each.at, size_of(each), part_of(value_of(each), each));
    return bytes;
  };

  std::string code = relocated(kernel.code);
  if (calls_functions) code += relocated(program_.functions);
  return code;
}

}  // namespace lanepack::simulator::binary
