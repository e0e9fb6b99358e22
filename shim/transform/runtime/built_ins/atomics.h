// Fences, and the atomics of OpenCL C 2.0 on those of 1.2. Every order is the strongest.

BUILT_IN void mem_fence(cl_mem_fence_flags flags) { __lp_fence(flags); }
BUILT_IN void read_mem_fence(cl_mem_fence_flags flags) { __lp_fence(flags); }
BUILT_IN void write_mem_fence(cl_mem_fence_flags flags) { __lp_fence(flags); }
BUILT_IN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order,
                                     memory_scope scope) {
  __lp_fence(flags);
}
BUILT_IN cl_mem_fence_flags get_fence(const void* p) {
  return CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE;
}
BUILT_IN cl_mem_fence_flags get_fence(void* p) { return get_fence((const void*)p); }

#define UNPACK(...) __VA_ARGS__
#define ORDER memory_order order
#define ORDERS memory_order order, memory_order on_failure

// A function without an order, with one, and with a scope too.
#define ATOMIC(RESULT, name, PARAMETERS, ORDERING, ...)                         \
  BUILT_IN RESULT name(UNPACK PARAMETERS) { __VA_ARGS__; }                      \
  BUILT_IN RESULT name##_explicit(UNPACK PARAMETERS, ORDERING) { __VA_ARGS__; } \
  BUILT_IN RESULT name##_explicit(UNPACK PARAMETERS, ORDERING, memory_scope scope) { __VA_ARGS__; }

// Orders what comes before and after, as the old atomics need not.
#define ORDERED(T, call)            \
  __lp_fence(CLK_GLOBAL_MEM_FENCE); \
  const T held = as_##T(call);      \
  __lp_fence(CLK_GLOBAL_MEM_FENCE)

#define AS(BITS, p) (volatile global BITS*)(p)

#define COMPARE_EXCHANGE(T, BITS, name)                                                \
  ATOMIC(bool, name, (volatile atomic_##T * p, T * expected, T v), ORDERS,             \
         ORDERED(BITS, atom_cmpxchg(AS(BITS, p), as_##BITS(*expected), as_##BITS(v))); \
         const bool same = held == as_##BITS(*expected); *expected = as_##T(held); return same)

#define ATOMICS(T, BITS)                                                                       \
  BUILT_IN void atomic_init(volatile atomic_##T* p, T v) { *AS(T, p) = v; }                    \
  ATOMIC(T, atomic_load, (volatile atomic_##T * p), ORDER, ORDERED(T, *AS(T, p)); return held) \
  ATOMIC(T, atomic_exchange, (volatile atomic_##T * p, T v), ORDER,                            \
         ORDERED(T, atom_xchg(AS(BITS, p), as_##BITS(v)));                                     \
         return held)                                                                          \
  ATOMIC(void, atomic_store, (volatile atomic_##T * p, T v), ORDER, atomic_exchange(p, v))     \
  COMPARE_EXCHANGE(T, BITS, atomic_compare_exchange_strong)                                    \
  COMPARE_EXCHANGE(T, BITS, atomic_compare_exchange_weak)

#define FETCH(T, op)                                                  \
  ATOMIC(T, atomic_fetch_##op, (volatile atomic_##T * p, T v), ORDER, \
         ORDERED(T, atom_##op(AS(T, p), v));                          \
         return held)
#define INTEGER_ATOMICS(T) \
  ATOMICS(T, T)            \
  FETCH(T, add) FETCH(T, sub) FETCH(T, or) FETCH(T, xor) FETCH(T, and) FETCH(T, min) FETCH(T, max)

INTEGER_ATOMICS(int)
INTEGER_ATOMICS(uint)
INTEGER_ATOMICS(long)
INTEGER_ATOMICS(ulong)
ATOMICS(float, uint)
ATOMICS(double, ulong)

ATOMIC(bool, atomic_flag_test_and_set, (volatile atomic_flag * p), ORDER,
       return atomic_exchange(p, 1) != 0)
ATOMIC(void, atomic_flag_clear, (volatile atomic_flag * p), ORDER, atomic_store(p, 0))
