// An Arrow array, as a tree that owns its memory.
#pragma once

#include <memory>
#include <vector>

#include "binding.hpp"

namespace lanepack::python {

struct arrow_data {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::vector<address> buffers;
  std::vector<arrow_data> children;
  std::vector<arrow_data> dictionary;  // None or one.
  std::shared_ptr<void> owner;         // Of the buffers.
};

void bind_arrow_rows(nb::module_& m);

}  // namespace lanepack::python
