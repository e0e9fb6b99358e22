// Counts the points that are nearest to each centre, with an atomic in global memory for each.
KERNEL void k_means(global uint* counts, global const float4* points, constant float4* centres,
                    int count) {
  const float4 point = points[get_global_id(0)];
  float least = INFINITY;
  int nearest = 0;
  for (int k = 0; k < count; ++k) {
    const float4 way = point - centres[k];
    const float square = dot(way, way);
    if (square < least) {
      least = square;
      nearest = k;
    }
  }
  atomic_inc(&counts[nearest]);
}
