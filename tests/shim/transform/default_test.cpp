// What build_subgroup_program gives on PoCL, with no layer and no setting.
#include <fstream>

#include "shim/transform/fixture.hpp"
#include "support/refusal.hpp"

namespace lanepack::detail {
namespace {

using test::refusal;

class by_default : public testing::Test {
 protected:
  static const subgroup_program& program(unsigned width = 0) {
    static auto* all = new std::map<unsigned, subgroup_program>;
    if (all->count(width) == 0)
      (*all)[width] = build(source_in("default.cl"), "-Wall -Wextra -Werror", width);
    return all->at(width);
  }

  static subgroup_program build(const std::string& source, const std::string& options = "",
                                unsigned width = 0) {
    return build_subgroup_program(bench_engine(), source, options, width);
  }
};

class at_each_width : public by_default, public testing::WithParamInterface<unsigned> {
 protected:
  static constexpr cl_uint items = 128;
  static constexpr cl_uint groups = 3;
  const cl_uint width = GetParam();

  /// `expected` is given a work-item, and the first of its subgroup.
  void expect_output(const char* name, const std::function<cl_uint(cl_uint, cl_uint)>& expected) {
    std::vector<cl_uint> words(size_t{items} * groups);
    const buffer out = upload(words);
    launch(program(width).kernel(name), {items, 1}, groups, {out});
    for (cl_uint i = 0; i < words.size(); ++i) words[i] = expected(i, i / width * width);
    EXPECT_EQ(download<cl_uint>(out), words);
  }

  cl_uint sum_from(cl_uint first) const { return width * first + width * (width - 1) / 2; }
};

TEST_P(at_each_width, a_lane_may_continue_a_loop_alone) {
  expect_output("skipping", [&](cl_uint i, cl_uint first) {
    return i != first ? 0 : 2 * sum_from(first) + width * (0 + 1 + 2 - i / items);
  });
}

TEST_P(at_each_width, one_subgroup_may_make_a_call) {
  expect_output("first_only",
                [&](cl_uint, cl_uint first) { return first % items == 0 ? sum_from(first) : 0; });
}

TEST_P(at_each_width, subgroups_may_differ_in_their_trips) {
  expect_output("uneven_trips", [&](cl_uint, cl_uint first) {
    cl_uint count = 0;
    for (cl_uint trip = 0; trip <= first % items / width; ++trip) {
      for (cl_uint i = first; i < first + width; ++i) count += (i + trip) % 3 == 0 ? 1 : 0;
    }
    return count;
  });
}

TEST_P(at_each_width, a_step_may_be_fused_with_compaction) {
  using particle = std::array<float, 2>;
  std::vector<particle> all(size_t{items} * groups), kept(all.size());
  std::vector<cl_uint> counts(groups);
  for (size_t k = 0; k < all.size(); ++k) all[k] = {static_cast<float>(k * 7 % 11), -5};
  const buffer outputs[] = {upload(kept), upload(counts)};
  launch(program(width).kernel("particles"), {items, 1}, groups,
         {outputs[0], outputs[1], upload(all)});
  for (size_t k = 0; k < all.size(); ++k) {
    const particle moved{all[k][0] - 5.25F, -5.25F};
    if (moved[0] > 0) kept[k / items * items + counts[k / items]++] = moved;
  }
  EXPECT_EQ(download<particle>(outputs[0]), kept);
  EXPECT_EQ(download<cl_uint>(outputs[1]), counts);
}

INSTANTIATE_TEST_SUITE_P(by_default, at_each_width, testing::Values(8, 16, 32, 64));

TEST_F(by_default, the_program_says_what_it_got) {
  EXPECT_TRUE(program(32).is_transformed);
  EXPECT_EQ(program(32).backend, "khr_ballot");
  EXPECT_EQ(find_program_target(bench_engine()).width, 32U);
  EXPECT_EQ(find_program_target(engine(bench().queue, {"", 8})).width, 8U);
  EXPECT_FALSE(find_program_target(engine(bench().queue, {"emulated"})).is_transformed);
  EXPECT_REFUSED(build("", "", 12), "no subgroups of width 12");
}

TEST_F(by_default, private_arrays_may_outgrow_the_stack) {
  const std::vector<cl_uint> places(2048, 5000);
  const buffer out = upload(places);
  launch(program(32).kernel("roomy"), {1024, 1}, 2, {out});
  const auto found = download<cl_uint>(out);
  for (cl_uint i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], 5000 - i) << i;
}

TEST_F(by_default, wide_vectors_may_be_arguments_in_work_groups_of_any_size) {
  const auto kernel = program(32).kernel("wide");
  cl_long16 steps{};
  steps.s[15] = -100;
  set_argument(kernel, 1, steps);
  set_argument(kernel, 2, cl_float16{{0, 0, 0, 2}});
  for (const size_t items : {1, 2, 100}) {
    const buffer out = upload(std::vector<cl_uint>(100, 39));
    launch(kernel, {items, 1}, 100 / items, {out});
    const auto found = download<cl_uint>(out);
    for (cl_uint i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], 39 - i % 40 + 200 * i) << i;
  }
}

TEST_F(by_default, a_kernel_answers_queries_as_it_was_written) {
  const auto kernel = program(32).kernel("dot");
  const auto number = [&](cl_uint k, cl_kernel_arg_info key) {
    return query<cl_uint>("", clGetKernelArgInfo, kernel.get(), k, key);
  };
  std::string declared;
  for (cl_uint k = 0; k < query<cl_uint>("", clGetKernelInfo, kernel.get(), CL_KERNEL_NUM_ARGS);
       ++k) {
    for (const cl_kernel_arg_info key : {CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_NAME})
      declared += query_text("", clGetKernelArgInfo, kernel.get(), k, key) + " ";
  }
  EXPECT_EQ(declared,
            "real* length record* step record given real min struct node* frame half* group "
            "enum side way uchar3 small half4* v0 ");
  EXPECT_EQ(number(4, CL_KERNEL_ARG_ADDRESS_QUALIFIER), cl_uint{CL_KERNEL_ARG_ADDRESS_CONSTANT});
  EXPECT_EQ(number(5, CL_KERNEL_ARG_ADDRESS_QUALIFIER), cl_uint{CL_KERNEL_ARG_ADDRESS_LOCAL});
  EXPECT_EQ(query<cl_ulong>("", clGetKernelArgInfo, kernel.get(), 1, CL_KERNEL_ARG_TYPE_QUALIFIER),
            cl_ulong{CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_VOLATILE});
  using sizes = std::array<size_t, 3>;
  EXPECT_EQ(query<sizes>("", clGetKernelWorkGroupInfo, kernel.get(), bench().device,
                         CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
            (sizes{24, 2, 1}));
  EXPECT_EQ(query<size_t>("", clGetKernelWorkGroupInfo, program(32).kernel("roomy").get(),
                          bench().device, CL_KERNEL_WORK_GROUP_SIZE),
            bench().described.max_work_group);
}

TEST_F(by_default, arguments_have_the_sizes_of_the_user_s_types) {
  struct record {
    cl_uchar tag;
    cl_long2 pair;
  };
  const auto kernel = program(32).kernel("dot");
  const buffer out = upload<float>({0});
  const buffer records = upload<record>({{1}, {2}});
  set_argument(kernel, 2, record{30, {{0, 400}}});
  set_argument(kernel, 3, 0.5F);
  set_argument(kernel, 4, records.get());
  check(clSetKernelArg(kernel, 5, 2, nullptr), "clSetKernelArg");
  set_argument(kernel, 6, 1);
  set_argument(kernel, 7, cl_uchar3{{0, 0, 200}});
  set_argument(kernel, 8, records.get());
  launch(kernel, {24, 2}, 1, {out, records});
  EXPECT_EQ(download<float>(out)[0], 633.5F);
}

TEST_F(by_default, errors_and_warnings_name_the_user_s_lines) {
  const std::string head =
      "#include \"lanepack/subgroup.h\"\nkernel void value(global uint* out) {\n";
  EXPECT_REFUSED(build(head + "*out = nothing; }"), "source:3:8: error: use of undeclared");
  EXPECT_REFUSED(build(head + "}", "-no-such-option"), "unknown build option '-no-such-option'");
  EXPECT_REFUSED(build(head + "local uint a[3000000]; a[*out] = 1; *out = a[2]; }"),
                 "12000000 bytes of local arrays");
  const subgroup_program warned = build(head + "uint idle; *out = 7; }", "-Wall");
  EXPECT_HAS(build_text(warned.program), "source:3:6: warning: unused variable 'idle'");
  EXPECT_EQ(value_of(warned.program), 7U);
}

TEST_F(by_default, a_changed_header_of_the_user_s_passes_the_disk_cache) {
  const own_cache cache;
  for (const cl_uint number : {1, 2, 1}) {
    std::ofstream(cache.folder / "own.h")
        << "#include <lanepack/subgroup.h>\n#define VALUE " << number;
    const auto made = build(
        "#include \"own.h\"\nkernel void value(global uint* out) { *out = VALUE + MORE * LP_WIDTH; "
        "}",
        "-D MORE=10 -I \"" + cache.folder.string() + "\"");
    EXPECT_EQ(value_of(made.program), number + 320);
  }
  EXPECT_EQ(cache.entries(), 2);
}

}  // namespace
}  // namespace lanepack::detail
