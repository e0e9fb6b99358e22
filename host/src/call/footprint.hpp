// The memory that a call touches, and the rule for overlaps in it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "call/engine_state.hpp"
#include "lanepack/engine.hpp"
#include "lanepack/expression.hpp"
#include "memory/region.hpp"

namespace lanepack::detail {

/// How a pass's outputs lie over one of its inputs.
enum class overlap {
  none,
  exact,     // Each item over its own place.
  trailing,  // From an earlier start, or with smaller items.
};

/// Checks each span as it is added. A call is one or more passes, one after another.
class footprint {
 public:
  /// Of no call: every span counts as aligned.
  footprint() = default;
  /// Adds the call's own length and result, which has the type `result`, if any.
  footprint(const call_settings& settings, const type* result);

  /// Read in step with the writes, so an output may trail it through the same memory.
  void add_input(const span& items, const char* what, size_t pass = 0);
  region add_output(const span& items, const char* what, size_t pass = 0);
  /// For an output that the call also reads.
  void require_readable(const span& items, const char* what) const {
    locate(items, engine_->context, access::read, what);
  }
  /// Read in any order.
  void add_fixed(const span& items, const char* what);
  /// The same, if only some of the items are read.
  void add_sampled(const span& items, const char* what);
  /// If `source` runs for each of the call's items, `count` is how many there are.
  void add_tables(const expression& source, std::uint64_t count = 0);
  /// Says that offsets on the device choose among the items added from now on.
  void expect_gaps() { has_gaps_ = true; }
  /// Says that the outputs lie over the user's input, of which the call reads a copy.
  void expect_overwriting() { overwrites_input_ = true; }

  /// Throws on any overlap other than an output that trails an input of its own pass.
  void check() const;
  /// Builds or finds the program of `made` that suits this memory, all of which has been added.
  ready_program prepare(recipe made);
  overlap overlap_of(const span& input, size_t pass = 0) const;
  /// Whether the call writes over an input of the user's.
  bool is_in_place() const { return !overwriting().empty(); }
  /// The outputs that would lose an input, if an expression were to fail.
  std::vector<span> at_risk() const;
  /// Whether the device must be told of a buffer of over 4 GiB.
  bool has_huge_buffers() const { return has_huge_buffers_; }
  /// Whether the call writes to where its length is, which must then be copied first.
  bool overwrites_length() const;
  /// What a span that has been added starts at a multiple of, in memory.
  std::uint64_t alignment(const std::optional<span>& items) const;
  /// Where the user wants the call's result, if anywhere.
  const std::optional<span>& result() const { return result_; }

 private:
  static constexpr size_t every_pass = ~size_t{0};
  struct entry {
    span stored;
    region where;
    const char* what;
    size_t pass;
  };

  region admit(const span& items, access use, const char* what);
  void add_read(const span& items, const char* what, size_t pass, std::uint64_t count);
  void add_tables(const expression& source, std::uint64_t first, std::uint64_t count);
  const entry* find(const span& items) const;
  std::vector<span> overwriting() const;

  engine_state* engine_ = nullptr;
  bool has_huge_buffers_ = false;
  std::uint64_t first_index_ = 0;
  bool has_gaps_ = false;  // Whether only the device knows which items count.
  bool overwrites_input_ = false;
  /// Those that may fail, for all that the programs prepared so far say.
  std::vector<expression> doubted_;
  std::vector<entry> reads_;
  std::vector<entry> writes_;
  region length_;
  std::optional<span> result_;
};

}  // namespace lanepack::detail
