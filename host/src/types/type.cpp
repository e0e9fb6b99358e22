#include "lanepack/type.hpp"

#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <string_view>

#include "types/names.hpp"
#include "types/type_facts.hpp"

namespace lanepack {
namespace detail {
namespace {

template <class T>
void append_as(std::string& bytes, wide_number number) {
  const auto converted =
      std::is_integral_v<T> ? static_cast<T>(number.bits()) : static_cast<T>(number.rounded());
  bytes.append(reinterpret_cast<const char*>(&converted), sizeof(T));
}

struct scalar {
  std::string_view name;
  number kind;
  unsigned bytes;
  void (*append)(std::string&, wide_number);
};

constexpr std::array<scalar, 12> scalars{{
    {"uint", number::unsigned_integer, 4, append_as<std::uint32_t>},
    {"int", number::signed_integer, 4, append_as<std::int32_t>},
    {"float", number::float32, 4, append_as<float>},
    {"ulong", number::unsigned_integer, 8, append_as<std::uint64_t>},
    {"long", number::signed_integer, 8, append_as<std::int64_t>},
    {"double", number::float64, 8, append_as<double>},
    {"uchar", number::unsigned_integer, 1, append_as<std::uint8_t>},
    {"char", number::signed_integer, 1, append_as<std::int8_t>},
    {"ushort", number::unsigned_integer, 2, append_as<std::uint16_t>},
    {"short", number::signed_integer, 2, append_as<std::int16_t>},
    {"half", number::half, 2, nullptr},
    {"bfloat16", number::bfloat16, 2, nullptr},
}};

/// A built-in type's component, and how many it stores; null for any other name.
std::pair<const scalar*, unsigned> parse(std::string_view name) {
  for (const scalar& s : scalars) {
    if (name.substr(0, s.name.size()) != s.name) continue;
    const std::string_view count = name.substr(s.name.size());
    if (count.empty()) return {&s, 1};
    if (s.append == nullptr) break;
    if (count == "2") return {&s, 2};
    if (count == "3" || count == "4") return {&s, 4};
    if (count == "8") return {&s, 8};
    if (count == "16") return {&s, 16};
  }
  return {nullptr, 0};
}

}  // namespace

wide_number type_facts::lowest() const {
  return component == number::unsigned_integer ? 0 : -highest() - 1;
}

wide_number type_facts::highest() const {
  if (!is_integer()) return HUGE_VAL;
  const int sign_bits = component == number::signed_integer ? 1 : 0;
  return ~std::uint64_t{0} >> (64 - 8 * component_bytes + sign_bits);
}

type_facts facts_of(const type& item) {
  const auto [component, count] = parse(item.name());
  if (component == nullptr) return {};
  return {component->kind, component->bytes, count};
}

const type& seen_type(const type& item) {
  return facts_of(item).is_16_bit_float() ? type_of<float>() : item;
}

value make_value(const type& item, wide_number number) {
  const auto [component, count] = parse(item.name());
  std::string bytes;
  for (unsigned k = 0; k < count; ++k) component->append(bytes, number);
  return {item, bytes.data()};
}

}  // namespace detail

type::type(const std::string& name) {
  const auto [component, count] = detail::parse(name);
  if (component == nullptr) {
    throw error("'" + name +
                "' is not a built-in type; those are char, short, int, long, their unsigned forms "
                "(uchar...), float, double, vectors of these (float4...), half and bfloat16");
  }
  // Built-in types are described once and for good, so that copying a span counts no references.
  static std::mutex mutex;
  static auto* const described = new std::map<std::string, facts>;
  const std::lock_guard lock(mutex);
  const auto known =
      described->try_emplace(name, facts{name, size_t{component->bytes} * count, {}}).first;
  facts_ = std::shared_ptr<const facts>(std::shared_ptr<void>(), &known->second);
}

type::type(std::string name, size_t size, std::string definition) {
  if (size == 0) throw error("the type '" + name + "' has size 0");
  if (detail::parse(name).first != nullptr) {
    throw error("'" + name + "' is a built-in type, and cannot be defined again");
  }
  const std::string_view tag = "struct ";
  if (!detail::is_identifier(name.substr(name.rfind(tag, 0) == 0 ? tag.size() : 0))) {
    throw error("'" + name + "' is not the name of a type");
  }
  facts_ = std::make_shared<facts>(facts{std::move(name), size, std::move(definition)});
}

}  // namespace lanepack
