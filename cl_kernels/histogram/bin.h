// An item's bin. With edges, it is exact whatever the device does to floats.
//
// Items are ordered as integers, and an item's distance is how far it is above `lowest`, the first
// in any bin. `starts` has the distance at which each bin after `first_bin` starts. Where the edges
// are even, a line through them gives the bin of most items without a search; the host has worked
// out how near the middle of a bin a guess must fall. See host/src/algorithms/histogram_edges.cpp.
#pragma once

#include "histogram/job.h"

#define LPK_UNSURE UINT_MAX

#if LPK_HAS_EDGES

LPK_INLINE lpk_distance lpk_distance_of(const lpk_histogram_job* job, lpk_key item) {
#if LPK_BINS_FLOATS
  return (uint)lpk_order_uint(as_uint(lpk_decode_key(item))) - job->lowest;
#elif LPK_BINS_DOUBLES
  return (ulong)lpk_order_ulong(as_ulong(lpk_decode_key(item))) - job->lowest;
#else
  return (lpk_distance)lpk_decode_key(item) - job->lowest;
#endif
}

// The line gives a bin's number at its middle.
LPK_INLINE float lpk_on_the_line(const lpk_histogram_job* job, lpk_key item) {
#if LPK_BINS_FLOATS
  const float along = lpk_decode_key(item) - as_float(job->origin);
#elif LPK_BINS_DOUBLES && LPK_FP64
  const float along = lpk_decode_key(item) - as_double(job->origin);
#else
  const float along = lpk_distance_of(job, item);
#endif
  return along * job->line.x + job->line.y;
}

// It has no branch, so that a CPU does many at once.
LPK_INLINE uint lpk_guess_bin(const lpk_histogram_job* job, lpk_key item) {
  const lpk_distance distance = lpk_distance_of(job, item);
  const float guess = lpk_on_the_line(job, item);
  const float rounded = guess + 0x1.8p23f;  // That rounds it into the low bits.
  const uint bin = as_uint(rounded) - as_uint(0x1.8p23f);
  const bool sure = fabs(guess - (rounded - 0x1.8p23f)) < job->line.z & bin < job->bins;
  // The line also rules out floats that are outside, which is enough on a GPU.
  const bool outside = (LPK_VECTOR || !LPK_BINS_FLOATS) && distance > job->farthest;
  return outside ? job->bins : sure ? bin : LPK_UNSURE;
}

LPK_INLINE uint lpk_near_bin(const lpk_histogram_job* job, lpk_key item) {
  const float guess = lpk_on_the_line(job, item) + 0.5f;
  return guess > 0 ? guess < 0x1p31f ? (uint)guess : job->last_bin : 0;
}

LPK_INLINE uint lpk_search_bin(const lpk_histogram_job* job, lpk_key item) {
  const lpk_distance distance = lpk_distance_of(job, item);
  if (distance > job->farthest) return job->bins;
  uint first = job->first_bin;
  uint last = job->last_bin;
  if (job->line.x != 0) {  // The edges are nearly even, so try the bins round the line's.
    const uint near = lpk_near_bin(job, item);
    const uint reach = job->line.w;
    const uint low = clamp(sub_sat(near, reach), first, last);
    const uint high = clamp(near + reach, first, last);
    first = job->starts[low] <= distance ? low : first;
    last = high != last && job->starts[high + 1] > distance ? high : last;
  }
  // For x86, LLVM 15 would make a branch of LPK_BINARY_SEARCH here, which no CPU can predict.
  while (first < last) {
    const uint middle = last - (last - first) / 2;
    const bool reached = job->starts[middle] <= distance;
    first = reached ? middle : first;
    last = reached ? last : middle - 1;
  }
  return first;
}

#else

LPK_INLINE uint lpk_guess_bin(const lpk_histogram_job* job, lpk_key item) {
  const lpk_distance bin = lpk_decode_key(item);
  return LPK_BINS_FOR_ALL || bin < job->bins ? bin : job->bins;
}

LPK_INLINE uint lpk_search_bin(const lpk_histogram_job* job, lpk_key item) { return job->bins; }

#endif

LPK_INLINE uint lpk_settle_bin(const lpk_histogram_job* job, lpk_key item, uint guess) {
  return LPK_HAS_EDGES && guess == LPK_UNSURE ? lpk_search_bin(job, item) : guess;
}

LPK_INLINE uint lpk_bin_of(const lpk_histogram_job* job, lpk_key item) {
  return lpk_settle_bin(job, item, lpk_guess_bin(job, item));
}
