// Every algorithm reports a read outside a table, in each role, and none that it only made in
// passing. In place, it then leaves the input as it was.
#include "support/trials.hpp"

namespace lanepack::test {
namespace {

constexpr int least = 100;  // So that a padding of zeros is outside every table.
constexpr int kinds = 8;
constexpr int stray = 1 << 30;

/// The tables of one call. Each gives back what it is asked for, and one may lack its last entry.
class tables {
 public:
  tables(const engine& owner, std::string lacking)
      : memory_(owner.upload(std::vector{100, 101, 102, 103, 104, 105, 106, 107})),
        lacking_(std::move(lacking)) {}

  /// `pattern`, in which @ stands for the entry of the table `name` for `key`.
  expression in(const std::string& name, std::string pattern, const std::string& key = "x") const {
    pattern.replace(pattern.find('@'), 1, name + "[(" + key + ") - 100]");
    return expression(pattern).with(name, span_of<int>(memory_).first(kinds - (name == lacking_)));
  }
  span read(const span& items) const {
    return items.transformed(type_of<int>(), in("source", "@"));
  }
  operation maximum() const { return operation(in("op", "@", "max(a, b)")).of(in("lift", "@")); }
  expression equal() const { return in("equal", "@ < 103", "max(a, b)"); }
  ordering by_key() const { return ordering::ascending().by(type_of<int>(), in("key", "@")); }

 private:
  buffer memory_;
  std::string lacking_;
};

struct operands {
  const call& on;
  const tables& t;
  span items, output;  // The same, in place.
  span spare, offsets, zeros;
};

enum class layout { apart, may_overwrite, with_gaps, with_gaps_may_overwrite };

/// One item needs the last entry. With gaps, those in no segment are far outside every table.
void check_roles(const std::vector<std::string>& roles, layout how,
                 const std::function<pending(const operands&)>& run) {
  check_sampled([&](trial& t) {
    const size_t size = t.size();
    const bool has_gaps = how == layout::with_gaps || how == layout::with_gaps_may_overwrite;
    const size_t begin = has_gaps ? t.draw() % (size / 2 + 1) : 0;
    const size_t end = has_gaps ? size - t.draw() % (size / 2 + 1) : size;
    std::vector<int> items = t.make([&](size_t k) {
      return k < begin || k >= end ? stray : least + static_cast<int>(t.draw() % (kinds - 1));
    });
    std::vector<cl_ulong> edges{begin};
    while (edges.back() + 4 <= end)
      edges.push_back(std::min(end - 2, edges.back() + 2 + t.draw() % (1 + size / 3)));
    edges.push_back(end);
    // It has neighbours, so that operators and comparisons see it.
    const bool can_fail = end - begin >= 2;
    if (can_fail) items[begin + t.draw() % (end - begin)] = least + kinds - 1;

    const device_array<cl_ulong> offsets(t.owner(), edges);
    const auto zeros = t.input(std::vector<int>(size));
    for (const std::string& lacking : {std::string(), roles[t.draw() % roles.size()]}) {
      const tables made(t.owner(), lacking);
      const auto input = t.input(items);
      const auto output = t.output<int>(), spare = t.output<int>();
      const bool in_place =
          (how == layout::may_overwrite || how == layout::with_gaps_may_overwrite) && t.in_place();
      const pending done =
          run({t.on(), made, input, in_place ? input : output, spare, offsets, zeros});
      if (lacking.empty() || !can_fail) {
        t.ran(done);
        continue;
      }
      try {
        done.wait();
        ADD_FAILURE() << "nothing was said of " << lacking;
      } catch (const invalid_data& failure) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "table '" + lacking + "', which has 7 entries",
                            failure.what());
      }
      EXPECT_TRUE(input.holds(items)) << lacking;
    }
  });
}

TEST(table_checks, transform_if) {
  check_roles({"source", "keep", "make"}, layout::may_overwrite, [](const operands& a) {
    // The transform would fail for a dropped item.
    return transform_if(a.on, a.t.read(a.items), a.output, a.t.in("make", "@", "x < 104 ? -x : x"),
                        a.t.in("keep", "@ >= 104"));
  });
}

TEST(table_checks, unique) {
  check_roles({"equal"}, layout::may_overwrite,
              [](const operands& a) { return unique(a.on, a.items, a.output, a.t.equal()); });
}

TEST(table_checks, scan_into) {
  check_roles({"lift", "op", "result", "place"}, layout::apart, [](const operands& a) {
    const scan_output fed{a.output, a.t.in("result", "@", "total"), a.t.in("place", "@ * 0 + i")};
    return scan_into(a.on, a.items, fed, least, a.t.maximum());
  });
}

TEST(table_checks, scan) {
  check_roles({"lift", "op"}, layout::may_overwrite, [](const operands& a) {
    return inclusive_scan(a.on, a.items, a.output, a.t.maximum());
  });
}

TEST(table_checks, reduce) {
  check_roles({"source", "lift", "op"}, layout::apart, [](const operands& a) {
    return reduce(a.on, a.t.read(a.items), type_of<int>(), a.t.maximum());
  });
}

TEST(table_checks, reduce_by_key) {
  check_roles({"equal", "lift"}, layout::may_overwrite, [](const operands& a) {
    return reduce_by_key(a.on, {a.items, a.spare}, {a.items, a.output}, a.t.maximum(), a.t.equal());
  });
}

TEST(table_checks, scan_by_key) {
  check_roles({"lift", "op"}, layout::may_overwrite, [](const operands& a) {
    return inclusive_scan_by_key(a.on, a.zeros, {a.items, a.output}, a.t.maximum());
  });
}

TEST(table_checks, segmented_reduce) {
  check_roles({"source", "lift", "op"}, layout::with_gaps, [](const operands& a) {
    const buffer totals = a.on.detail_settings().owner.allocate(a.offsets.size_bytes());
    return segmented_reduce(a.on, a.t.read(a.items), segments::by_offsets(a.offsets),
                            span_of<int>(totals), a.t.maximum());
  });
}

TEST(table_checks, segmented_scan) {
  check_roles({"source", "lift", "op"}, layout::with_gaps_may_overwrite, [](const operands& a) {
    return segmented_inclusive_scan(a.on, a.t.read(a.items), segments::by_offsets(a.offsets),
                                    a.output, a.t.maximum());
  });
}

TEST(table_checks, segmented_copy_if) {
  check_roles({"source", "keep"}, layout::with_gaps_may_overwrite, [](const operands& a) {
    const buffer rebased = a.on.detail_settings().owner.allocate(a.offsets.size_bytes());
    return segmented_copy_if(a.on, {a.t.read(a.items), a.output},
                             {a.offsets, span_of<cl_ulong>(rebased)}, a.t.in("keep", "@ & 1"));
  });
}

TEST(table_checks, sort_by_a_key) {
  check_roles({"key"}, layout::may_overwrite,
              [](const operands& a) { return sort(a.on, a.items, a.output, a.t.by_key()); });
}

TEST(table_checks, segmented_sort_by_a_comparison) {
  check_roles({"order"}, layout::with_gaps_may_overwrite, [](const operands& a) {
    return segmented_sort(a.on, a.items, segments::by_offsets(a.offsets), a.output,
                          ordering::comparing(a.t.in("order", "@ > a", "max(a, b)")));
  });
}

TEST(table_checks, top_k) {
  check_roles({"source", "key"}, layout::apart, [](const operands& a) {
    return top_k(a.on, a.t.read(a.items), 3, a.output, a.spare, {a.t.by_key(), false});
  });
}

TEST(table_checks, take) {
  check_roles({"source"}, layout::apart, [](const operands& a) {
    return take(a.on, a.zeros, a.t.read(a.items), a.output, {index_mode::clip});
  });
}

TEST(table_checks, repeat) {
  check_roles({"source"}, layout::with_gaps, [](const operands& a) {
    // The strays have no copies.
    return repeat(a.on, a.t.read(a.items), a.items.transformed(type_of<int>(), "x < 200"),
                  a.output);
  });
}

TEST(table_checks, histogram) {
  check_roles({"source"}, layout::apart, [](const operands& a) {
    const buffer counts = a.on.detail_settings().owner.allocate(4 * sizeof(int));
    return histogram(a.on, a.t.read(a.items), 0, 200, span_of<int>(counts));
  });
}

TEST(table_checks, weights) {
  check_roles({"source"}, layout::apart, [](const operands& a) {
    const buffer sums = a.on.detail_settings().owner.allocate(sizeof(int));
    return bincount(a.on, a.zeros, span_of<int>(sums), a.t.read(a.items));
  });
}

}  // namespace
}  // namespace lanepack::test
