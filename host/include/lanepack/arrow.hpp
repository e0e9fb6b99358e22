// Filtering tables and columns that come through Apache Arrow's C data interface.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lanepack/engine.hpp"

struct ArrowArray;
struct ArrowArrayStream;
struct ArrowSchema;

namespace lanepack {

/// A type. The members mean what those of `ArrowSchema` do.
struct arrow_field {
  std::string format;
  std::string name = {};
  /// In the interface's encoding, or empty.
  std::string metadata = {};
  /// By default it may have nulls.
  std::int64_t flags = 2;
  std::vector<arrow_field> children = {};
  /// None or one.
  std::vector<arrow_field> dictionary = {};
};

/// Consecutive rows. The members mean what those of `ArrowArray` do.
struct arrow_chunk {
  std::int64_t length = 0;
  std::int64_t null_count = 0;
  std::int64_t offset = 0;
  std::vector<const void*> buffers = {};
  std::vector<arrow_chunk> children = {};
  /// None or one.
  std::vector<arrow_chunk> dictionary = {};
  /// Keeps the buffers alive. Without one, they must outlive all that is made from them.
  std::shared_ptr<void> owner = {};
};

/// A table is a column of structs. Copies share the buffers.
struct arrow_column {
  arrow_field field;
  std::vector<arrow_chunk> chunks;

  std::uint64_t rows() const;
};

/// Takes the structs over, and leaves them released. No buffer is copied.
arrow_column import_arrow(ArrowSchema* schema, ArrowArray* array);
/// The same for all that a stream gives.
arrow_column import_arrow(ArrowArrayStream* stream);

/// Each fills a struct, which its consumer releases, on any thread.
void export_arrow(const arrow_field& field, ArrowSchema* schema);
void export_arrow(const arrow_chunk& chunk, ArrowArray* array);
void export_arrow(arrow_column column, ArrowArrayStream* stream);

/// The rows for which `keep`, a column of bools, is true and not null. It waits for the result,
/// which has a chunk for each of `rows`.
///
/// The result shares dictionaries, what views point into, and the members of dense unions.
arrow_column filter_arrow(const engine& owner, const arrow_column& rows, const arrow_column& keep);
/// The same where row `i` has bit `first_bit + i` of `bytes`, as `bitmask_if` writes them.
arrow_column filter_arrow(const engine& owner, const arrow_column& rows, const std::uint8_t* bytes,
                          std::uint64_t first_bit = 0);

/// Puts `size` bits of `bytes`, from `first_bit` on, after the first `at` bits of `words`. If
/// `bytes` is null they are all set. It needs `(at + size) / 64 + 2` words, and ends with zeros.
void append_bits(const std::uint8_t* bytes, std::uint64_t first_bit, std::uint64_t size,
                 std::uint64_t* words, std::uint64_t at);
/// How many bits are set in `size` words.
std::uint64_t count_bits(const std::uint64_t* words, std::uint64_t size);

}  // namespace lanepack
