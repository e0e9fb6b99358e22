// The types of items, as the host and the device both know them.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>

#include "lanepack/error.hpp"
#include "lanepack/handle.hpp"

namespace lanepack {

/// 16-bit floating-point storage. Expressions see both as `float`, so neither needs fp16.
struct half {
  std::uint16_t bits;
};
struct bfloat16 {
  std::uint16_t bits;
};

/// The type of an item. `type_of<T>()` gives that of a C++ type.
class type {
 public:
  /// An OpenCL C scalar or vector type by name ("uchar", "half", "float4"), or "bfloat16".
  explicit type(const std::string& name);
  /// The user's type: `definition` is OpenCL C that declares `name`, of `size` bytes.
  type(std::string name, size_t size, std::string definition);

  const std::string& name() const noexcept { return facts_->name; }
  size_t size() const noexcept { return facts_->size; }
  /// Empty for a built-in type.
  const std::string& definition() const noexcept { return facts_->definition; }

  friend bool operator==(const type& a, const type& b) noexcept {
    return a.name() == b.name() && a.size() == b.size() && a.definition() == b.definition();
  }
  friend bool operator!=(const type& a, const type& b) noexcept { return !(a == b); }

 private:
  struct facts {
    std::string name;
    size_t size;
    std::string definition;
  };
  std::shared_ptr<const facts> facts_;
};

/// Specialise this, with a `static type get()`, to use a struct of your own as an item or a value.
template <class T, class = void>
struct type_traits;

template <class T>
struct type_traits<T, std::enable_if_t<std::is_integral_v<T>>> {
  static type get() {
    const char* name = sizeof(T) == 1   ? "char"
                       : sizeof(T) == 2 ? "short"
                       : sizeof(T) == 4 ? "int"
                                        : "long";
    return type((std::is_signed_v<T> ? "" : "u") + std::string(name));
  }
};

#define LANEPACK_TYPE(host, name)             \
  template <>                                 \
  struct type_traits<host> {                  \
    static type get() { return type(#name); } \
  };
#define LANEPACK_VECTORS(name)         \
  LANEPACK_TYPE(cl_##name##2, name##2) \
  LANEPACK_TYPE(cl_##name##4, name##4) \
  LANEPACK_TYPE(cl_##name##8, name##8) \
  LANEPACK_TYPE(cl_##name##16, name##16)
LANEPACK_TYPE(half, half)
LANEPACK_TYPE(bfloat16, bfloat16)
LANEPACK_TYPE(float, float)
LANEPACK_TYPE(double, double)
LANEPACK_VECTORS(char)
LANEPACK_VECTORS(uchar)
LANEPACK_VECTORS(short)
LANEPACK_VECTORS(ushort)
LANEPACK_VECTORS(int)
LANEPACK_VECTORS(uint)
LANEPACK_VECTORS(long)
LANEPACK_VECTORS(ulong)
LANEPACK_VECTORS(float)
LANEPACK_VECTORS(double)
#undef LANEPACK_VECTORS
#undef LANEPACK_TYPE

/// For a scalar, an OpenCL vector such as `cl_float4`, or a struct with `type_traits`.
template <class T>
const type& type_of() {
  static const type* const described = new type(type_traits<T>::get());
  return *described;
}

/// One value of any type, held on the host.
class value {
 public:
  template <class T, class = decltype(type_traits<T>::get())>
  value(const T& held) : value(type_of<T>(), &held) {}
  /// Copies `kind.size()` bytes.
  value(const type& kind, const void* bytes)
      : type_(kind), bytes_(static_cast<const char*>(bytes), kind.size()) {}

  const type& item_type() const noexcept { return type_; }
  const void* data() const noexcept { return bytes_.data(); }

  /// Throws unless `T` is the value's type.
  template <class T>
  T as() const {
    if (type_of<T>() != type_) {
      throw error("the value has type " + type_.name() + ", not " + type_of<T>().name());
    }
    T held;
    std::memcpy(static_cast<void*>(&held), data(), sizeof(T));
    return held;
  }

 private:
  type type_;
  std::string bytes_;
};

}  // namespace lanepack
