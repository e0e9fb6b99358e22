// Calls in and after branches. `x` is 0 to 3, and `partner` a lane that should make the same call.

#define CASE(name)                                                                         \
  kernel void name(global const uint* xs, global const uint* partners, global uint* noise, \
                   global uint4* out)
#define I get_global_id(0)
#define X xs[I]
#define CALLS(v)                                                      \
  (uint4)(sub_group_ballot(1).x, sub_group_non_uniform_reduce_add(v), \
          sub_group_broadcast_first(get_sub_group_local_id()), sub_group_shuffle(v, partners[I]))

uint4 helper(uint x, global const uint* partners) { return CALLS(x); }

// NVIDIA's GPUs let other lanes run ahead of those that are in such a loop.
void add_in_turn(volatile global uint* sum, uint x) {
  uint old;
  do {
    old = atomic_or(sum, 0);
  } while (atomic_cmpxchg(sum, old, old + x) != old);
}

__attribute__((noinline)) void add_apart(volatile global uint* sum, uint x) {
  if (x != 0) add_in_turn(sum, x);
}

CASE(in_a_branch) {
  if (X != 0) out[I] = helper(X, partners);
}

CASE(in_both_arms) {
  const uint x = X;
  if (x < 2) {
    out[I] = CALLS(x);
  } else {
    out[I] = CALLS(x);
  }
}

CASE(after_a_return) {
  if (X == 0) return;
  out[I] = CALLS(X);
}

CASE(in_a_loop) {
  const uint x = X;
  for (uint turn = 0; turn < x; ++turn) {
    const uint4 results = CALLS(x);
    if (turn == 0) out[I] = results;
  }
}

// A compiler is tempted to copy the call into both paths.
CASE(between_like_branches) {
  const uint x = X;
  const uint partner = partners[I];
  if (x == 1) noise[I] = 1;
  const uint taken = sub_group_shuffle(x, partner);
  if (x == 1) noise[I] += taken;
  if (x == 2) noise[I] = 2;
  const uint ballot = sub_group_ballot(1).x;
  if (x == 2) noise[I] += ballot;
  out[I] = (uint4)(ballot, CALLS(x).yz, taken);
}

CASE(after_a_loop) {
  for (uint turn = 0; turn < 7 * X; ++turn) {
    if (noise[I] % 5 == 4 && X == 2) break;
    noise[I] += 1000 / (turn + X);
  }
  out[I] = CALLS(X);
}

CASE(after_atomics) {
  if (X == 1) atomic_inc(noise);
  if (X == 2) add_in_turn(noise + 1, 1);
  out[I] = CALLS(X);
}

CASE(after_atomics_in_a_branch) {
  if (X == 0) return;
  if (X != 1) {
    if (I == partners[I] + 1000) return;
    add_in_turn(noise, X);
  }
  out[I] = CALLS(X);
}

CASE(after_atomics_in_a_helper) {
  if (X != 1) add_apart(noise, X);
  out[I] = CALLS(X);
}

CASE(between_atomics) {
  for (uint turn = 0; turn < 2 + get_sub_group_id(); ++turn) {
    out[I] = CALLS(X);
    if (get_sub_group_local_id() == turn) add_in_turn(noise, X);
  }
}

CASE(in_a_work_queue) {
  for (;;) {
    uint job = 0;
    if (get_sub_group_local_id() == 0) job = atomic_inc(noise + I);
    if (sub_group_broadcast(job, 0) >= 3) break;
    out[I] = CALLS(X);
  }
}

// Subgroups of one warp wait for each other here, which must not hang.
CASE(around_a_lock) {
  out[I] = CALLS(X);
  if (get_sub_group_local_id() == 0) {
    while (atomic_cmpxchg(noise, 0, 1) != 0) {
    }
    atomic_xchg(noise, 0);
  }
  if (sub_group_ballot(1).x == 0) out[I] = 0;
}

// A subgroup waits here for the one before it, which may share its warp.
void wait_for_turn(volatile global uint* turns, uint round) {
  const uint turn = round * get_num_sub_groups() + get_sub_group_id();
  if (get_sub_group_local_id() == 0) {
    while (atomic_or(turns, 0) != turn) {
    }
    atomic_inc(turns);
  }
}

CASE(after_a_flag) {
  for (uint round = 0; round < 3; ++round) {
    wait_for_turn(noise + get_group_id(0), round);
    if (X != 0) out[I] = CALLS(X);
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

// Each lane leaves this loop at a time of its own.
CASE(after_polling) {
  const uint x = X;
  for (uint left = 50 * x + I % 7; left != 0 && atomic_or(noise, 0) == 0; --left) {
  }
  out[I] = CALLS(x);
}

// The branch within the loop has a join of its own, and so has the loop within the outer branch.
void poll_in_two_ways(volatile global uint* noise, uint trips) {
  for (uint seen = 0; trips != 0 && seen == 0; --trips)
    seen = trips % 8 != 0 ? *noise : atomic_or(noise + 9, 0);
}

CASE(after_polling_in_two_ways) {
  const uint x = X;
  if (x != 0) {
    poll_in_two_ways(noise, 50 * x + I % 7);
    noise[1 + I % 8] = 0;
  }
  out[I] = CALLS(x);
}

CASE(in_a_branch_after_polling) {
  const uint x = X;
  if (x != 0) {
    poll_in_two_ways(noise, 50 * x + I % 7);
    out[I] = CALLS(x);
  }
  if (sub_group_ballot(1).x == 0) noise[1] = 1;
}

CASE(after_a_switch) {
  switch (X) {
    case 0:
      noise[I] = as_uint(sin(1e20f * (float)(I + 1)));
      break;
    case 1:
      noise[I] = (uint)(ULONG_MAX / (I + 3));
    case 2:
      noise[I] += 2;
  }
  out[I] = CALLS(X);
}

// Subgroups that share a warp go their own ways.
CASE(in_turns_by_subgroup) {
  uint sum = X;
  for (uint turn = 0; turn < get_sub_group_id() % 3; ++turn) sum = sub_group_reduce_add(sum);
  noise[I] = sum;
  out[I] = CALLS(X);
}
