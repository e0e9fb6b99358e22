// Copies of inputs that a call would overwrite before it has read them.
#pragma once

#include <vector>

#include "lanepack/select.hpp"
#include "memory/region.hpp"
#include "types/computation.hpp"

namespace lanepack::detail {

/// It may end before the call does: the driver holds a buffer while a command uses it.
class spare_copies {
 public:
  spare_copies(const engine& owner, const span& output)
      : owner_(owner), written_(locate(output, owner.context(), access::write, "the output")) {}

  /// `input` itself or, if the output overlaps it, the same items in a new buffer.
  span out_of_the_way(const span& input) {
    const span stored = stored_part(input);
    if (!locate(stored, owner_.context(), access::read, "the input").overlaps(written_))
      return input;
    const computation* made = input.detail_computation();
    const span& whole = made != nullptr ? *made->stored : stored;
    span copy(buffers_.emplace_back(owner_.allocate(whole.size_bytes())), whole.item_type());
    copies_.push_back({whole, copy});
    if (made == nullptr) return copy;
    return copy.transformed(input.item_type(), made->make)
        .subspan(first_computed(input), input.size());
  }

  /// What the call must copy before anything else.
  const std::vector<column>& copies() const { return copies_; }

 private:
  const engine& owner_;
  region written_;
  std::vector<buffer> buffers_;
  std::vector<column> copies_;
};

}  // namespace lanepack::detail
