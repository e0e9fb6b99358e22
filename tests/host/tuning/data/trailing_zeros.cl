// Intel's GPU compiler (IGC 1.0.12504) stores a register that nothing has written.
kernel void trailing_zeros(global uint* words) {
  const uint word = words[get_global_id(0)];
  words[get_global_id(0)] = popcount(~word & (word - 1));
}
