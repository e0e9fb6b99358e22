#include "check/plan.hpp"

#include <algorithm>

#include "device/quirks.hpp"

namespace lanepack::detail::checking {
namespace {

template <class T>
const T& in_turn(const std::vector<T>& choices, size_t turn) {
  return choices[turn % choices.size()];
}

class target_plan {
 public:
  target_plan(const description& device, const target& chosen, std::vector<job>& jobs)
      : device_(device), target_(chosen), jobs_(jobs) {
    if (has_non_uniform(device, chosen)) forms.push_back(form::non_uniform);
    if (needs_whole_uniform_subgroups(device, chosen)) {
      little = {{16, 4}, {128}, {4, 4, 4}};
      extreme = {{chosen.width}, {640}};
    }
  }

  void add(const item_type& type, form called_as, std::vector<shape> shapes,
           bool promised = false) {
    for (shape& group : shapes) group = fitted(group, device_.max_work_group, target_.width);
    jobs_.push_back({target_, type, called_as, std::move(shapes), promised});
  }

  std::vector<form> forms{form::plain, form::conditional};
  /// PoCL unrolls rows of about 5 to 30, and then compiles ten times as long.
  std::vector<shape> little{{37, 2}, {100}, {3, 5, 5}};
  /// The largest is more than the emulation serves in one turn.
  std::vector<shape> extreme{{1}, {3}, {613}};

 private:
  const description& device_;
  const target& target_;
  std::vector<job>& jobs_;
};

}  // namespace

shape fitted(const shape& group, size_t limit, size_t width) {
  if (group.items() <= limit) return group;
  return {limit < width ? limit : limit / width * width};
}

std::vector<job> plan(const description& device, const std::vector<target>& targets, depth wanted) {
  const std::vector<item_type> scalars = scalar_types(device);
  std::vector<item_type> vectors;
  for (const size_t length : {3, 2, 4, 8, 16}) {
    for (item_type type : scalars) {
      type.length = length;
      vectors.push_back(type);
    }
  }
  const item_type& uint_type = scalars.front();
  const std::vector<item_type> others(scalars.begin() + 1, scalars.end());

  std::vector<job> jobs;
  for (size_t t = 0; t < targets.size(); ++t) {
    target_plan p(device, targets[t], jobs);
    // A promised size makes other code when its subgroups are whole.
    const shape promise = t % 4 == 2 ? p.little[1] : shape{128};
    const item_type& other = t % 4 == 3 ? in_turn(vectors, t / 4 * 12) : in_turn(others, t);
    size_t turn = t;

    if (wanted == depth::quick) {
      const form called_as = in_turn(p.forms, t + t / p.forms.size());
      if (t % 2 == 0) p.add(uint_type, called_as, {in_turn(p.little, t / 2)});
      if (t % 2 == 1) p.add(other, called_as, {promise}, true);
      continue;
    }
    for (const form called_as : p.forms) p.add(uint_type, called_as, {in_turn(p.little, turn++)});
    if (wanted == depth::usual) {
      p.add(other, in_turn(p.forms, t), {promise}, true);
      continue;
    }
    p.add(uint_type, form::plain, {in_turn(p.little, t + 1), in_turn(p.little, t + 2)});
    p.add(uint_type, p.forms.back(), p.extreme);
    p.add(scalars[2], form::plain, {p.extreme.back()});
    for (const shape group : {shape{128}, p.little[1], p.extreme[1]}) {
      p.add(uint_type, in_turn(p.forms, turn++), {group}, true);
    }
    for (const item_type& type : others) {
      for (const form called_as : p.forms) p.add(type, called_as, {in_turn(p.little, turn++)});
    }
    for (size_t k = t; k < vectors.size(); k += targets.size()) {
      p.add(vectors[k], in_turn(p.forms, turn++), {in_turn(p.little, k)});
    }
  }
  return jobs;
}

}  // namespace lanepack::detail::checking
