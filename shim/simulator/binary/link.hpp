// Giving a program's data its addresses, and applying its relocations.
#pragma once

#include "simulator/binary/description.hpp"
#include "simulator/binary/patterned_memory.hpp"

namespace lanepack::simulator::binary {

/// A program with its constants and variables in memory. Members throw `error`.
class linked_program {
 public:
  explicit linked_program(program_description program);

  const kernel_description& kernel(const std::string& name) const;
  /// The kernel's, and then the functions that it calls.
  std::string code_of(const kernel_description& kernel) const;

  buffer constants() const { return constants_.named("the program's constants"); }
  buffer variables() const { return variables_.named("the program's variables"); }

 private:
  const symbol& find(const std::string& name) const;
  std::uint64_t address_in_data(const symbol& found) const;
  void load(relocatable& data, const patterned_memory& target) const;

  program_description program_;
  patterned_memory constants_;
  patterned_memory variables_;
};

/// On Xe-HPG the struct of implicit arguments comes first in the data that a thread loads.
constexpr unsigned implicit_argument_bytes = 192;
bool has_implicit_arguments_in_payload(const kernel_description& kernel);

}  // namespace lanepack::simulator::binary
