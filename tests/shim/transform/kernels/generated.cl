// What stands around the kernels of ../generated.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma clang diagnostic ignored "-Weverything"

typedef struct {
  uchar small;
  short middle[3];
  ulong large;
} record;

#define PARAMETERS                                                                           \
  global const uint *in, global uint *out, global const uchar *table, constant uchar *fixed, \
      global uchar *field

#define START                                                                   \
  local uint board[256];                                                        \
  local uint tallies[128];                                                      \
  local uchar shelf[1024] __attribute__((aligned(128)));                        \
  const uint items = get_local_size(0) * get_local_size(1) * get_local_size(2); \
  const uint group = get_group_id(0);                                           \
  const uint item = get_local_linear_id();                                      \
  const uint lane = get_sub_group_local_id();                                   \
  const uint r4 = group * items + item;                                         \
  const uint r5 = get_local_id(0);                                              \
  const uint r6 = get_local_id(1) + 3 * get_local_id(2);                        \
  const uint r7 = get_global_id(0);                                             \
  const uint n = in[0];                                                         \
  uint u = in[1] + group;                                                       \
  uint a = in[2 + r4];                                                          \
  uint b = item;                                                                \
  uint c = 1;                                                                   \
  uint own[8] = {0};                                                            \
  record records[3] = {0};                                                      \
  out += 8 * r4

#define FILL_LOCALS                                              \
  for (uint k = item; k < 1024; k += items) shelf[k] = table[k]; \
  for (uint k = item; k < 128; k += items) tallies[k] = 0;       \
  barrier(CLK_LOCAL_MEM_FENCE)

// Of all subgroups in the range, were each work-group to have 32.
#define SUBGROUP (group * 32 + get_sub_group_id())

// What a shuffle gave, if its source took part.
uint if_active(uint taken, uint source) {
  return sub_group_ballot_bit_extract(sub_group_ballot(1), source) ? taken : 0;
}

uint mirror(local uint* board, uint v) {
  const uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
  board[get_local_linear_id()] = v;
  barrier(CLK_LOCAL_MEM_FENCE);
  v = board[items - 1 - get_local_linear_id()];
  barrier(CLK_LOCAL_MEM_FENCE);
  return v;
}

// Right only where lanes move in step.
uint from_neighbour(volatile local uint* board, uint v) {
  const uint item = get_local_linear_id();
  board[item] = 0;
  board[item ^ 1] = v;
  return board[item];
}

// Its second result takes a private variable's address to the driver.
uint exponent_of(uint v) {
  int exponent;
  frexp((float)(v % 4096), &exponent);
  return exponent;
}
