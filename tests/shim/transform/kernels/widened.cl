// What only widened code could get wrong.
#define ID get_global_id(0)

// Both ends of `items` are next to pages that fault. Every other lane's index is out of range.
#define EDGES(T)                                                                               \
  kernel void edges_##T(global uint* out, ulong address, int bytes, int shift) {               \
    global T* items = (global T*)address;                                                      \
    const int count = bytes / sizeof(T);                                                       \
    const int k =                                                                              \
        (int)get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id() + shift; \
    uint sum = 0;                                                                              \
    if (k >= 0 && k < count) sum += items[k];                                                  \
    if (k >= 0 && 3 * k < count) sum += items[3 * k];                                          \
    if (k >= 0 && k < count) sum += items[count - 1 - k];                                      \
    if (k >= 0 && k < count) sum += items[k ^ 1];                                              \
    if (k >= 0 && k < count / 4) sum += vload4(k ^ 1, items).w;                                \
    barrier(CLK_GLOBAL_MEM_FENCE);                                                             \
    if (k >= 0 && k < count) items[k] = 2;                                                     \
    out[ID] = sum;                                                                             \
  }
EDGES(uchar)
EDGES(ushort)
EDGES(uint)
EDGES(ulong)

// The index wraps between two lanes, and the ring has 2^32 items.
kernel void ring(global uint* out, ulong address, uint start) {
  global uchar* items = (global uchar*)address;
  const uint k = start + get_sub_group_local_id();
  out[ID] = items[k];
  items[k] = 100 + get_sub_group_local_id();
}

kernel void detour(global uint* out) {
  const uint lane = get_sub_group_local_id();
  uint count = 0;
  for (uint trip = 0; trip < out[ID] + 2; ++trip) {
    if (lane % 2 == 1) goto cold;
  back:
    count += sub_group_ballot_bit_count(sub_group_ballot(1));
  }
  out[ID] = count;
  return;
cold:
  count += 1000;
  goto back;
}

// Short loops, which are unrolled, with neighbouring accesses, which are merged.
kernel void neighbours(global int* out, global const int* in) {
  const int first = 5 * ID;
  int own[5];
  for (int k = 0; k < 5; ++k) own[k] = in[first + k];
  for (int k = 0; k < 5; ++k) {
    for (int step = 1; step < 4; step *= 2) own[k] += sub_group_shuffle_xor(own[k], step);
  }
  for (int k = 4; k >= 0; --k) out[first + k] = own[4 - k];
  out[first + 1] += out[first];
}

// Neither can tell its work-groups, and the first not even its range.
kernel void visit(global uint* out, uint columns, ulong offset) {
  out[get_global_id(1) * columns + ID - offset] += columns;
}
kernel void visit_by_size(global uint* out, uint columns, ulong offset) {
  out[get_global_id(1) * columns + ID - offset] += get_global_size(0);
}

// It has rows and frames, and cannot tell its width.
kernel void turn_round(global uint* out) {
  local uint board[512];
  const uint items = get_local_size(0) * get_local_size(1);
  const uint item = get_local_id(1) * get_local_size(0) + get_local_id(0);
  out += get_group_id(0) * items + item;
  const uint own = *out;
  board[item] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = 1000 * own + board[items - 1 - item];
}

kernel void geometry(global float8* out, global const float4* in) {
  const float4 p = in[2 * ID], q = in[2 * ID + 1];
  out[ID] = (float8)(length(p), distance(p.xyz, q.xyz), normalize(p).xw, dot(p.xy, q.xy),
                     cross(p, q).y, fast_length(q.xy), fast_normalize(q.xy).y);
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void lone_chain(volatile global uint* sums) {
  local uint own[4];
  for (uint k = 0; k < 4; ++k) own[k] = ID + k;
  uint before = ID == 0;
  while (before == 0) before = sums[ID - 1];
  sums[ID] = before + own[ID % 4] - ID % 4;
}

kernel void functions(global float* out, global const float2* in) {
  const float x = in[ID].x, y = in[ID].y;
  float cosine;
  const float sine = sincos(y, &cosine);
  const float all[] = {sin(x),
                       cos(x),
                       sine,
                       cosine,
                       pow(x, y),
                       powr(fabs(x), y),
                       pown(x, convert_char_sat(y)),
                       tan(x),
                       log(x),
                       log2(x),
                       log10(x),
                       erf(y),
                       erfc(y),
                       atan(x),
                       atan2(x, y),
                       asin(y),
                       acos(y),
                       hypot(x, y),
                       fmod(x, y)};
  for (int k = 0; k < 19; ++k) out[19 * ID + k] = all[k];
}
