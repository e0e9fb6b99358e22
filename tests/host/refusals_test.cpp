// Mistakes get a message that names them, before anything is written.
#include "call/engine_state.hpp"
#include "expression/complaint.hpp"
#include "support/refusal.hpp"
#include "support/structs.hpp"
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

class refusals : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_TRUE(input.holds(iota(size)));
    EXPECT_TRUE(output.holds({}));
  }

  static constexpr size_t size = 100;
  const engine& e = default_engine();
  device_array<int> input{e, iota(size)};
  device_array<int> output{e, {}, size};
  const span& in = input;
};

TEST_F(refusals, spans_stay_inside_their_buffers) {
  EXPECT_REFUSED(span(in.memory(), type_of<int>(), 0, ~0ULL), "pass a larger buffer");
  EXPECT_REFUSED(in.subspan(99, 2), "too small");
  EXPECT_REFUSED(in.subspan(101), "too small");
  EXPECT_REFUSED(filter::bitmask(in, 3200, 1), "too small");
}

TEST_F(refusals, types_and_lengths_must_agree) {
  const device_array<float> floats(e, {}, size);
  EXPECT_REFUSED(copy_if(e, input, floats, "x"), "items of int, and the output of float");
  EXPECT_REFUSED(copy_if(e, input, output, filter::flags(in.first(99))), "for 99 items");
  EXPECT_REFUSED(indices_if(e, input, floats, "x"), "not float");
  EXPECT_REFUSED(indices_if(call(e).first_index(1ULL << 31), input, output, "x"),
                 "int cannot hold");
  EXPECT_REFUSED(exclusive_scan(e, input, output, 0.0F), "initial value is a float");
  EXPECT_REFUSED(inclusive_scan(e, input, output.items().first(99)), "needs 100");
  EXPECT_REFUSED(count_if(call(e).result_to(output), input, "x"), "needs a ulong");
  EXPECT_REFUSED(count_if(e, "x"), "filter::stencil");
  EXPECT_REFUSED(reduce(e, floats, 0.0F, operation::bit_or()), "does not apply to float");
  EXPECT_REFUSED(type("int5"), "not a built-in type");
}

TEST_F(refusals, an_output_may_only_trail_its_input) {
  EXPECT_REFUSED(copy_if(e, in.first(50), in.subspan(1), "x"), "starts no later");
  EXPECT_REFUSED(
      inclusive_scan(e, in.first(50), span(in.memory(), type_of<cl_long>(), in.byte_offset(), 50)),
      "no larger items");
  EXPECT_REFUSED(partition_copy(e, input, output, output, "x"), "overlaps");
  EXPECT_REFUSED(copy_if(e, input, output, expression("t[0]").with("t", output.items())), "table");
  EXPECT_REFUSED(copy_if(e, {{input, output}, {output, input}}, filter::flags(input)), "overlaps");

  const device_array<int> items(e, iota(10));
  EXPECT_EQ(copy_if(e, items.items().subspan(3), items, "x & 1").count(), 4U);
  EXPECT_TRUE(items.holds({3, 5, 7, 9}));
}

TEST_F(refusals, overlap_is_seen_through_sub_buffers) {
  const buffer whole = e.upload(iota(4096));
  const cl_buffer_region half_way{8192, 8192};
  const buffer upper(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &half_way, nullptr));
  EXPECT_REFUSED(copy_if(e, span_of<int>(whole), span_of<int>(upper), "x"), "overlaps");
}

TEST_F(refusals, buffers_and_queues_are_the_engines_own) {
  const engine other(e.device());
  EXPECT_REFUSED(copy_if(other, input, output, "x"), "another context");
  EXPECT_REFUSED(copy_if(call(e, other.queue()), input, output, "x & 1"), "another context");
  const buffer fixed(clCreateBuffer(e.context(), CL_MEM_READ_ONLY, 400, nullptr, nullptr));
  EXPECT_REFUSED(copy_if(e, input, span_of<int>(fixed), "x"), "read-only");
}

TEST_F(refusals, a_compile_error_is_in_the_users_terms) {
  EXPECT_REFUSED(copy_if(e, input, output, "x > y"),
                 "the predicate 'x > y' does not compile: use of undeclared identifier 'y'");
  EXPECT_REFUSED(copy_if(e, input, output, "nosuch(x)"),
                 "the predicate 'nosuch(x)' does not compile");
  EXPECT_REFUSED(copy_if(e, input, output, "x) || (1"), "closes nothing");
  EXPECT_REFUSED(copy_if(e, input, output, expression("x").with("x", 1)), "cannot name a value");
  EXPECT_REFUSED(expression("x").with("a b", 1), "cannot name a value");
  const type padded("point", 16, source("point.cl"));
  EXPECT_REFUSED(count_if(e, span(in.memory(), padded), "x.id"),
                 "point is not 16 bytes on the device");
}

TEST_F(refusals, a_compile_error_has_none_of_our_names) {
  EXPECT_REFUSED(copy_if(e, input, output, "x.id"), "'x' is an int, a plain number");
  EXPECT_EQ(detail::reword("('const __private lpk_a' (aka 'const __private float') and 'lpk_b' "
                           "(aka 'int')), 'uint' (aka 'unsigned int'), '_cl_sqrt'",
                           "x", type_of<int>(), {"x"}),
            "('float' and 'int'), 'uint' (aka 'unsigned int'), 'sqrt'");
}

TEST_F(refusals, a_compile_error_respells_python) {
  EXPECT_REFUSED(copy_if(e, input, output, "not x or x**2"),
                 "; write || for 'or'; write ! for 'not'; write pow(a, b) for 'a ** b'");
}

TEST_F(refusals, a_type_the_device_lacks_has_a_way_out) {
  const engine lacking = engine_with();
  lacking.detail_state().described.fp64 = false;
  const char* advice = "use float, or another device";
  EXPECT_REFUSED(count_if(lacking, span_of<cl_double2>(in.memory()), "x.x > 0"), advice);
  EXPECT_REFUSED(count_if(lacking, span_of<double>(in.memory()), "exp(x) > 1"),
                 "cast its doubles to float");
}

TEST_F(refusals, a_variant_the_device_lacks_lists_those_it_has) {
  EXPECT_REFUSED(engine_with({"nosuch"}), "emulated/32");
  EXPECT_REFUSED(engine_with({"emulated", 5}), "at width 5; it can run");
  EXPECT_REFUSED(copy_if(engine_with({"emulated", 32, 48}), input, output, "x"),
                 "multiple of the width");
  EXPECT_REFUSED(find_device("no such device"), "there are:");
}

}  // namespace
}  // namespace lanepack::test
