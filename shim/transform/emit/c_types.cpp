#include "transform/emit/c_types.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <set>

#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Types that OpenCL C has no name for are spelt so that their definitions follow from their names.
constexpr StringLiteral odd_vector_prefix = "lp_cpu_vector_";
constexpr StringLiteral memory_prefix = "lp_cpu_memory_";

unsigned held_bits(const Type* type) {
  return std::max<unsigned>(8, PowerOf2Ceil(type->getScalarSizeInBits()));
}

std::string with_length(const std::string& element, const Type* type) {
  const std::string length = length_of(type);
  const bool is_usual =
      length.empty() ||
      (held_bits(type) <= 64 && is_contained(std::array{"2", "3", "4", "8", "16"}, length));
  return (is_usual ? "" : odd_vector_prefix.str()) + element + length;
}

std::string integer_name(const Type* type) {
  const unsigned bits = held_bits(type);
  if (bits > 128 || !(type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy())) {
    std::string text;
    raw_string_ostream(text) << "values of the type " << *type;
    throw unsupported(text);
  }
  return bits == 8    ? "char"
         : bits == 16 ? "short"
         : bits == 32 ? "int"
         : bits == 64 ? "long"
                      : "lpcpuhuge";
}

std::set<std::string> names_after(StringRef prefix, StringRef code) {
  std::set<std::string> names;
  while (!(code = code.split(prefix).second).empty())
    names.insert(code.take_while([](char c) { return isAlnum(c) || c == '_'; }).str());
  return names;
}

}  // namespace

std::string length_of(const Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  return vector != nullptr ? std::to_string(vector->getNumElements()) : "";
}

std::string c_type(const Type* type) {
  if (type->isPointerTy()) return "lp_cpu_pointer";
#if LLVM_VERSION_MAJOR >= 16
  if (type->isTargetExtTy()) return "lp_cpu_pointer";
#endif
  if (type->getScalarType()->isFloatTy()) return with_length("float", type);
  if (type->getScalarType()->isDoubleTy()) return with_length("double", type);
  return with_length("u" + integer_name(type), type);
}

std::string signed_type(const Type* type) { return with_length(integer_name(type), type); }

std::string memory_type(const Type* type) { return memory_prefix.str() + c_type(type); }

std::string type_definitions(const std::string& code) {
  std::string text;
  raw_string_ostream out(text);
  for (const std::string& name : names_after(odd_vector_prefix, code)) {
    const StringRef element = StringRef(name).take_while(isAlpha);
    out << "typedef " << element << ' ' << odd_vector_prefix << name
        << " __attribute__((ext_vector_type(" << name.substr(element.size()) << ")));\n";
  }
  for (const std::string& name : names_after(memory_prefix, code)) {
    out << "typedef " << name << ' ' << memory_prefix << name
        << " __attribute__((may_alias, aligned(1)));\n";
  }
  return text;
}

std::string converted(const std::string& text, const std::string& name, const Type* shape) {
  return shape->isVectorTy() ? "__builtin_convertvector(" + text + ", " + name + ")"
                             : "((" + name + ")(" + text + "))";
}

std::string number_text(const APInt& number) {
  std::string low = std::to_string(number.zextOrTrunc(64).getZExtValue()) + "ul";
  if (number.getActiveBits() <= 64) return low;
  return "((ulpcpuhuge)" + number_text(number.lshr(64)) + " << 64 | " + low + ")";
}

std::string truncated(const std::string& text, const Type* type) {
  std::string held = converted(text, c_type(type), type);
  const unsigned bits = type->getScalarSizeInBits();
  if (bits == held_bits(type)) return held;
  const std::string mask = number_text(APInt::getAllOnes(bits));
  return converted(held + " & (u" + integer_name(type) + ")" + mask, c_type(type), type);
}

std::string as_signed(const std::string& text, const Type* type) {
  const unsigned spare = held_bits(type) - type->getScalarSizeInBits();
  if (spare == 0) return converted(text, signed_type(type), type);
  const std::string top = converted(text + " << " + std::to_string(spare), signed_type(type), type);
  return converted(top + " >> " + std::to_string(spare), signed_type(type), type);
}

std::string widened(const std::string& text, const Type* type) {
  return type->getScalarType()->isHalfTy() ? "lp_cpu_widen(" + text + ")" : text;
}

std::string narrowed(const std::string& text, const Type* type, const char* rounding) {
  if (!type->getScalarType()->isHalfTy()) return text;
  return std::string("lp_cpu_narrow") + rounding + "(" + text + ")";
}

std::string c_string(StringRef bytes) {
  std::string text = "\"";
  raw_string_ostream out(text);
  for (const char c : bytes) {
    if (isPrint(c) && !StringRef("\"\\?_").contains(c)) {
      out << c;
    } else {
      out << format("\\%03o", static_cast<unsigned char>(c));
    }
  }
  return text + '"';
}

}  // namespace lanepack::detail::transform
