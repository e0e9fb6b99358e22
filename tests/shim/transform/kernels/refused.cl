// With each macro, the transform refuses the line that follows its test.
int missing(int);
int endless(int n) {
#ifdef RECURSION
  if (n > 1) return endless(n - 1) + endless(n - 2);
#endif
  return n;
}

#ifdef WIDTH
__attribute__((intel_reqd_sub_group_size(4))) kernel void narrow(void) {}
#endif

constant int one = 1;
constant int* constant pointers[2] = {&one, &one};

kernel void value(global int* out, local int* other) {
  *out = sub_group_reduce_add(endless(*out));
#ifdef UNDEFINED
  *out = missing(1);
#endif
#ifdef ASSEMBLY
  __asm__ volatile("nop");
#endif
#ifdef POINTERS
  *out = *pointers[*out];
#endif
#ifdef GENERIC
  *out = to_global(*out ? (int*)out : (int*)other) != 0;
#endif
#ifdef SYNTAX
  *out = nothing;
#endif
}
