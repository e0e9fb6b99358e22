#include "files/c_order.hpp"

#include <algorithm>
#include <cstring>

#include "common/progress.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t block_items = 1 << 20;

/// One axis of a block. The strides are those of the whole array, in items.
struct axis {
  std::uint64_t first, size, fortran_stride, c_stride;
};
using block = std::vector<axis>;
using stride = std::uint64_t axis::*;

extents shape_of(const block& axes) {
  extents shape;
  for (const axis& each : axes) shape.push_back(each.size);
  return shape;
}

/// Calls `visit(first, count, step)` for each evenly spaced run of a block, in the order that
/// takes `axes` from slowest to fastest. Axes that continue one another make one run.
template <class Visit>
void for_each_run(const block& axes, stride by, const Visit& visit, size_t depth = 0,
                  std::uint64_t first = 0) {
  const std::uint64_t step = axes.back().*by;
  std::uint64_t count = 1;
  std::uint64_t start = first;
  size_t outer = axes.size();
  for (; outer > depth && axes[outer - 1].*by == count * step; --outer) {
    start += axes[outer - 1].first * axes[outer - 1].*by;
    count *= axes[outer - 1].size;
  }
  if (outer == depth) return visit(start, count, step);
  for (std::uint64_t i = 0; i < axes[depth].size; ++i) {
    for_each_run(axes, by, visit, depth + 1, first + (axes[depth].first + i) * axes[depth].*by);
  }
}

block whole(const extents& shape) {
  block axes;
  std::uint64_t before = 1;
  for (const std::uint64_t size : shape) {
    if (size != 1) axes.push_back({0, size, before, product(shape) / (before * size)});
    before *= size;
  }
  return axes;
}

class reordering {
 public:
  reordering(const array_file& array, const file& target)
      : array_(array), target_(target), bar_("reordering", array.layout.size()) {}

  /// Halves the block until it fits in memory, keeping its runs long in both files.
  void copy(block axes) {
    if (product(shape_of(axes)) <= block_items) return copy_through_memory(axes);
    const auto reach = [](const axis& a) {
      return a.size == 1 ? 0 : a.size * std::min(a.fortran_stride, a.c_stride);
    };
    axis& cut = *std::max_element(axes.begin(), axes.end(), [&](const axis& a, const axis& b) {
      return reach(a) < reach(b);
    });
    const std::uint64_t rest = cut.size / 2;
    cut.size -= rest;
    copy(axes);
    cut.first += cut.size;
    cut.size = rest;
    copy(axes);
  }

 private:
  void copy_through_memory(const block& axes) {
    const dtype& item = array_.layout.item;
    const extents shape = shape_of(axes);
    stored_.resize(product(shape) * item.size);
    ordered_.resize(stored_.size());

    char* next = stored_.data();
    for_each_run(
        {axes.rbegin(), axes.rend()}, &axis::fortran_stride, [&](auto first, auto n, auto) {
          array_.source.read(array_.layout.offset + first * item.size, next, n * item.size);
          next += n * item.size;
        });
    item.with_constant_size([&](auto bytes) {
      char* to = ordered_.data();
      for_each_run(whole(shape), &axis::fortran_stride, [&](auto first, auto n, auto step) {
        const char* from = stored_.data() + first * bytes;
        for (size_t i = 0; i < n; ++i) std::memcpy(to + i * bytes, from + i * step * bytes, bytes);
        to += n * bytes;
      });
    });
    next = ordered_.data();
    for_each_run(axes, &axis::c_stride, [&](auto first, auto n, auto) {
      target_.write(first * item.size, next, n * item.size);
      next += n * item.size;
    });
    bar_.advance(product(shape));
  }

  const array_file& array_;
  const file& target_;
  progress bar_;
  std::vector<char> stored_, ordered_;
};

}  // namespace

bool needs_reordering(const array_layout& layout) {
  return layout.fortran_order && layout.size() != 0 && whole(layout.shape).size() > 1;
}

void reorder(array_file& array, file scratch) {
  reordering(array, scratch).copy(whole(array.layout.shape));
  array.source = std::move(scratch);
  array.layout.offset = 0;
  array.layout.fortran_order = false;
}

}  // namespace lanepack::cli
