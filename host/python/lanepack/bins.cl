// The bin of `item` among `bins` + 1 edges of the type EDGE, or -1.
long bin_of(EDGE item, global const EDGE* edges, ulong bins) {
  if (item < edges[0] || item > edges[bins]) return -1;
  ulong low = 0, high = bins;
  while (high - low > 1) {
    const ulong middle = (low + high) / 2;
    const bool below = item < edges[middle];
    high = below ? middle : high;
    low = below ? low : middle;
  }
  return low;
}
