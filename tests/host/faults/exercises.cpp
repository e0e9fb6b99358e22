#include "host/faults/exercises.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace lanepack::test {
namespace {

using items = std::vector<cl_uint>;
using awaited = std::function<std::uint64_t()>;

struct operands {
  call on;
  span input;
  span output;
  span length;
  expression keep;
};

struct algorithm {
  const char* name;
  awaited (*start)(const operands&);
  /// Turns the input into what must be written, and returns the result.
  std::uint64_t (*reference)(items&, cl_uint bound);
  bool ordered = true;
};

awaited count_of(const selection& kept) {
  return [kept] { return kept.count(); };
}
awaited end_of(const pending& started) {
  return [started] { return started.wait(), 0; };
}

std::uint64_t keep_below(items& all, cl_uint bound) {
  all.erase(std::remove_if(all.begin(), all.end(), [&](cl_uint x) { return x >= bound; }),
            all.end());
  return all.size();
}
std::uint64_t running_sum(items& all, cl_uint) {
  std::partial_sum(all.begin(), all.end(), all.begin());
  return 0;
}
std::uint64_t writing_nothing(items& all, std::uint64_t result) {
  all.clear();
  return result;
}

constexpr algorithm algorithms[] = {
    {"copy_if",
     [](const operands& o) { return count_of(copy_if(o.on, o.input, o.output, o.keep)); },
     keep_below},
    {"copy_if_unordered",
     [](const operands& o) { return count_of(copy_if_unordered(o.on, o.input, o.output, o.keep)); },
     keep_below, false},
    {"count_if", [](const operands& o) { return count_of(count_if(o.on, o.input, o.keep)); },
     [](items& all, cl_uint bound) { return writing_nothing(all, keep_below(all, bound)); }},
    {"stable_partition",
     [](const operands& o) { return count_of(stable_partition(o.on, o.input, o.output, o.keep)); },
     [](items& all, cl_uint bound) -> std::uint64_t {
       return std::stable_partition(all.begin(), all.end(), [&](cl_uint x) { return x < bound; }) -
              all.begin();
     }},
    {"unique",
     [](const operands& o) { return count_of(unique(o.on, o.input, o.output, "(~a ^ b) & 1")); },
     [](items& all, cl_uint) -> std::uint64_t {
       const auto alike = [](cl_uint a, cl_uint b) { return a % 2 == b % 2; };
       all.erase(std::unique(all.begin(), all.end(), alike), all.end());
       return all.size();
     }},
    {"inclusive_scan",
     [](const operands& o) { return end_of(inclusive_scan(o.on, o.input, o.output)); },
     running_sum},
    {"reduce",
     [](const operands& o) -> awaited {
       return [sum = reduce(o.on, o.input, cl_ulong{0})] { return sum.as<cl_ulong>(); };
     },
     [](items& all, cl_uint) {
       return writing_nothing(all, std::accumulate(all.begin(), all.end(), std::uint64_t{0}));
     }},
    {"repeat",
     [](const operands& o) {
       return count_of(
           repeat(o.on, o.input, o.input.transformed(type_of<cl_uchar>(), o.keep), o.output));
     },
     keep_below},
    {"segmented_inclusive_scan",
     [](const operands& o) {
       const auto edge = expression("i * size").with("size", cl_ulong{o.input.size()});
       const segments one = segments::by_offsets(span::generated(type_of<cl_ulong>(), 2, edge));
       return end_of(segmented_inclusive_scan(o.on, o.input, one, o.output));
     },
     running_sum},
    {"sort", [](const operands& o) { return end_of(sort(o.on, o.input, o.output)); },
     [](items& all, cl_uint) -> std::uint64_t { return std::sort(all.begin(), all.end()), 0; }},
    {"copy_if, then a scan in place of what it kept",
     [](const operands& o) {
       const pending kept = copy_if(o.on.result_to(o.length), o.input, o.output, o.keep);
       const call next = o.on.after(kept.event()).length_from(o.length);
       return end_of(inclusive_scan(next, o.output, o.output));
     },
     [](items& all, cl_uint bound) {
       keep_below(all, bound);
       return running_sum(all, bound);
     }},
};

}  // namespace

random_items::random_items(const engine& owner, size_t size) : host(size) {
  std::generate(host.begin(), host.end(), std::mt19937(1));
  device = owner.upload(host);
}

size_t exercise::kinds() { return std::size(algorithms); }

exercise::exercise(const engine& owner, const random_items& items)
    : owner_(owner),
      items_(items),
      output_(owner.allocate(items.host.size() * sizeof(cl_uint))),
      length_(owner.allocate(sizeof(cl_ulong))) {}

void exercise::start(const call& on, size_t kind, size_t first, size_t size, cl_uint bound) {
  kind_ = kind;
  first_ = first;
  size_ = size;
  bound_ = bound;
  result_ =
      algorithms[kind].start({on, span_of<cl_uint>(items_.device).subspan(first, size),
                              span_of<cl_uint>(output_).first(size), span_of<cl_ulong>(length_),
                              expression("x < bound").with("bound", bound)});
}

testing::AssertionResult exercise::is_right() const {
  const algorithm& ran = algorithms[kind_];
  items expected(items_.host.data() + first_, items_.host.data() + first_ + size_);
  const std::uint64_t expected_result = ran.reference(expected, bound_);
  const std::uint64_t result = result_();
  items written = owner_.download<cl_uint>(span_of<cl_uint>(output_).first(expected.size()));
  if (!ran.ordered) {
    std::sort(expected.begin(), expected.end());
    std::sort(written.begin(), written.end());
  }
  if (result == expected_result && written == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << ran.name << " of " << size_ << " items from " << first_ << ", with the bound " << bound_
         << ", gave " << result << " for " << expected_result << ", and wrote "
         << std::mismatch(written.begin(), written.end(), expected.begin()).first - written.begin()
         << " of " << expected.size() << " items before a wrong one";
}

}  // namespace lanepack::test
