// A step of the heat equation in a cube, by a stencil of 7 points.
KERNEL void heat(global float* next, global const float* now, int side) {
  const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  const int at = (z * side + y) * side + x;
  if (x == 0 || y == 0 || z == 0 || x == side - 1 || y == side - 1 || z == side - 1) {
    next[at] = now[at];
    return;
  }
  const float around = now[at - 1] + now[at + 1] + now[at - side] + now[at + side] +
                       now[at - side * side] + now[at + side * side];
  next[at] = now[at] + 0.1f * (around - 6 * now[at]);
}
