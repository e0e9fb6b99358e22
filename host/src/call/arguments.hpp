// Setting a kernel's arguments, from the list that the kernel takes them by; see
// cl_kernels/launch/job.h.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "device/api.hpp"
#include "program/recipe.hpp"
#include "types/computation.hpp"

namespace lanepack::detail {

/// A place in a buffer.
struct array {
  cl_mem memory = nullptr;
  std::uint64_t offset = 0;

  array() = default;
  array(cl_mem of, std::uint64_t at) : memory(of), offset(at) {}
  array(const span& items) : array(items.memory(), items.byte_offset()) {}
  array(const std::optional<span>& items) : array(items ? array(*items) : array()) {}
  array operator+(std::uint64_t bytes) const { return {memory, offset + bytes}; }
  bool operator==(const array& other) const {
    return memory == other.memory && offset == other.offset;
  }
};

/// An input, from some item on.
struct source_place {
  array stored;
  std::uint64_t first = 0;  // The `i` of that item, if it is computed.

  source_place() = default;
  source_place(array at, std::uint64_t index) : stored(at), first(index) {}
  source_place(const span& items) : source_place(stored_part(items), first_computed(items)) {}
};

/// Buffers and values become parameters in order. Numbers and offsets gather for `pass_numbers`.
class arguments {
 public:
  explicit arguments(cl_kernel kernel) : kernel_(kernel) {}

  template <class... Arguments>
  void add(const Arguments&... all) {
    (add_one(all), ...);
  }
  void pass_numbers() { pass(numbers_.data(), count_ * sizeof(std::uint64_t)); }

 private:
  void pass(const void* bytes, size_t size) {
    check(clSetKernelArg(kernel_, next_++, size, bytes), "clSetKernelArg");
  }
  void add_one(cl_mem memory) { pass(&memory, sizeof(cl_mem)); }
  void add_one(const value& held) { pass(held.data(), held.item_type().size()); }
  void add_one(std::uint64_t number) { numbers_.at(count_++) = number; }
  void add_one(const array& place) { add(place.memory, place.offset); }
  void add_one(const source_place& input) { add(input.stored, input.first); }

  cl_kernel kernel_;
  cl_uint next_ = 0;
  std::array<std::uint64_t, 48> numbers_{};
  size_t count_ = 0;
};

#define LP_SOURCE_MEMBER(member, role, used) source_place member;
#define LP_ARRAY_MEMBER(member, type, used) array member;
#define LP_NUMBER_MEMBER(member, type) std::uint64_t member = 0;
#define LP_VALUE_MEMBER(member, type) const value* member = nullptr;
#define LP_ADD_IF_USED(member, type, used) \
  if (made.is_on(#used)) all.add(member);
#define LP_ADD_NUMBER(member, type) all.add(member);
#define LP_ADD_VALUE(member, type) all.add(*(member));

/// Declares `name`_arguments, with a member for each of LPK_PARAMETERS_`name`.
#define LP_DECLARE_ARGUMENTS(name)                                                                 \
  struct name##_arguments {                                                                        \
    LPK_PARAMETERS_##name(LP_SOURCE_MEMBER, LP_ARRAY_MEMBER, LP_NUMBER_MEMBER,                     \
                          LP_VALUE_MEMBER) void add_to(arguments& all, const recipe& made) const { \
      LPK_PARAMETERS_##name(LP_ADD_IF_USED, LP_ADD_IF_USED, LP_ADD_NUMBER, LP_ADD_VALUE)           \
    }                                                                                              \
  }

}  // namespace lanepack::detail
