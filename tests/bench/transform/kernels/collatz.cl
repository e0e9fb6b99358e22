// The steps that take each 64-bit number to 1.
KERNEL void collatz(global uint* steps, ulong first) {
  uint taken = 0;
  for (ulong n = first + get_global_id(0); n != 1; ++taken) {
    if (n % 2 == 0) {
      n /= 2;
    } else {
      n = 3 * n + 1;
    }
  }
  steps[get_global_id(0)] = taken;
}
