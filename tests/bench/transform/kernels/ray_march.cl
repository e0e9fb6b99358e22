// Marches a ray for each pixel through a lattice of spheres and boxes, and counts its steps.
float distance_from(float3 at) {
  const float3 cell = floor(at / 4);
  const float3 within = at - 4 * cell - 2;
  if (((int)cell.x + (int)cell.y + (int)cell.z) & 1) return length(within) - 0.8f;
  return length(fmax(fabs(within) - 0.5f, 0.0f)) - 0.1f;
}

KERNEL void ray_march(global int* steps, int side) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float3 way = normalize((float3)(x - side / 2, y - side / 2, side));
  float travelled = 0;
  int taken = 0;
  for (; taken < 64; ++taken) {
    const float room = distance_from((float3)(0.3f, 0.2f, 0) + travelled * way);
    if (room < 0.01f) break;
    travelled += fmin(room, 1.0f);
    if (travelled > 40) break;
  }
  steps[y * side + x] = taken;
}
