// Boost.Compute's types, as lanepack describes them.
#pragma once

#include <boost/compute/detail/meta_kernel.hpp>
#include <boost/compute/types.hpp>
#include <string>

#include "lanepack/type.hpp"

namespace lanepack::compute::bridge {

namespace bc = boost::compute;
using bc::detail::meta_kernel;

/// `source`, made safe to appear more than once in a program.
inline std::string once(const std::string& name, const std::string& source) {
  const std::string guard = "lp_detail_has_" + name;
  return "#ifndef " + guard + "\n#define " + guard + '\n' + source + "\n#endif\n";
}

/// What Boost.Compute has collected in a nameless `meta_kernel`.
struct kernel_parts {
  std::string declarations;
  std::string parameters;
  std::string body;

  explicit kernel_parts(const meta_kernel& kernel) {
    const std::string source = kernel.source();
    size_t at = 0;
    const auto take_until = [&](std::string_view mark) {
      const size_t from = std::exchange(at, source.find(mark, at) + mark.size());
      return source.substr(from, at - mark.size() - from);
    };
    const size_t kernel_start = source.rfind("__kernel void (");
    while (source.find("typedef struct", at) < kernel_start) {
      declarations += take_until("typedef struct");
      const std::string members = take_until("} ");
      const std::string name = take_until(";");
      declarations += once(name, ("typedef struct" + members).append("} ").append(name) + ';');
    }
    declarations += take_until("__kernel void (");
    parameters = take_until(")\n{\n");
    body = take_until("\n}\n");
  }
};

template <class T>
type describe() {
  if constexpr (std::is_arithmetic_v<T>) {
    return type_of<T>();
  } else {
    const meta_kernel kernel("");
    const std::string name = kernel.type<T>();
    const std::string declarations = kernel_parts(kernel).declarations;
    const bool is_struct = declarations.find("typedef") != std::string::npos;
    return is_struct ? type(name, sizeof(T), declarations) : type(name);
  }
}

template <class T>
const type& device_type() {
  static const type* const described = new type(describe<T>());
  return *described;
}

}  // namespace lanepack::compute::bridge
