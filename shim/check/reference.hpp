// What each operation should give, in plain C++.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/item_type.hpp"

namespace lanepack::detail::checking {

/// A work-item's arguments other than its values. check.cl has the same struct.
struct control {
  cl_ulong mask;
  cl_uint active;
  cl_uint p;
  cl_uint index;
  cl_uint shared;
};

/// A work-item's inputs. Of a vector, it holds one component.
struct lane : control {
  bits v;
  bits other;
  bits block;  // What a block read should find.
};

struct subgroup {
  const item_type& type;
  size_t width;
  size_t first_item;  // In lane order, within the work-group.
  size_t subgroups;   // In the work-group.
  std::vector<lane> lanes;

  size_t size() const { return lanes.size(); }
  bool active(size_t k) const { return k < size() && lanes[k].active != 0; }
  bool kept(size_t k) const { return active(k) && lanes[k].p != 0; }
};

struct operation {
  std::string name;
  enum {
    word,    // A count, a mask or a truth.
    value,   // An item, bit for bit.
    number,  // An item, where all NaNs are alike and so are both zeros.
  } gives;
  bool collective;  // If so, it has the three forms.
  std::function<bits(const subgroup&, size_t lane)> expected;
};

/// The kernels of check.cl.
enum class family { lanes, movement, arithmetic, memory };
constexpr const char* family_names[] = {"lanes", "movement", "arithmetic", "memory"};

/// In the order of that kernel's results.
std::vector<operation> operations(family kernel, const item_type& type);

}  // namespace lanepack::detail::checking
