// One CALL of the library on x, y and z, which are of type T, and on a small n.
#define KERNEL(name)                                               \
  kernel void name(global T* out, global const T* in) {            \
    const size_t at = get_global_id(0), size = get_global_size(0); \
    const T x = in[at], y = in[size + at], z = in[2 * size + at];  \
    const int n = (int)(at % 41) - 20;                             \
    out[at] = CALL;                                                \
  }

#ifdef PLAIN
KERNEL(plain)
#else
// The library has a function for each of two lengths.
__attribute__((intel_reqd_sub_group_size(8))) KERNEL(narrow)
    __attribute__((intel_reqd_sub_group_size(16))) KERNEL(wide)
#endif
