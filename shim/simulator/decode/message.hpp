// What a send asks for, in one form for the data port's messages and for Xe-HPG's LSC.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/decode/instruction.hpp"

namespace lanepack::simulator {

enum class action : std::uint8_t { load, store, atomic, fence, barrier, end };

enum class space : std::uint8_t {
  flat,            // By a 64-bit address.
  surface,         // By a binding table index and an offset.
  local,           // The work-group's.
  general_state,   // By a 32-bit offset: a thread's scratch, or on Xe-HPG its payload.
  scratch,         // The thread's.
  scratch_surface  // One of the thread's two on Xe-HPG, by its surface state's offset.
};

// clang-format off
enum class atomic : std::uint8_t {
  load, store, increment, decrement, pre_decrement, add, subtract, subtract_from, signed_min,
  signed_max, unsigned_min, unsigned_max, bit_and, bit_or, bit_xor, compare_store,
  real_add, real_subtract, real_min, real_max, real_compare_store
};
// clang-format on

/// Offsets count from the start of the first payload, which the second follows.
struct message {
  action does = action::end;
  space in = space::flat;
  atomic update = atomic::load;
  std::uint32_t surface = 0;
  unsigned first_length = 0, second_length = 0, reply_length = 0;  // In registers.

  unsigned address_at = 0, address_bytes = 4;  // One for each lane, or one for a block.
  unsigned address_scale = 1, fixed_offset = 0;
  unsigned alignment = 1;

  unsigned data_at = 0;
  unsigned block_bytes = 0;   // If not 0, it moves so many consecutive bytes.
  bool masks_block = false;   // Of which each lane has its own words.
  unsigned item_bytes = 4;    // In memory.
  unsigned slot_bytes = 4;    // In a register.
  bool clears_slots = false;  // Otherwise a slot's other bytes are undefined.
  std::uint8_t items = 1;     // A bit for each item after a lane's address that is moved.
  unsigned row_bytes = 0;     // From one of a lane's items in the registers to the next.
};

/// Nothing if the message is not known.
std::optional<message> decode_message(const instruction& send, std::uint32_t extended,
                                      std::uint32_t descriptor);

}  // namespace lanepack::simulator
