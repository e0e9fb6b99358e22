// All of a thread's registers lie in one array of bytes, so an operand is an offset in it.
#pragma once

namespace lanepack::simulator {

constexpr unsigned register_bytes = 32;
constexpr unsigned most_registers = 256;
constexpr unsigned most_lanes = 32;
/// From an operand's first byte to its last.
constexpr unsigned longest_region = 512;
/// Of a message's two payloads together, or of its reply.
constexpr unsigned longest_payload = 64 * register_bytes;

namespace offset_of {
constexpr unsigned flags = 0;          // f0 and f1
constexpr unsigned active = 8;         // ce0
constexpr unsigned control = 16;       // cr0
constexpr unsigned address = 32;       // a0
constexpr unsigned state = 64;         // sr0
constexpr unsigned notification = 96;  // n0
constexpr unsigned accumulator = 256;  // acc0 to acc7
constexpr unsigned general = 512;      // r0 and up
constexpr unsigned end = general + most_registers * register_bytes + longest_payload;
}  // namespace offset_of

}  // namespace lanepack::simulator
