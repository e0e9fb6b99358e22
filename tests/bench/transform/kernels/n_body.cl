// A body is its place, and its mass in w. Work-groups of 64 share tiles of them.
KERNEL void n_body(global float4* pulls, global const float4* bodies, int count) {
  local float4 tile[64];
  const float4 own = bodies[get_global_id(0)];
  float4 pull = 0;
  for (int start = 0; start < count; start += 64) {
    tile[get_local_id(0)] = bodies[start + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 64; ++k) {
      float4 way = tile[k] - own;
      way.w = 0;
      const float nearness = rsqrt(dot(way, way) + 0.5f);
      pull += way * (tile[k].w * nearness * nearness * nearness);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  pulls[get_global_id(0)] = pull;
}
