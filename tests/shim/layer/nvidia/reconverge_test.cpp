// Where the layer adds to PTX. What that does on a GPU is in control_flow.cl.
#include "layer/nvidia/reconverge.hpp"

#include <regex>
#include <sstream>

#include "shim/layer/fixture.hpp"

namespace lanepack::detail {
namespace {

/// Expects each instruction to follow the pieces that its comment names after `word`, and returns
/// how many name any. Only the pieces that act on a branch, a join or a call are looked at.
int expect_added(unsigned width, const std::string& word) {
  const std::regex piece("// (NOTE|WAIT|SPLIT|MATCH|COUNT) .*");
  const std::regex named(word + ":((?: [A-Z]+)+)");
  std::istringstream lines(layer::nvidia::with_reconvergence(text_of("yields.ptx"), width));
  std::string added;
  int places = 0;
  for (std::string line; std::getline(lines, line);) {
    std::smatch found;
    if (std::regex_match(line, found, piece)) added += " " + found.str(1);
    if (line.rfind("  ", 0) != 0 && line.find("// at") == std::string::npos) continue;
    if (line.find(';') == std::string::npos) continue;
    places += std::regex_search(line, found, named) ? 1 : 0;
    EXPECT_EQ(std::exchange(added, ""), found.empty() ? "" : found.str(1)) << line;
  }
  return places;
}

TEST(reconvergence, a_warp_waits_around_loops_that_yield_before_a_call) {
  EXPECT_EQ(expect_added(32, "32"), 14);
}

TEST(reconvergence, part_of_a_warp_tracks_its_lanes_where_another_may_be_waited_for) {
  EXPECT_EQ(expect_added(8, "8"), 15);
}

TEST(reconvergence, leaves_alone_what_it_cannot_read) {
  const std::string whole = text_of("yields.ptx");
  for (size_t size = 0; size < whole.find("ret;"); ++size)
    ASSERT_EQ(layer::nvidia::with_reconvergence(whole.substr(0, size), 32), whole.substr(0, size));
}

}  // namespace
}  // namespace lanepack::detail
