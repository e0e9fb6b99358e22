#include "shim/simulator/machine/trial.hpp"

namespace lanepack::simulator {
namespace {

TEST(what_is_not_known, fails_by_name_but_only_if_it_is_reached) {
  for (const std::string line : {
           "dpas.8x8 (8|M0) r4:f r8:f r12:hf r20.0:hf",
           "math.idiv (8|M0) r4.0<1>:d r8.0<8;8,1>:d r9.0<8;8,1>:d",
           "add (8|M0) (ov)f0.0 r4.0<1>:d r8.0<8;8,1>:d 1:w",
           "add (8|M0) r4.0<1>:d r8.0<8;8,1>:d 1:w {Breakpoint}",
           "add (8|M0) r4.0<1>:f r8.0<8;8,1>:f 1:w", "add (8|M0) r4.0<1>:d r8.0<8;8,1>:d",
           "and (8|M0) r4.0<1>:f r8.0<8;8,1>:f r9.0<8;8,1>:f",
           "(f0.0.anyv) mov (8|M0) r4.0<1>:d 1:w", "(W) mov (1|M0) r4.0<1>:ud tm0.0<0;1,0>:ud",
           "send.smpl (16|M0) r10 r8 null 0x0 0x0485A000",
           "send.dc1 (8|M0) r10 r8 null 0x0 0x02116E00",  // A typed read.
           "send.dc1 (16|M0) r8 r6 null 0x0 0x04405E01",  // With a reply that is too long.
       }) {
    const std::string said = trial().failure_of(line);
    EXPECT_SAYS(said, "kernel probe: the simulator does not know this");
    EXPECT_SAYS(said, line);
    EXPECT_EQ(trial().run("(W) jmpi (1|M0) 32\n" + line).instructions[1].executed, 0U);
  }
}

TEST(what_is_not_known, includes_a_jump_out_of_the_code_and_a_mode_of_cr0) {
  EXPECT_SAYS(trial().failure_of("(W) jmpi (1|M0) 8"), "where there is no instruction");
  EXPECT_SAYS(trial().failure_of("(W) or (1|M0) cr0.0<1>:ud cr0.0<0;1,0>:ud 0x1:uw\n" +
                                 listing("count.asm")),
              "floating-point mode");
}

TEST(an_access, outside_its_memory_names_the_kernel_and_the_place) {
  trial t;
  t.groups = 2;
  t.in.resize(32);
  const std::string said = t.failure_of(listing("copy.asm"));
  EXPECT_SAYS(said, "kernel probe: a write of 4 bytes at offset 64 of out, which has 64 bytes");
  EXPECT_SAYS(said, "work-group (1, 0, 0)");

  t.groups = 1;
  t.argument = -1;
  EXPECT_SAYS(t.failure_of(listing("copy.asm")), "a read of 4 bytes at offset -4 of in");

  t.given.local_bytes = 28;
  EXPECT_SAYS(t.failure_of(listing("unset.asm")), "at offset 28 of local memory");
  t.given.local_bytes = 32;
  EXPECT_SAYS(t.failure_of(listing("unset.asm")), "private memory, which has 0 bytes");
}

TEST(a_block_read, may_have_been_rounded_up_past_its_buffer_but_not_by_more_than_half) {
  trial t;
  t.in[15] = 7;
  t.argument = 48;
  t.run(listing("block.asm"));
  EXPECT_EQ(t.out[3], 7U);
  EXPECT_EQ(t.out[4], 0xA5A5A5A5U);
  t.argument = 52;
  EXPECT_SAYS(t.failure_of(listing("block.asm")), "a read of 32 bytes at offset 52 of in");
}

TEST(a_shared_read, may_have_spare_lanes_past_its_buffer_but_must_start_inside) {
  const std::string code = listing("shared_read.asm");
  trial t;
  t.in[15] = 7;
  t.argument = 60;
  t.run(code);
  EXPECT_EQ(t.out[0], 7U);
  EXPECT_EQ(t.out[1], 0xA5A5A5A5U);
  t.argument = 64;
  EXPECT_SAYS(t.failure_of(code), "a read of 4 bytes at offset 64 of in");
}

TEST(an_access, that_is_not_aligned_fails) {
  EXPECT_SAYS(trial().failure_of("(W) mov (1|M0) r4.0<1>:d 2:w\n"
                                 "(W) send.dc1 (1|M0) r5 r4 null 0x0 0x02106E01"),
              "aligned to 4 bytes");
}

TEST(a_wait, for_a_work_group_hangs_if_that_has_no_room_to_start) {
  trial t;
  t.groups = 1000;
  t.argument = 671;
  EXPECT_EQ(t.run(listing("await.asm")).occupied.resident, 672U);
  t.in[0] = 0;
  t.argument = 672;
  const std::string said = t.failure_of(listing("await.asm"));
  EXPECT_SAYS(said, "kernel probe: it hangs: every thread");
  EXPECT_SAYS(said, "no room to start");
}

TEST(a_barrier, that_some_threads_skip_hangs) {
  trial t;
  t.group_size = t.argument = 48;
  EXPECT_EQ(t.run(listing("barrier.asm")).instructions[3].executed, 3U);
  t.argument = 32;
  EXPECT_SAYS(t.failure_of(listing("barrier.asm")), "it hangs: it waits at a barrier");
}

TEST(a_long_loop, is_no_hang_until_it_passes_the_limit) {
  trial t;
  t.argument = 2'000'000;
  EXPECT_EQ(t.run(listing("count.asm")).instructions[0].executed, t.argument);
  t.how.most_instructions = 100'000;
  EXPECT_SAYS(t.failure_of(listing("count.asm")), "no thread has ended in 100000 instructions");
}

}  // namespace
}  // namespace lanepack::simulator
