// Copying the kept rows of one buffer. Each target is an `arena`'s.
#pragma once

#include <cstring>
#include <mutex>

#include "arrow/arena.hpp"
#include "arrow/kept_rows.hpp"
#include "lanepack/engine.hpp"

namespace lanepack::detail::arrow {

/// Returns `target + bytes`. The source can be read up to `end`.
inline char* copy_run(char* target, const char* source, std::uint64_t bytes, const char* end) {
  // A length that the compiler knows makes a move of the call.
  if (bytes <= arena::slack && static_cast<std::uint64_t>(end - source) >= arena::slack)
    std::memcpy(target, source, arena::slack);
  else
    std::memcpy(target, source, bytes);
  return target + bytes;
}

/// Row 0 has bit `first`. Returns how many of the kept bits are set.
std::uint64_t move_bits(const std::uint8_t* bytes, std::uint64_t first, const kept_rows& rows,
                        word* target);

/// Has the device move what is worth a launch, for one thread at a time.
class item_mover {
 public:
  /// The device gets `least` kept items or more, where a wide one counts for each 16 bytes.
  item_mover(const engine& owner, std::uint64_t least) : owner_(owner), least_(least) {}

  void move(const char* items, std::uint64_t width, const kept_rows& rows, char* target);

 private:
  void on_device(const char* items, std::uint64_t width, const kept_rows& rows, char* target);

  const engine& owner_;
  std::uint64_t least_;
  std::mutex device_;
};

}  // namespace lanepack::detail::arrow
