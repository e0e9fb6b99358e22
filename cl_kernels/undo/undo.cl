// The last kernel of a call that may fail. If it has, this puts back an input that it wrote over,
// or sets every bit of its result. Otherwise it writes nothing.
#include "core/prelude.h"

typedef struct {
  ulong faults, length, saved, target;  // Byte offsets.
  ulong greatest_length, bytes, restores;
} lpk_undo_numbers;

LPK_KERNEL void lpk_undo(global const uchar* faults, global const uchar* length,
                         global const uchar* saved, global uchar* target,
                         const lpk_undo_numbers given) {
  const bool failed = (*(global const ulong*)(faults + given.faults) != 0) |
                      (*(global const ulong*)(length + given.length) > given.greatest_length);
  const ulong each = given.bytes / get_num_groups(0) + 1;
  const ulong begin = get_group_id(0) * each;
  const ulong end = failed ? min(begin + each, given.bytes) : 0;
  LPK_STRIDED for (ulong k = begin + get_local_id(0); k < end; k += LPK_WORK_GROUP) {
    target[given.target + k] = given.restores ? saved[given.saved + k] : 0xff;
  }
}
