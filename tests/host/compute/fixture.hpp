// One queue for all the tests of lanepack::compute, and copies to and from it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <lanepack/compute.hpp>
#include <random>
#include <vector>

#include "buffer_count.hpp"
#include "support/scope.hpp"

namespace compute = lanepack::compute;

inline compute::context new_context() {
  return compute::context(compute::device(lanepack::find_device()));
}

class Compute : public testing::Test {
 protected:
  /// Small numbers, with many repeats.
  static std::vector<int> sample() {
    std::vector<int> items(lanepack::test::test_scope() == lanepack::test::scope::tiny ? 150
                                                                                       : 70001);
    std::mt19937 random(1);
    for (int& item : items) item = static_cast<int>(random() % 9) - 4;
    return items;
  }

  template <class T, class Predicate>
  static std::vector<T> filtered(const std::vector<T>& items, Predicate keep) {
    std::vector<T> kept;
    std::copy_if(items.begin(), items.end(), std::back_inserter(kept), keep);
    return kept;
  }

  template <class T>
  compute::vector<T> upload(const std::vector<T>& items) {
    compute::vector<T> copy(items.size(), queue.get_context());
    queue.enqueue_write_buffer(copy.get_buffer(), 0, items.size() * sizeof(T), items.data());
    return copy;
  }

  template <class T>
  std::vector<T> download(compute::buffer_iterator<T> first, compute::buffer_iterator<T> last) {
    std::vector<T> items(last - first);
    if (items.empty()) return items;
    queue.enqueue_read_buffer(first.get_buffer(), first.get_index() * sizeof(T),
                              items.size() * sizeof(T), items.data());
    return items;
  }

  template <class Iterator, class Predicate>
  auto copied_if(Iterator first, Iterator last, const Predicate& keep) {
    compute::vector<typename Iterator::value_type> out(last - first, queue.get_context());
    return download(out.begin(), compute::copy_if(first, last, out.begin(), keep, queue));
  }

  /// The buffers that `call` makes once the engine's scratch has grown to serve it.
  template <class Call>
  static std::uint64_t allocations_of(const Call& call) {
    call();
    const std::uint64_t before = buffers_made();
    call();
    return buffers_made() - before;
  }

  static compute::command_queue& shared_queue() {
    // Intel's CPU runtime refuses a context that only a queue still holds.
    static auto* const context = new compute::context(new_context());
    static auto* const instance = new compute::command_queue(*context, context->get_device());
    return *instance;
  }

  compute::command_queue& queue = shared_queue();
};
