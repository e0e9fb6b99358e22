// A program as Intel's compiler describes it, whichever format that came in.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/execute/launch.hpp"

namespace lanepack::simulator::binary {

/// An argument's index, or else one of the memories that the driver provides.
using memory_source = int;
constexpr memory_source program_constants = -1;
constexpr memory_source program_variables = -2;
constexpr memory_source private_memory = -3;
constexpr memory_source printf_buffer = -4;

enum class kernel_input {
  // Of a source.
  value,
  address,
  surface_offset,  // Of the address, from the start of its surface.
  memory_size,
  bindless_surface,
  local_offset,
  // Along an axis.
  global_offset,
  global_size,
  local_size,
  enqueued_local_size,
  group_count,
  // Of the launch.
  dimensions,
  width,
  largest_work_group,
  local_window,  // Where local memory seems to lie, for generic pointers.
  local_window_size,
  implicit_arguments,
};

/// A part of the cross-thread data.
struct input_field {
  kernel_input is = kernel_input::value;
  unsigned at = 0;
  unsigned size = 0;
  memory_source source = 0;
  unsigned part = 0;  // The axis, the first byte of a value, or the alignment of local memory.
};

/// `kernel` is the code that holds a relocation, and `functions` the code that kernels share.
enum class segment { constants, variables, functions, kernel };

struct symbol {
  segment in = segment::constants;
  std::uint64_t offset = 0;
};

struct relocation {
  /// Both formats number them so.
  enum form : unsigned { whole = 1, low_half = 2, high_half = 3, per_thread_offset = 4 };
  unsigned is = whole;
  std::uint64_t at = 0;
  std::string symbol;
  std::int64_t addend = 0;
};

struct relocatable {
  std::string bytes;
  std::vector<relocation> relocations;
};

struct kernel_description {
  relocatable code;
  /// The part of it that the simulator cannot serve, such as "an image". Empty if there is none.
  std::string unsupported;

  unsigned width = 0;
  unsigned registers = 128;
  bool has_barriers = false;
  payload_layout payload;
  unsigned cross_thread_bytes = 0;
  std::vector<input_field> inputs;
  std::map<memory_source, std::string> argument_names;
  std::map<unsigned, memory_source> binding_table;
  /// Functions that it calls find the launch's sizes in a struct.
  bool has_implicit_arguments = false;

  size_t local_bytes = 0;  // Of its own variables.
  /// Otherwise the kernel adds their size to each `local` argument itself.
  bool local_offsets_are_whole = false;
  std::array<size_t, 2> scratch_bytes{};
  size_t private_bytes = 0;  // For a thread, outside scratch.

  /// In the older format printf names its strings by number. In zebin it gives their addresses.
  std::map<std::uint32_t, std::string> numbered_strings;
};

struct program_description {
  std::map<std::string, kernel_description> kernels;
  relocatable constants;
  relocatable variables;
  relocatable functions;
  std::map<std::string, symbol> symbols;
};

/// Reads what a driver gives for CL_PROGRAM_BINARIES. Throws `error` for anything else.
program_description read_program(std::string_view binary);

/// Local ids take a register for 16 lanes on each axis, and a thread has at least one.
constexpr unsigned local_id_bytes(unsigned width, unsigned axes) {
  return width == 1 || axes == 0 ? 32 : axes * (width == 32 ? 64 : 32);
}

}  // namespace lanepack::simulator::binary
