// Parts of OpenCL C that the transform must carry across calls.
#define ID get_global_linear_id()
#define MEET() sub_group_barrier(CLK_LOCAL_MEM_FENCE)

kernel void places(global uint16* out) {
  MEET();
#define ALL(query) query(0), query(1), query(2)
  out[ID] = (uint16)(ALL(get_global_id), ALL(get_local_id), ALL(get_group_id), ALL(get_local_size),
                     get_sub_group_id(), get_sub_group_local_id(), sub_group_reduce_add(1u),
                     get_enqueued_num_sub_groups());
}

typedef struct {
  uchar tag;
  int table[5];
  float2 pair;
} record;

constant record fixed[2] = {{1, {10, 20, 30, 40, 50}, {0.5f, 2.0f}}, {2, {7}, {-1.0f, 4.0f}}};

record changed(record copy, int index) {
  copy.table[index] += sub_group_reduce_max(index);
  return copy;
}

kernel void structs(global int* out, record given, char small, long3 wide) {
  const int index = ID % 5;
  given.table[index] += ID;
  const record a = changed(given, index);
  const record b = changed(fixed[ID % 2], index);
  out[ID] =
      a.table[index] + given.table[index] + a.tag + b.table[index] * b.pair.y + small + wide.z;
}

void fill(uint* anywhere, uint value) { *anywhere = value; }

kernel void memories(global uint* out, local uint* given, constant uint* table) {
  local uint own[64];
  uint kept[7];
  const uint item = get_local_id(0);
  for (uint k = 0; k < 7; ++k) fill(&kept[(item + k) % 7], item * k);
  fill(given + item, table[item % 3]);
  fill(own + item, ID);
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint other = get_local_size(0) - 1 - item;
  fill(out + ID, given[other] + own[other] + kept[(item + 3) % 7] + (to_local((uint*)own) != 0) +
                     2 * (to_global((uint*)own) != 0));
}

kernel void collectives(global int8* out) {
  const int v = ID * 7 % 11 - 5;
  out[ID] = (int8)(work_group_reduce_add(v), work_group_scan_inclusive_add(v),
                   work_group_scan_exclusive_min(v), work_group_scan_inclusive_max((float)v),
                   work_group_broadcast(v, 17), work_group_any(v == 5), work_group_all(v != 5), 0);
}

kernel void copies(global ushort2* out, global const ushort2* in) {
  local ushort2 tile[50];
  event_t done = async_work_group_strided_copy(tile, in, 50, 2, 0);
  wait_group_events(1, &done);
  done = async_work_group_copy(out, tile + 1, 49, 0);
  wait_group_events(1, &done);
}

// Each subgroup waits for the one after it.
kernel void turns(global uint* out) {
  local atomic_uint turn;
  local uint served;
  if (get_local_id(0) == 0) {
    atomic_init(&turn, get_num_sub_groups() - 1);
    served = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint place = 0;
  if (get_sub_group_local_id() == 0) {
    while (atomic_load_explicit(&turn, memory_order_acquire) != get_sub_group_id()) continue;
    place = served++;
    atomic_fetch_sub(&turn, 1);
  }
  out[ID] = sub_group_broadcast(place, 0);
}

// OpenCL does not promise that this ends, but it does on a CPU without the transform.
kernel void locks(global uint* out) {
  local uint lock;
  local uint count;
  if (get_local_id(0) == 0) lock = count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  while (atomic_cmpxchg(&lock, 0, 1) != 0) continue;
  if (ID % 2 == 0) ++count;
  atomic_xchg(&lock, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = count;
}

// The lanes that leave on one trip meet, and all meet again after the loop.
kernel void exits(global uint2* out) {
  uint leaving = 0;
  for (uint trip = 0;; ++trip) {
    if (get_sub_group_local_id() % 3 != trip) continue;
    leaving = sub_group_non_uniform_reduce_add(1u);
    break;
  }
  uint trips = 0;
  while (true) {
    if (sub_group_non_uniform_reduce_add(0u) + trips++ == get_sub_group_local_id()) break;
  }
  out[ID] = (uint2)(leaving, sub_group_non_uniform_reduce_add(1u));
}

// Two loops that cross.
kernel void jumps(global uint* out) {
  uint n = get_sub_group_local_id();
  uint steps = 0;
  if (n % 2 == 1) goto second;
first:
  steps += sub_group_non_uniform_reduce_max(1u);
second:
  steps += 10;
  if (n-- % 4 == 3) goto first;
  if (n % 4 == 1) goto second;
  out[ID] = 1000 * sub_group_non_uniform_reduce_add(1u) + steps;
}

constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
float4 texel(read_only image2d_t image, sampler_t how, int x) {
  return read_imagef(image, how, (int2)(sub_group_shuffle_xor(x, 1), 0));
}
kernel void images(read_only image2d_t from, write_only image2d_t to, sampler_t bordered) {
  const int x = ID;
  write_imagef(to, (int2)(x, 0), texel(from, clamped, x + 2) + 100 * texel(from, bordered, x - 2));
}

kernel void prints(global uint* out) {
  const int sum = sub_group_reduce_add((int)ID);
  if (ID == 0) printf("%s_%d %.1f %v2hld \"%c\"\n", "sum", sum, 2.5f, (int2)(-1, 2), 'x');
}
