// Passes `x` through, and marks `alarm` unless its low byte is 1, as that of every real item is.
uint witness(uint x, global const uint* alarm) {
  if ((x & 0xff) != 1) atomic_inc((global uint*)alarm);
  return x;
}
