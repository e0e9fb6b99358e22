// A variable that lasts as long as its program.
global uint counts[2] = {5, 1000};
kernel void variables(global uint* out) {
  const uint sum = sub_group_reduce_add(1u);
  if (sub_group_elect()) atomic_add(counts + 1, sum);
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = counts[0] + counts[1];
}
