#include "shim/transform/ir_fixture.hpp"

namespace lanepack::detail::transform {
namespace {

using frames_test = ir_test;

TEST_F(frames_test, no_value_passes_between_stretches_but_through_the_frame) {
  Function& kernel = flat(R"(kernel void k(global int* out, int n) {
    int kept[5] = {n}, a = *out, b = 1;
    while (n--) { const int sum = a + sub_group_reduce_add(b); a = b; kept[n] = b = sum; }
    out[get_sub_group_local_id()] = a + kept[b]; })");
  cut(kernel);
  make_frames(kernel, 8);
  EXPECT_EQ(count_of<AllocaInst>(kernel) + calls_in(kernel, "__lp_posts").size(), 0U);
  for (const stretch& own : stretches_of(kernel)) {
    EXPECT_TRUE(own.blocks.front()->phis().empty());
    for (const BasicBlock* block : own.blocks) {
      for (const Instruction& each : *block) {
        for (const User* user : each.users())
          EXPECT_TRUE(is_contained(own.blocks, cast<Instruction>(user)->getParent()));
      }
    }
  }
}

TEST_F(frames_test, only_what_outlasts_a_stretch_takes_room_for_each_lane) {
  Function& kernel = flat(R"(kernel void k(global long8* out) {
    out[0] += out[1]; const long8 kept = out[2]; sub_group_barrier(0); *out = kept; })");
  cut(kernel);
  // The frame's start, then the masks with their padding, then `kept`.
  EXPECT_EQ(make_frames(kernel, 16), alignTo(frame_alignment + 128 + 1024, frame_alignment));
}

}  // namespace
}  // namespace lanepack::detail::transform
