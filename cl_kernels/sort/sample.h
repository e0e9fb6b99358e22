// The counts of each digit cannot show that digits repeat one another, as for points on a diagonal.
// A sample shows it: more of its items share a bucket than would if every bucket fitted a piece.
#pragma once

#include "sort/job.h"

#define LPK_SAMPLED_AT_ONCE 4

LPK_INLINE uint lpk_mix(ulong number) {
  number = (number ^ number >> 32) * 0x9e3779b97f4a7c15ul;
  return (number ^ number >> 29) * 0xbf58476d1ce4e5b9ul >> 32;
}

// The whole work-group calls this. A bucket is an ordinal's bits from `split` up. `table` has
// `words`, a power of two, and one more. Each of its bytes counts the buckets that hash to it.
LPK_INLINE bool lpk_buckets_look_too_large(const lpk_radix_job* job, uint split,
                                           LPK_SHARED uint* table, uint words) {
  const uint batch = LPK_SAMPLED_AT_ONCE * LPK_WORK_GROUP;
  const uint samples = lpk_divide_up(clamp(job->launch.whole / 8192, 1ul, 16384ul), batch) * batch;
  const uint stretch = job->launch.whole / samples;  // Each sample is from its own.
  const float mean =
      samples * (0.25f / words + native_divide((float)job->piece, job->launch.whole));
  const uint most_in_one = min((uint)(mean + 5 * native_sqrt(mean)) + 6, 200u);
  const float pairs = mean * samples / 2;
  const uint most_pairs = pairs + 6 * native_sqrt(pairs);

  LPK_STRIDED for (uint k = get_local_id(0); k <= words; k += LPK_WORK_GROUP) table[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);  // The table is cleared before it is added to.
  uint own_pairs = 0;
  LPK_STRIDED for (uint first = get_local_id(0); stretch != 0 && first < samples; first += batch) {
    uint slots[LPK_SAMPLED_AT_ONCE];
    LPK_UNROLL for (uint k = 0, sample = first; k < LPK_SAMPLED_AT_ONCE;
                    ++k, sample += LPK_WORK_GROUP) {
      const lpk_key item = job->keys[(ulong)sample * stretch + mul_hi(lpk_mix(sample), stretch)];
      slots[k] = lpk_mix(LPK_ORDINAL_OF(job, item) >> split) % (4 * words);
    }
    LPK_UNROLL for (uint k = 0; k < LPK_SAMPLED_AT_ONCE; ++k) {
      const uint shift = slots[k] % 4 * 8;
      const uint earlier = atomic_add(table + slots[k] / 4, 1u << shift) >> shift & 0xff;
      own_pairs = earlier < most_in_one ? own_pairs + earlier : most_pairs;
    }
  }
  atomic_add(table + words, own_pairs);
  barrier(CLK_LOCAL_MEM_FENCE);  // The pairs are all counted before they are read.
  return table[words] >= most_pairs;
}
