// A half is kept as its 16 bits, and computed as a float.

#define LP_CPU_NARROW(N, T, ROUNDING)                            \
  LP_CPU_OVERLOAD ushort##N lp_cpu_narrow##ROUNDING(T##N wide) { \
    ushort##N bits;                                              \
    vstore_half##N##ROUNDING(wide, 0, (private half*)&bits);     \
    return bits;                                                 \
  }
#define LP_CPU_NARROWS(N, T) \
  LP_CPU_NARROW(N, T, _rte)  \
  LP_CPU_NARROW(N, T, _rtz) LP_CPU_NARROW(N, T, _rtp) LP_CPU_NARROW(N, T, _rtn)
#define LP_CPU_HALVES(N)                                  \
  LP_CPU_OVERLOAD float##N lp_cpu_widen(ushort##N bits) { \
    return vload_half##N(0, (const private half*)&bits);  \
  }                                                       \
  LP_CPU_NARROWS(N, float) LP_CPU_NARROWS(N, double)

LP_CPU_HALVES()
LP_CPU_HALVES(2)
LP_CPU_HALVES(3)
LP_CPU_HALVES(4)
LP_CPU_HALVES(8)
LP_CPU_HALVES(16)
