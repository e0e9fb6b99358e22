// Copies a strided array to a contiguous one in C order, a WORD to a work-item.
// `axes` holds the extent and the stride of each axis, innermost first. Everything counts words.
kernel void gather(global const WORD* from, long first, global const long2* axes, int rank,
                   global WORD* to, long size) {
  long rest = get_global_id(0);
  if (rest >= size) return;
  for (int axis = 0; axis < rank; ++axis) {
    first += rest % axes[axis].x * axes[axis].y;
    rest /= axes[axis].x;
  }
  to[get_global_id(0)] = from[first];
}
