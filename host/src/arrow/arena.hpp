// The memory of some chunks of one column of a result.
#pragma once

#include <memory>
#include <vector>

#include "lanepack/host_array.hpp"
#include "numbers/rounding.hpp"

namespace lanepack::detail::arrow {

/// Small buffers that were foreseen share one block, which may then be large enough to be used
/// again. Any other has its own.
class arena {
 public:
  /// So many bytes after a buffer may be written too.
  static constexpr std::uint64_t slack = 32;

  /// What a buffer takes of the shared block.
  static constexpr std::uint64_t share_of(std::uint64_t bytes) {
    return bytes < large ? round_up(bytes + slack, host_array::granule) : 0;
  }

  explicit arena(std::uint64_t shares)
      : shared_(shares != 0 ? host_block(shares) : nullptr), size_(shares) {}

  template <class Item>
  Item* make(std::uint64_t count) {
    const std::uint64_t bytes = count * sizeof(Item);
    const std::uint64_t share = share_of(bytes);
    if (share == 0 || share > size_ - used_)
      return static_cast<Item*>(held_.emplace_back(host_block(bytes + slack)).get());
    used_ += share;
    return reinterpret_cast<Item*>(static_cast<char*>(shared_.get()) + used_ - share);
  }

  /// Keeps memory of the input's alive.
  void hold(std::shared_ptr<void> owner) { held_.push_back(std::move(owner)); }

 private:
  static constexpr std::uint64_t large = 16 << 20;

  std::shared_ptr<void> shared_;
  std::uint64_t size_;
  std::uint64_t used_ = 0;
  std::vector<std::shared_ptr<void>> held_;
};

}  // namespace lanepack::detail::arrow
