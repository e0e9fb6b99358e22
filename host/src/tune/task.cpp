#include "tune/task.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "call/engine_state.hpp"
#include "numbers/rounding.hpp"

namespace lanepack::detail {
namespace {

type item_of(const task& timed) {
  const size_t bytes = timed.item_bytes;
  if (bytes == 0 || 16 % bytes != 0)
    throw error("an item has 1, 2, 4, 8 or 16 bytes, not " + std::to_string(bytes));
  return type(bytes == 1   ? "uchar"
              : bytes == 2 ? "ushort"
              : bytes == 4 ? "uint"
              : bytes == 8 ? "ulong"
                           : "uint4");
}

recipe recipe_for(const task& timed) {
  const span none(nullptr, item_of(timed));
  return find_algorithm(timed.algorithm).sample_recipe({none, none, none, none});
}

std::vector<unsigned char> random_bytes(std::uint64_t size, unsigned seed) {
  std::vector<unsigned char> bytes(round_up(size, 8));
  std::mt19937_64 random(seed);
  for (size_t at = 0; at < bytes.size(); at += 8) {
    const std::uint64_t bits = random();
    std::memcpy(&bytes[at], &bits, sizeof bits);
  }
  return bytes;
}

}  // namespace

workload task::work(std::uint64_t items) const {
  workload found = recipe_for(*this).work();
  found.size = items;
  return found;
}

program_text task::text(const description& device, const plan& shape) const {
  return recipe_for(*this).text(device, shape);
}

plan task::settled(engine_state& engine, std::uint64_t items) const {
  return engine.settle(recipe_for(*this), items);
}

sample::sample(const engine& owner, task timed, std::uint64_t items)
    : owner_(owner),
      task_(std::move(timed)),
      record_(find_algorithm(task_.algorithm)),
      items_(random_bytes(items * task_.item_bytes, 1)),
      other_items_(random_bytes(record_.paired ? items_.size() : 0, 2)),
      input_(owner.upload(items_)),
      output_(owner.allocate(std::max(items_.size(), sample_output_bytes))),
      other_input_(owner.upload(other_items_)),
      other_output_(owner.allocate(other_items_.size())),
      count_(owner.allocate(sizeof(cl_ulong))) {}

void sample::run(const engine& on, std::uint64_t items) const {
  const type item = item_of(task_);
  const auto items_of = [&](cl_mem memory) {
    return span(memory, item, 0, memory != nullptr ? items : 0);
  };
  // Results stay on the device, since reading one back would hide a short kernel's time.
  record_
      .run_sample(
          record_.counts ? call(on).result_to(span_of<cl_ulong>(count_)) : call(on),
          {items_of(input_), items_of(output_), items_of(other_input_), items_of(other_output_)})
      .wait();
}

void sample::copy(std::uint64_t items) const {
  detail::check(clEnqueueCopyBuffer(owner_.queue(), input_, output_, 0, 0, items * task_.item_bytes,
                                    0, nullptr, nullptr),
                "clEnqueueCopyBuffer");
  detail::check(clFinish(owner_.queue()), "clFinish");
}

const sample::bytes& sample::expected(std::uint64_t items) {
  if (expected_.count(items) == 0)
    expected_[items] =
        record_.expect_sample({task_.item_bytes, items, items_.data(), other_items_.data()});
  return expected_[items];
}

void sample::check(const engine& on, std::uint64_t items) {
  const bytes& right = expected(items);
  cl_ulong count = CL_ULONG_MAX;
  // Over the last candidate's answer.
  copy(items);
  owner_.write(span_of<cl_ulong>(count_), &count);
  run(on, items);
  owner_.read(span_of<cl_ulong>(count_), &count);
  found_.resize(right.size());
  owner_.read(span_of<cl_uchar>(output_).first(found_.size()), found_.data());
  if (found_ != right || (record_.counts && count != right.size() / task_.item_bytes))
    throw error("wrong output for " + std::to_string(items) + " items");
}

}  // namespace lanepack::detail
