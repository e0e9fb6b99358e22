kernel void add(global uint* items, uint step) { items[get_global_id(0)] += step; }

kernel void add_bytes(global uchar* items, uint step) { items[get_global_id(0)] += step; }

kernel void is_null(global uint* out, global uint* maybe) { *out = maybe == 0; }

typedef struct link {
  global struct link* next;
  ulong value;
} link;

kernel void walk(global link* first, global ulong* sum) {
  *sum = 0;
  for (global link* each = first; each != 0; each = each->next) *sum += each->value;
}
