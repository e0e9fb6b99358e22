// What the layer must keep true of programs and kernels, and its answers to queries.
#include <filesystem>
#include <fstream>
#include <thread>

#include "shim/layer/fixture.hpp"

namespace lanepack::detail {
namespace {

using programs = served;
using queries = served;
using binary = std::vector<unsigned char>;

bool on_oclgrind() { return bench().described.platform == "Oclgrind"; }
constexpr const char* false_declarations = "Oclgrind's compiler declares these functions itself";

binary binary_of(cl_program program) {
  binary bytes(query<size_t>("sizes", clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
  unsigned char* data = bytes.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(data), &data, nullptr), "binaries");
  return bytes;
}

handle<cl_program> from_binary(const binary& bytes) {
  const size_t size = bytes.size();
  const unsigned char* data = bytes.data();
  return handle(create("clCreateProgramWithBinary", clCreateProgramWithBinary, bench().context, 1,
                       &bench().device, &size, &data, nullptr));
}

handle<cl_program> compiled(const char* file, const std::string& options = "") {
  const auto header = from_source(text_of("included.h"));
  const cl_program headers[] = {header};
  const char* names[] = {"included.h"};
  auto program = from_source(text_of(file));
  if (clCompileProgram(program, 0, nullptr, options.c_str(), 1, headers, names, nullptr, nullptr) !=
      CL_SUCCESS)
    throw error(build_text(program));
  return program;
}

handle<cl_program> linked(const std::vector<cl_program>& objects, cl_int expected = CL_SUCCESS) {
  cl_int status = CL_SUCCESS;
  handle program(clLinkProgram(bench().context, 0, nullptr, "", objects.size(), objects.data(),
                               nullptr, nullptr, &status));
  EXPECT_EQ(status, expected);
  return program;
}

TEST_F(programs, keep_their_source_options_and_lines) {
  const std::string source = "\xEF\xBB\xBF" + text_of("width.cl");
  const std::string options = "-Werror -cl-no-subgroup-ifp -DVALUE=__LINE__ -Dlane=3 -D v";
  const auto program = built(source, options);
  EXPECT_EQ(value_of(program), 11U);
  EXPECT_EQ(query_text("source", clGetProgramInfo, program, CL_PROGRAM_SOURCE), source);
  EXPECT_EQ(build_text(program, CL_PROGRAM_BUILD_OPTIONS), options);
  EXPECT_EQ(query_text("names", clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "value");
  EXPECT_HAS(refusal_of(source, "-DVALUE=sub_group_any(missing)"), ":11:");
}

TEST_F(programs, see_a_macro_for_each_extension) {
  std::string sum = "__opencl_c_subgroups";
  cl_uint count = 1;
  for (const std::string& name : bench().described.extensions) {
    if (name.find("subgroup") == std::string::npos) continue;
    sum += "+" + name;
    ++count;
  }
  EXPECT_EQ(count, with_intel() ? 12U : 10U);
  EXPECT_EQ(value_of(built(text_of("plain.cl"), "-DVALUE=" + sum)), count);
}

TEST_F(programs, with_no_subgroups_go_without_the_header) {
  if (on_a_cpu()) GTEST_SKIP() << "every program is transformed";
  const auto program = built(text_of("plain.cl"), "-DVALUE=7");
  EXPECT_EQ(value_of(program), 7U);
  EXPECT_NE(std::string(reinterpret_cast<char*>(binary_of(program).data()), 8), "lanepack");
  EXPECT_EQ(width_of(program), default_width());
}

TEST_F(programs, find_subgroups_in_included_files) {
  const auto folder =
      std::filesystem::path(testing::TempDir()) / ("layer" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "included.h") << text_of("included.h");
  EXPECT_EQ(value_of(built(text_of("includer.cl"), "-I " + folder.string())), default_width());
  std::filesystem::remove_all(folder);
}

TEST_F(programs, may_paste_a_name_together) {
  if (on_oclgrind()) GTEST_SKIP() << false_declarations;
  EXPECT_EQ(value_of(built(text_of("plain.cl"), "-DVALUE=JOIN(get_max_su,b_group_size)()")),
            default_width());
}

TEST_F(programs, may_define_the_functions_themselves) {
  if (on_oclgrind()) GTEST_SKIP() << false_declarations;
  if (on_a_cpu()) GTEST_SKIP() << "as on a GPU with subgroups, the names are taken";
  const auto program = built(text_of("own_functions.cl"));
  EXPECT_EQ(value_of(program), 77U);
  EXPECT_HAS(build_text(program), "built without the layer's subgroups");
}

TEST_F(programs, may_use_lanepack_at_another_width) {
  const std::string source = expand_includes("source", text_of("with_lanepack.cl"));
  EXPECT_EQ(value_of(built(source, "-DLP_BACKEND=LP_BACKEND_EMULATED")), 6400 + default_width());
}

TEST_F(programs, outlive_their_handles_while_a_kernel_does) {
  auto program = built(text_of("width.cl"));
  const cl_program original = program;
  cl_kernel made = nullptr;
  check(clCreateKernelsInProgram(program, 1, &made, nullptr), "clCreateKernelsInProgram");
  auto kernel = handle<cl_kernel>::share(handle(made));
  EXPECT_EQ(try_build(program), CL_INVALID_OPERATION);
  program = {};
  ASSERT_EQ(query<cl_program>("program", clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), original);
  program = handle<cl_program>::share(original);
  kernel = {};
  EXPECT_EQ(query<cl_uint>("count", clGetProgramInfo, program.get(), CL_PROGRAM_REFERENCE_COUNT),
            1U);
  ASSERT_EQ(try_build(program, "-DVALUE=5"), CL_SUCCESS);
  EXPECT_EQ(value_of(program), 5U);
}

TEST_F(programs, give_their_context_back_from_any_thread) {
  const handle context(
      create("context", clCreateContext, nullptr, 1, &bench().device, nullptr, nullptr));
  const auto use = [&] {
    const auto program = from_source(text_of("width.cl"), context);
    ASSERT_EQ(try_build(program), CL_SUCCESS);
    for (int turn = 0; turn < 200; ++turn) ASSERT_EQ(width_of(program), default_width());
  };
  // Oclgrind's compiler is not made for threads.
  std::thread other(use);
  if (!on_oclgrind()) use();
  other.join();
  EXPECT_EQ(query<cl_uint>("count", clGetContextInfo, context.get(), CL_CONTEXT_REFERENCE_COUNT),
            1U);
}

TEST_F(programs, call_back_once_with_their_own_handle) {
  const auto program = from_source(text_of("width.cl"));
  std::vector<cl_program> seen;
  const auto note = [](cl_program done, void* list) {
    static_cast<std::vector<cl_program>*>(list)->push_back(done);
    EXPECT_EQ(width_of(done), default_width());
  };
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, nullptr, note, &seen), CL_SUCCESS);
  EXPECT_EQ(seen, std::vector{program.get()});
}

TEST_F(programs, compile_and_link) {
  const auto program = linked({compiled("caller.cl"), compiled("callee.cl")});
  EXPECT_EQ(value_of(program), default_width());
  EXPECT_EQ(width_of(program), default_width());
}

TEST_F(programs, link_with_a_library_from_a_binary) {
  if (!on_a_cpu()) GTEST_SKIP() << "elsewhere libraries are the driver's own";
  const auto callee = compiled("callee.cl");
  const cl_program objects[] = {callee};
  const handle library(create("clLinkProgram", clLinkProgram, bench().context, 0, nullptr,
                              "-create-library", 1, objects, nullptr, nullptr));
  const auto loaded = from_binary(binary_of(library));
  EXPECT_EQ(query<cl_program_binary_type>("type", clGetProgramBuildInfo, loaded, bench().device,
                                          CL_PROGRAM_BINARY_TYPE),
            cl_program_binary_type{CL_PROGRAM_BINARY_TYPE_LIBRARY});
  EXPECT_EQ(value_of(linked({compiled("caller.cl"), loaded})), default_width());
  EXPECT_HAS(build_text(linked({compiled("caller.cl")}, CL_LINK_PROGRAM_FAILURE)),
             "is not defined");
}

TEST_F(programs, come_back_from_binaries_of_the_same_settings_only) {
  const size_t width = default_width() == 1 ? 1 : 16;
  binary bytes = binary_of(built(text_of("width.cl"), "-DFIRST=" + std::to_string(width)));
  const auto program = from_binary(bytes);
  ASSERT_EQ(try_build(program), CL_SUCCESS);
  EXPECT_EQ(value_of(program), width);
  EXPECT_EQ(width_of(program), width);

  const std::string& driver = bench().described.driver;
  const std::string signature = driver.substr(driver.find("lanepack"));
  ASSERT_TRUE(std::equal(signature.begin(), signature.end(), bytes.begin()));
  ++bytes[signature.size() - 1];
  EXPECT_THROW(from_binary(bytes), opencl_error);
}

TEST_F(programs, get_the_width_that_they_require) {
  if (on_oclgrind()) GTEST_SKIP() << false_declarations;
  if (default_width() == 1) {
    EXPECT_HAS(refusal_of(text_of("width.cl"), "-DFIRST=8"), "other than 1");
    return;
  }
  for (const size_t width : {8, 16, 32}) {
    const auto program = built(text_of("width.cl"), "-DFIRST=" + std::to_string(width));
    EXPECT_EQ(value_of(program), width);
    EXPECT_EQ(width_of(program), width);
    if (with_intel()) {
      EXPECT_EQ(subgroup_query(kernel_of(program), CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL), width);
    }
  }
  const auto mixed = built(text_of("width.cl"), "-DSECOND=16");
  EXPECT_EQ(width_of(mixed), on_a_cpu() ? default_width() : 16U);
  EXPECT_HAS(
      query_text("attributes", clGetKernelInfo, kernel_of(mixed, "second"), CL_KERNEL_ATTRIBUTES),
      "intel_reqd_sub_group_size(16)");
  if (with_intel()) {
    EXPECT_EQ(subgroup_query(kernel_of(mixed), CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL), 0U);
  }
  if (on_a_cpu()) {
    const auto both = built(text_of("width.cl"), "-DFIRST=64 -DSECOND=16");
    EXPECT_EQ(value_of(both), 64U);
    EXPECT_EQ(value_of(kernel_of(both, "second")), 16U);
    return;
  }
  EXPECT_HAS(refusal_of(text_of("width.cl"), "-DFIRST=8 -DSECOND=16"), "several");
  EXPECT_HAS(refusal_of(text_of("width.cl"), "-DFIRST=64"), "of 8, 16 or 32");
  const std::string other = default_width() == 16 ? "-DFIRST=8" : "-DFIRST=16";
  EXPECT_HAS(build_text(linked({compiled("caller.cl", other), compiled("callee.cl")},
                               CL_LINK_PROGRAM_FAILURE)),
             "different subgroup sizes");
}

TEST_F(programs, serve_several_devices_or_say_why_not) {
  std::vector<cl_device_id> all = devices();
  const auto platform_of = [](cl_device_id device) {
    return query<cl_platform_id>("platform", clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  };
  if (all.size() != 2 || platform_of(all[0]) != platform_of(all[1]))
    GTEST_SKIP() << "needs one platform of two devices";
  const handle context(
      create("context", clCreateContext, nullptr, 2, all.data(), nullptr, nullptr));
  const auto program = from_source(text_of("width.cl"), context);
  if (describe(loader_api(), all[0]).driver != describe(loader_api(), all[1]).driver) {
    EXPECT_EQ(try_build(program), CL_BUILD_PROGRAM_FAILURE);
    EXPECT_HAS(build_text(program), "only some of these devices");
    EXPECT_EQ(try_build(from_source(text_of("plain.cl"), context), "-DVALUE=1"), CL_SUCCESS);
    return;
  }
  ASSERT_EQ(try_build(program), CL_SUCCESS);
  for (cl_device_id device : all) {
    const handle queue(create("queue", clCreateCommandQueue, context, device, 0));
    const buffer out = upload<cl_uint>({0}, context);
    launch(kernel_of(program), {1, 1}, 1, {out}, queue);
    EXPECT_EQ(download<cl_uint>(out, queue)[0], default_width());
  }
}

TEST_F(queries, of_the_device_agree) {
  const description& device = bench().described;
  EXPECT_EQ(device.max_subgroups, device.max_work_group / default_width());
  std::set<size_t> widths{8, 16, 32};
  if (on_a_cpu()) widths.insert(64);
  EXPECT_EQ(device.pinnable_widths, with_intel() ? widths : std::set<size_t>{});
  EXPECT_EQ(query<cl_bool>("progress", clGetDeviceInfo, bench().device,
                           CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),
            default_width() > 1);
  char small[4];
  EXPECT_EQ(clGetDeviceInfo(bench().device, CL_DEVICE_EXTENSIONS, sizeof(small), small, nullptr),
            CL_INVALID_VALUE);
  if (device.version.rfind("OpenCL 3", 0) != 0) return;
  const auto names = [](cl_device_info key) {
    std::set<std::string> found;
    for (const auto& entry :
         query_list<cl_name_version>("names", clGetDeviceInfo, bench().device, key))
      found.insert(entry.name);
    return found;
  };
  const std::set<std::string> versioned = names(CL_DEVICE_EXTENSIONS_WITH_VERSION);
  for (const std::string& name : device.extensions)
    EXPECT_TRUE(name.find("subgroup") == std::string::npos || versioned.count(name) == 1) << name;
  EXPECT_EQ(names(CL_DEVICE_OPENCL_C_FEATURES).count("__opencl_c_subgroups"), 1U);
}

TEST_F(queries, of_a_kernel_agree) {
  const size_t width = default_width();
  const auto kernel = kernel_of(built(text_of("width.cl")));
  const auto of_group = [&](cl_kernel_work_group_info key) {
    return query<size_t>("group", clGetKernelWorkGroupInfo, kernel, bench().device, key);
  };
  const size_t most = of_group(CL_KERNEL_WORK_GROUP_SIZE) / width;
  EXPECT_EQ(value_of(kernel), width);
  EXPECT_EQ(of_group(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), width);
  EXPECT_EQ(subgroup_query(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, {5, 7, 2}),
            (70 + width - 1) / width);
  EXPECT_EQ(subgroup_query(kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS), most);
  EXPECT_EQ(subgroup_query(kernel, CL_KERNEL_COMPILE_NUM_SUB_GROUPS), 0U);
  EXPECT_EQ(subgroup_query(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {3}), 3 * width);
  EXPECT_EQ(subgroup_query(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {most + 1}), 0U);
  EXPECT_THROW(subgroup_query(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, {}), opencl_error);
  EXPECT_THROW(subgroup_query(kernel, CL_KERNEL_NUM_ARGS), opencl_error);
  EXPECT_THROW(subgroup_query(nullptr, CL_KERNEL_MAX_NUM_SUB_GROUPS), opencl_error);

  auto* platform =
      query<cl_platform_id>("platform", clGetDeviceInfo, bench().device, CL_DEVICE_PLATFORM);
  const auto twin = reinterpret_cast<decltype(&clGetKernelSubGroupInfo)>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR"));
  ASSERT_NE(twin, nullptr);
  EXPECT_EQ(query<size_t>("twin", twin, kernel, nullptr, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                          sizeof(most), &most),
            width);
}

}  // namespace
}  // namespace lanepack::detail
