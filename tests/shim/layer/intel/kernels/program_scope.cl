constant uint primes[5] = {2, 3, 5, 7, 11};
constant uint* constant larger[2] = {primes + 3, primes + 4};
global uint calls = 100;
global uint zeros[300];
global uint* global counted = &calls;

kernel void value(global uint* out) {
  const uint k = ++*counted;
  *out = 1000 * k + 100 * primes[k % 3] + *larger[k % 2] + zeros[k]++ + zeros[k + 1];
}

__attribute__((noinline)) uint first_of(const uint* anywhere) { return *anywhere; }

kernel void generic_pointers(global uint* out) {
  local uint shared;
  uint own = out[0] + 1;
  shared = out[0] + 2;
  const uint* all[] = {&own, &shared, &calls};
  for (uint k = 0; k < out[4]; ++k) out[k + 1] = first_of(all[k]) * 10 + (to_local(all[k]) != 0);
}
