#include "check/item_type.hpp"

#include <CL/cl_half.h>

#include <cstring>
#include <sstream>

namespace lanepack::detail::checking {
namespace {

template <class To, class From>
To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof(To));
  return to;
}

}  // namespace

double item_type::to_real(bits value) const {
  if (scalar_bytes == 2) return cl_half_to_float(static_cast<cl_half>(value));
  return scalar_bytes == 4 ? same_bits<float>(static_cast<cl_uint>(value))
                           : same_bits<double>(value);
}

bits item_type::from_real(double value) const {
  if (scalar_bytes == 2) return cl_half_from_double(value, CL_HALF_RTE);
  return scalar_bytes == 4 ? same_bits<cl_uint>(static_cast<float>(value)) : same_bits<bits>(value);
}

std::string item_type::format(bits value) const {
  std::ostringstream text;
  text << std::showbase << std::hex << value;
  if (kind == floating) text << " (" << to_real(value) << ")";
  return text.str();
}

std::vector<item_type> scalar_types(const description& device) {
  std::vector<item_type> types{
      {item_type::unsigned_integer, "uint", 4},   {item_type::floating, "float", 4},
      {item_type::signed_integer, "long", 8},     {item_type::signed_integer, "char", 1},
      {item_type::unsigned_integer, "ushort", 2}, {item_type::signed_integer, "int", 4},
      {item_type::unsigned_integer, "ulong", 8},  {item_type::unsigned_integer, "uchar", 1},
      {item_type::signed_integer, "short", 2}};
  if (device.fp64) types.push_back({item_type::floating, "double", 8});
  if (device.has("cl_khr_fp16")) types.push_back({item_type::floating, "half", 2});
  return types;
}

}  // namespace lanepack::detail::checking
