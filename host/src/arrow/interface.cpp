// From the C interface's structs to trees that own their memory, and back.
#include <cerrno>
#include <cstring>
#include <new>
#include <utility>

#include "lanepack/arrow.hpp"
#include "lanepack/arrow_abi.hpp"

namespace lanepack {
namespace detail::arrow {
namespace {

template <class Struct>
void release(Struct& held) noexcept {
  if (held.release != nullptr) held.release(&held);
}

template <class Struct>
struct taken {
  explicit taken(Struct* source) {
    if (source == nullptr) return;
    held = *source;
    source->release = nullptr;
  }
  taken(const taken&) = delete;
  taken& operator=(const taken&) = delete;
  ~taken() { release(held); }

  Struct& live() {
    if (held.release == nullptr) throw error("the Arrow data has been consumed already");
    return held;
  }

  Struct held{};
};

/// A count of pairs, and then each key and each value after its length.
std::string metadata_at(const char* first) {
  if (first == nullptr) return {};
  const char* end = first;
  const auto next_number = [&] {
    std::int32_t number = 0;
    std::memcpy(&number, std::exchange(end, end + sizeof(number)), sizeof(number));
    return number;
  };
  for (std::int32_t texts = 2 * next_number(); texts > 0; --texts) {
    const std::int32_t length = next_number();
    end += length;
  }
  return {first, end};
}

arrow_field field_of(const ArrowSchema& schema) {
  arrow_field field{schema.format, schema.name != nullptr ? schema.name : "",
                    metadata_at(schema.metadata), schema.flags};
  field.children.reserve(schema.n_children);
  for (std::int64_t k = 0; k < schema.n_children; ++k)
    field.children.push_back(field_of(*schema.children[k]));
  if (schema.dictionary != nullptr) field.dictionary.push_back(field_of(*schema.dictionary));
  return field;
}

arrow_chunk chunk_of(const ArrowArray& array, const std::shared_ptr<void>& owner) {
  arrow_chunk chunk{array.length, array.null_count, array.offset, {}, {}, {}, owner};
  chunk.buffers.assign(array.buffers, array.buffers + array.n_buffers);
  for (std::int64_t k = 0; k < array.n_children; ++k)
    chunk.children.push_back(chunk_of(*array.children[k], owner));
  if (array.dictionary != nullptr) chunk.dictionary.push_back(chunk_of(*array.dictionary, owner));
  return chunk;
}

arrow_chunk owning_chunk_of(ArrowArray* source) {
  const auto array = std::make_shared<taken<ArrowArray>>(source);
  return chunk_of(array->live(), array);
}

/// A table's columns get an owner each, so that a result which shares one column's dictionary
/// keeps no other column alive.
arrow_chunk batch_of(const arrow_field& field, ArrowArray& array) {
  if (field.format != "+s" || array.null_count != 0) return owning_chunk_of(&array);
  arrow_chunk batch{array.length, 0, array.offset, {nullptr}};
  batch.children.reserve(array.n_children);
  for (std::int64_t k = 0; k < array.n_children; ++k)
    batch.children.push_back(owning_chunk_of(array.children[k]));
  return batch;
}

struct field_contents {
  explicit field_contents(const arrow_field& field)
      : format(field.format), name(field.name), metadata(field.metadata), flags(field.flags) {}

  ArrowSchema described() const {
    ArrowSchema schema{};
    schema.format = format.c_str();
    schema.name = name.c_str();
    schema.metadata = metadata.empty() ? nullptr : metadata.data();
    schema.flags = flags;
    return schema;
  }

  std::string format, name, metadata;
  std::int64_t flags;
};

struct chunk_contents {
  explicit chunk_contents(const arrow_chunk& chunk)
      : own{chunk.length, chunk.null_count, chunk.offset, chunk.buffers, {}, {}, chunk.owner} {}

  ArrowArray described() {
    ArrowArray array{};
    array.length = own.length;
    array.null_count = own.null_count;
    array.offset = own.offset;
    array.n_buffers = static_cast<std::int64_t>(own.buffers.size());
    array.buffers = own.buffers.data();
    return array;
  }

  arrow_chunk own;
};

/// What an exported struct points into. A consumer may move any child out, and release it apart.
template <class Struct, class Contents>
class exported {
 public:
  template <class Tree>
  static void fill(Struct& target, const Tree& tree) {
    std::unique_ptr<exported> held(new exported(Contents(tree)));
    held->below_.resize(tree.children.size() + tree.dictionary.size());
    for (const Tree& child : tree.children) {
      held->children_.push_back(&held->below_[held->children_.size()]);
      fill(*held->children_.back(), child);
    }
    if (!tree.dictionary.empty()) fill(held->below_.back(), tree.dictionary[0]);
    target = held->contents_.described();
    target.n_children = static_cast<std::int64_t>(tree.children.size());
    target.children = held->children_.data();
    target.dictionary = tree.dictionary.empty() ? nullptr : &held->below_.back();
    target.private_data = held.release();
    target.release = [](Struct* self) {
      delete static_cast<exported*>(self->private_data);
      self->release = nullptr;
    };
  }

  exported(const exported&) = delete;
  exported& operator=(const exported&) = delete;
  ~exported() {
    for (Struct& each : below_) release(each);
  }

 private:
  explicit exported(Contents contents) : contents_(std::move(contents)) {}

  Contents contents_;
  std::vector<Struct> below_;  // The children, and then the dictionary.
  std::vector<Struct*> children_;
};

struct exported_stream {
  template <class Struct>
  static int get(ArrowArrayStream* self, Struct* out) noexcept {
    try {
      static_cast<exported_stream*>(self->private_data)->give(out);
      return 0;
    } catch (const std::bad_alloc&) {
      return ENOMEM;
    }
  }

  void give(ArrowSchema* out) const { export_arrow(column.field, out); }
  void give(ArrowArray* out) {
    *out = {};
    if (given == column.chunks.size()) return;
    export_arrow(column.chunks[given], out);
    column.chunks[given++] = {};
  }

  arrow_column column;
  size_t given = 0;
};

}  // namespace
}  // namespace detail::arrow

std::uint64_t arrow_column::rows() const {
  std::uint64_t total = 0;
  for (const arrow_chunk& chunk : chunks) total += chunk.length;
  return total;
}

arrow_column import_arrow(ArrowSchema* schema, ArrowArray* array) {
  using namespace detail::arrow;
  taken<ArrowSchema> type(schema);
  taken<ArrowArray> rows(array);
  arrow_column column{field_of(type.live()), {}};
  column.chunks.push_back(batch_of(column.field, rows.live()));
  return column;
}

arrow_column import_arrow(ArrowArrayStream* stream) {
  using namespace detail::arrow;
  taken<ArrowArrayStream> held(stream);
  ArrowArrayStream& source = held.live();
  const auto read = [&](auto get, auto made) {
    if (const int status = get(&source, &made); status != 0) {
      const char* cause = source.get_last_error(&source);
      throw error(std::string("cannot read the Arrow stream: ") +
                  (cause != nullptr ? cause : std::strerror(status)));
    }
    return taken<decltype(made)>(&made);
  };
  arrow_column column{field_of(read(source.get_schema, ArrowSchema{}).live()), {}};
  for (;;) {
    auto next = read(source.get_next, ArrowArray{});
    if (next.held.release == nullptr) return column;
    column.chunks.push_back(batch_of(column.field, next.held));
  }
}

void export_arrow(const arrow_field& field, ArrowSchema* schema) {
  detail::arrow::exported<ArrowSchema, detail::arrow::field_contents>::fill(*schema, field);
}

void export_arrow(const arrow_chunk& chunk, ArrowArray* array) {
  detail::arrow::exported<ArrowArray, detail::arrow::chunk_contents>::fill(*array, chunk);
}

void export_arrow(arrow_column column, ArrowArrayStream* stream) {
  using state = detail::arrow::exported_stream;
  *stream = {state::get<ArrowSchema>, state::get<ArrowArray>,
             [](ArrowArrayStream*) -> const char* { return nullptr; },
             [](ArrowArrayStream* self) {
               delete static_cast<state*>(self->private_data);
               self->release = nullptr;
             },
             new state{std::move(column)}};
}

}  // namespace lanepack
