#include "lanepack/engine.hpp"

namespace lanepack {

call call::after(cl_event event) const { return after(std::vector<cl_event>{event}); }

call call::after(const std::vector<cl_event>& events) const {
  call extended = *this;
  for (cl_event event : events) {
    if (event == nullptr) throw error("a call cannot wait for a null event");
    extended.settings_.waits.push_back(handle<cl_event>::share(event));
  }
  return extended;
}

call call::result_to(const span& target) const {
  if (target.size() == 0) throw error("result_to needs room for one item");
  call extended = *this;
  extended.settings_.result = target.first(1);
  return extended;
}

call call::length_from(const span& length) const {
  if (length.size() == 0 || length.item_type() != type_of<std::uint64_t>()) {
    throw error("length_from needs one ulong");
  }
  call extended = *this;
  extended.settings_.length = length.first(1);
  return extended;
}

call call::first_index(std::uint64_t index) const {
  call extended = *this;
  extended.settings_.first_index = index;
  return extended;
}

}  // namespace lanepack
