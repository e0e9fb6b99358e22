// Sets aside the program's macros that are named as our variables are, until restore_names.h.

#ifndef LP_DETAIL_PLAIN_NAMES
// clang-format off
#define LP_DETAIL_PLAIN_NAMES(X) \
  X(a) X(active) X(all) X(b) X(bank) X(bank_offset) X(before) X(begin) X(beyond) X(bits) X(block) \
  X(capacity) X(cluster) X(count) X(delta) X(divergent) X(done) X(earlier) X(enable) X(end) \
  X(first) X(flags) X(head) X(heads) X(here) X(high) X(identity) X(inside) X(is_signed) X(k) \
  X(keep) X(kept) X(lane) X(lanes) X(last) X(leader) X(left) X(length) X(list) X(low) X(lowest) \
  X(m) X(members) X(neighbour) X(never) X(off) X(offered) X(one) X(op) X(orders) X(other) X(out) \
  X(own) X(p) X(parts) X(place) X(predicate) X(prefix) X(present) X(rank) X(result) X(row) \
  X(same) X(same_source) X(scope) X(scratch) X(segments) X(sg) X(shape) X(site) X(slot) X(source) \
  X(start) X(subgroups) X(taken) X(tally) X(there) X(total) X(totals) X(v) X(values) X(w) \
  X(warp_bits) X(wg) X(within) X(word) X(words) X(work_items) X(x) X(y) X(z)
// clang-format on
#define LP_DETAIL_PRAGMA(text) _Pragma(#text)
#define LP_DETAIL_PUSH(name) LP_DETAIL_PRAGMA(push_macro(#name))
#define LP_DETAIL_POP(name) LP_DETAIL_PRAGMA(pop_macro(#name))
#endif

// These two may be written in such macros, so their values take their place.
#pragma push_macro("LP_WIDTH")
#undef LP_WIDTH
#define LP_WIDTH LP_DETAIL_WIDTH
#pragma push_macro("LP_WORK_GROUP_SIZE")
#ifdef LP_WORK_GROUP_SIZE
#undef LP_WORK_GROUP_SIZE
#define LP_WORK_GROUP_SIZE lp_detail_work_group_size
#endif

LP_DETAIL_PLAIN_NAMES(LP_DETAIL_PUSH)
#undef a
#undef active
#undef all
#undef b
#undef bank
#undef bank_offset
#undef before
#undef begin
#undef beyond
#undef bits
#undef block
#undef capacity
#undef cluster
#undef count
#undef delta
#undef divergent
#undef done
#undef earlier
#undef enable
#undef end
#undef first
#undef flags
#undef head
#undef heads
#undef here
#undef high
#undef identity
#undef inside
#undef is_signed
#undef k
#undef keep
#undef kept
#undef lane
#undef lanes
#undef last
#undef leader
#undef left
#undef length
#undef list
#undef low
#undef lowest
#undef m
#undef members
#undef neighbour
#undef never
#undef off
#undef offered
#undef one
#undef op
#undef orders
#undef other
#undef out
#undef own
#undef p
#undef parts
#undef place
#undef predicate
#undef prefix
#undef present
#undef rank
#undef result
#undef row
#undef same
#undef same_source
#undef scope
#undef scratch
#undef segments
#undef sg
#undef shape
#undef site
#undef slot
#undef source
#undef start
#undef subgroups
#undef taken
#undef tally
#undef there
#undef total
#undef totals
#undef v
#undef values
#undef w
#undef warp_bits
#undef wg
#undef within
#undef word
#undef words
#undef work_items
#undef x
#undef y
#undef z
