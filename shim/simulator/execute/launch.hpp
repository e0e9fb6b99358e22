// A launch as the GPU sees it: what the driver would put in its state and in its threads' payloads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lanepack::simulator {

/// Memory that a kernel may touch. Its address on the GPU is the host's pointer.
struct buffer {
  std::string name;  // For messages, such as "argument 2 (out)".
  std::byte* data = nullptr;
  size_t size = 0;
};

using triple = std::array<std::uint32_t, 3>;

/// Work-groups of one size. A range that its work-groups do not divide has up to eight.
struct walker {
  triple first_group{};
  triple groups{1, 1, 1};
  triple local_size{1, 1, 1};
  std::string cross_thread_data;  // With the arguments in it.
};

/// Where a thread finds its inputs.
struct payload_layout {
  unsigned local_id_axes = 0;     // 0 to 3. At width 1 they are packed in one register.
  unsigned per_thread_bytes = 0;  // The local ids, with their padding.
  /// On Xe-HPG a kernel loads its own payload, but for this much of the cross-thread data.
  unsigned inline_bytes = 0;
  std::array<unsigned, 3> walk_order{0, 1, 2};  // The axes, from the one that varies fastest.
};

struct launch {
  std::string kernel;
  unsigned width = 0;
  unsigned entry = 0;  // The byte of the code at which a thread starts, before any prologue.
  payload_layout payload;
  std::vector<walker> walkers;
  /// All that a 64-bit address may reach. They may overlap.
  std::vector<buffer> buffers;
  /// What a 32-bit offset reaches, by binding table index, or by the place of a bindless surface
  /// state.
  std::map<unsigned, buffer> surfaces;

  unsigned registers = 128;    // That a thread is given.
  size_t local_bytes = 0;      // For a work-group, with its `local` arguments.
  size_t scratch_bytes = 0;    // For a thread: spills, and private memory where that lives there.
  size_t private_scratch = 0;  // For a thread, in Xe-HPG's second scratch surface.
  bool has_barriers = false;
};

}  // namespace lanepack::simulator
