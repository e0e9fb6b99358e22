// The parameters of a histogram; see launch/job.h.
#pragma once

// clang-format off
#define LPK_PARAMETERS_histogram(SOURCE, ARRAY, NUMBER, VALUE)                             \
  SOURCE(keys, key, ALWAYS)                                                                \
  SOURCE(weights, input, WEIGHTED)                                                         \
  ARRAY(output, lpk_output, ALWAYS)                                                        \
  NUMBER(bins, uint) /* Also the number of a spare bin, for items outside the others. */   \
  ARRAY(rows, lpk_tally, ALWAYS) /* Histograms of parts of the launch; zero before it. */  \
  NUMBER(row_count, uint) NUMBER(row_stride, size_t)                                       \
  NUMBER(copy_bits, uint) /* Two to this many copies of a bin take turns, for speed. */    \
  NUMBER(bin_bytes, uint) /* Of all its copies. A shift would cost NVIDIA more. */         \
  ARRAY(fault, uint, ALWAYS) /* Null if items may be outside. */                           \
  /* See weights.cl. */                                                                    \
  ARRAY(listed_bins, uint, WEIGHTED) ARRAY(listed_weights, lpk_weight, WEIGHTED)           \
  ARRAY(listed, ulong, WEIGHTED) ARRAY(runs, const ulong, WEIGHTED)                        \
  ARRAY(run_bins, const uint, WEIGHTED) ARRAY(run_totals, const lpk_tally, WEIGHTED)       \
  /* See bin.h. */                                                                         \
  ARRAY(starts, const lpk_distance, HAS_EDGES)                                             \
  NUMBER(first_bin, uint) NUMBER(last_bin, uint)                                           \
  NUMBER(lowest, lpk_distance) NUMBER(farthest, lpk_distance) NUMBER(origin, lpk_distance) \
  VALUE(line, float4)
// clang-format on
