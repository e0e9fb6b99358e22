// That the probe passes where it should, and that passing it means something.
#include "device/probe.hpp"

#include <regex>

#include "shim/fixture.hpp"

namespace lanepack::detail {

const source_files& kernel_sources();

namespace {

probe_result probe_with(const cl_icd_dispatch& api, const target& candidate,
                        const description& device = test_device()) {
  return probe(api, test_engine().context(), test_engine().device(), device, candidate);
}

/// The probe, under a compiler that makes `wrong` of the text `right`.
probe_result probe_miscompiled(const std::string& right, const std::string& wrong,
                               const description& device = test_device()) {
  static std::string source;
  source = probe_source();
  source.replace(source.find(right), right.size(), wrong);
  cl_icd_dispatch api = loader_api();
  api.clCreateProgramWithSource = [](cl_context context, cl_uint, const char**, const size_t*,
                                     cl_int* status) {
    const char* text = source.c_str();
    return clCreateProgramWithSource(context, 1, &text, nullptr, status);
  };
  return probe_with(api, {"emulated", 8}, device);
}

TEST(probe, every_candidate_passes) {
  for (const target& candidate : test_targets()) {
    const probe_result probed = test_engine().detail_state().variants.probed(candidate);
    EXPECT_TRUE(probed.passed) << to_string(candidate) << ": " << probed.reason;
  }
}

TEST(probe, refuses_a_back_end_that_the_device_lacks) {
  const probe_result probed =
      probe_with(loader_api(), {test_device().wave_width == 0 ? "amdgcn" : "ptx", 32});
  EXPECT_FALSE(probed.passed);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "back end needs a compiler", probed.reason);
}

TEST(probe, calls_every_operation_that_the_algorithms_call) {
  const std::string whole = probe_source();
  const std::string kernel = whole.substr(whole.find("void probe("));
  const std::regex call(R"(\blp_\w+\()");
  size_t calls = 0;
  for (const auto& [file, text] : kernel_sources()) {
    for (std::cregex_iterator at(text.data(), text.data() + text.size(), call), end; at != end;
         ++at, ++calls)
      EXPECT_NE(kernel.find(at->str()), std::string::npos) << at->str() << " in " << file;
  }
  EXPECT_GT(calls, 50);
}

TEST(probe, finds_a_dropped_search_for_the_lowest_lane) {
  const char* start = "uint lp_detail_lowest_lane(lp_mask lanes) {";
  const probe_result probed = probe_miscompiled(start, start + std::string("return 0;"));
  EXPECT_FALSE(probed.passed);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "lp_ballot_find_lsb gave 0", probed.reason);
}

TEST(probe, asks_for_pointer_casts_unless_the_algorithms_are_refused_without_them) {
  const char* cast = "(size_t)array.words";
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "does not build",
                      probe_miscompiled(cast, "no_addresses").reason);
  description clvk = test_device();
  clvk.platform = "clvk";
  clvk.address_bits = 32;
  EXPECT_EQ(probe_miscompiled(cast, "no_addresses", clvk).reason, "");
}

}  // namespace
}  // namespace lanepack::detail
