#include "tune/task.hpp"

#include <array>
#include <cstring>
#include <random>

#include "algorithms/fold.hpp"
#include "algorithms/select_pass.hpp"
#include "lanepack/reduce.hpp"
#include "lanepack/scan.hpp"

namespace lanepack::detail {
namespace {

/// Calls `visit` with an item as the host holds it, an array of components, and with its type.
template <class Visit>
auto with_item(const task& timed, Visit visit) {
  switch (timed.item_bytes) {
    case 1:
      return visit(std::array<cl_uchar, 1>{}, type_of<cl_uchar>());
    case 2:
      return visit(std::array<cl_ushort, 1>{}, type_of<cl_ushort>());
    case 4:
      return visit(std::array<cl_uint, 1>{}, type_of<cl_uint>());
    case 8:
      return visit(std::array<cl_ulong, 1>{}, type_of<cl_ulong>());
    default:
      return visit(std::array<cl_uint, 4>{}, type_of<cl_uint4>());
  }
}

type item_of(const task& timed) {
  return with_item(timed, [](auto, const type& item) { return item; });
}

filter odd_items(const task& timed) { return timed.item_bytes == 16 ? "x.x & 1" : "x & 1"; }

/// Calls `visit` with the `select_pass` or `fold` that the task's call comes to.
template <class Visit>
auto with_job(const task& timed, Visit visit) {
  const span items(nullptr, item_of(timed));
  if (timed.algorithm == "select") {
    const filter keep = odd_items(timed);
    select_pass pass = select_pass::by_filter(keep, &items);
    pass.copy(items, items);
    return visit(pass);
  }
  const cl_uint4 zero{};
  const operation sum = operation::plus();
  fold job{items, value(items.item_type(), &zero), false, &sum};
  if (timed.algorithm == "scan") job.output = items;
  return visit(job);
}

std::vector<unsigned char> reference(const task& timed, const unsigned char* input, size_t items) {
  const bool selects = timed.algorithm == "select";
  const bool scans = timed.algorithm == "scan";
  std::vector<unsigned char> output((selects || scans ? items : 1) * timed.item_bytes);
  output.resize(with_item(timed, [&](auto total, const type&) {
    size_t end = 0;
    for (size_t k = 0; k < items; ++k) {
      auto item = total;
      std::memcpy(&item, input + k * sizeof item, sizeof item);
      for (size_t c = 0; c < item.size(); ++c) total[c] += item[c];
      std::memcpy(&output[end], selects ? &item : &total, sizeof item);
      end += sizeof item * (selects ? item[0] & 1 : scans || k == items - 1);
    }
    return end;
  }));
  return output;
}

}  // namespace

workload task::work(std::uint64_t items) const {
  workload found = with_job(*this, [](const auto& job) { return workload_of(job); });
  found.size = items;
  return found;
}

program_text task::text(const description& device, const plan& shape) const {
  return with_job(*this, [&](const auto& job) { return text_of(job, device, shape); });
}

plan task::settled(engine_state& engine, std::uint64_t items) const {
  return with_job(*this, [&](const auto& job) { return settled_plan(job, engine, items); });
}

sample::sample(const engine& owner, task timed, std::uint64_t items)
    : owner_(owner), task_(std::move(timed)), items_((items * task_.item_bytes + 7) / 8 * 8) {
  std::mt19937_64 random(1);
  for (size_t at = 0; at < items_.size(); at += 8) {
    const std::uint64_t bits = random();
    std::memcpy(&items_[at], &bits, sizeof bits);
  }
  input_ = owner.upload(items_);
  output_ = owner.allocate(items_.size());
  count_ = owner.allocate(sizeof(cl_ulong));
}

void sample::run(const engine& on, std::uint64_t items) const {
  const type item = item_of(task_);
  const span from(input_, item, 0, items);
  const span to(output_, item, 0, items);
  // Results stay on the device, since reading one back would hide a short kernel's time.
  if (task_.algorithm == "select") {
    copy_if(call(on).result_to(span_of<cl_ulong>(count_)), from, to, odd_items(task_)).wait();
  } else if (task_.algorithm == "scan") {
    inclusive_scan(on, from, to).wait();
  } else {
    reduce(call(on).result_to(to.first(1)), from, item).wait();
  }
}

void sample::copy(std::uint64_t items) const {
  detail::check(clEnqueueCopyBuffer(owner_.queue(), input_, output_, 0, 0, items * task_.item_bytes,
                                    0, nullptr, nullptr),
                "clEnqueueCopyBuffer");
  detail::check(clFinish(owner_.queue()), "clFinish");
}

const sample::bytes& sample::expected(std::uint64_t items) {
  if (expected_.count(items) == 0) expected_[items] = reference(task_, items_.data(), items);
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
  if (found_ != right || (task_.algorithm == "select" && count != right.size() / task_.item_bytes))
    throw error("wrong output for " + std::to_string(items) + " items");
}

}  // namespace lanepack::detail
