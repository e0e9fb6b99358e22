// The records of the older format. The numbers and layouts are those of patch_list.h and
// patch_shared.h in Intel's compiler.
#pragma once

#include "simulator/binary/bytes.hpp"
#include "simulator/binary/description.hpp"

namespace lanepack::simulator::binary {

enum class tag : std::uint32_t {
  sampler_states = 5,
  binding_table = 8,
  stateful_argument = 11,
  image_argument = 12,
  local_variables = 15,
  sampler_argument = 16,
  data_parameter = 17,
  first_scratch = 18,
  thread_payload = 22,
  execution_environment = 23,
  cross_thread_size = 25,
  argument_info = 26,
  string = 28,
  global_argument = 30,
  constant_argument = 31,
  printf_surface = 33,
  event_pool = 36,
  private_surface = 38,
  variables = 41,
  constants = 42,
  variables_surface = 43,
  constants_surface = 44,
  default_queue = 45,
  queue_argument = 46,
  pointer_in_variables = 47,
  pointer_in_constants = 48,
  symbols = 53,
  relocations = 54,
  second_scratch = 55,
  sync_buffer = 56,
  ray_tracing_buffer = 58,
};

constexpr size_t symbol_name_bytes = 1024;

/// A record: its tag, its size, and then mostly words.
struct patch_token {
  tag is;
  std::string_view body;

  explicit patch_token(byte_reader& list)
      : is(list.number<tag>()), body(list.take(list.number() - size_t{8})) {}

  byte_reader from(size_t word) const {
    byte_reader rest(body);
    rest.take(4 * word);
    return rest;
  }
  std::uint32_t operator[](size_t word) const { return from(word).number(); }
};

/// All of a kernel but its code, from its tokens and its heap of surfaces' states.
kernel_description describe_kernel(const std::vector<patch_token>& tokens,
                                   std::string_view surface_heap);

}  // namespace lanepack::simulator::binary
