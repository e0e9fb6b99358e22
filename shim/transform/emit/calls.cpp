// Calls: of the program's own functions, of the run-time support, and of the driver's library.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Regex.h>

#include "device/declarations.hpp"
#include "transform/emit/c_types.hpp"
#include "transform/emit/expressions.hpp"
#include "transform/ir/library.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

std::string applied(const std::string& function, const std::vector<std::string>& arguments) {
  return function + "(" + join(arguments, ", ") + ")";
}

std::string intrinsic_text(const IntrinsicInst& call, const namer& name) {
  const Type* type = call.getType();
  const auto given = [&](unsigned k) { return widened(name(*call.getArgOperand(k)), type); };
  const auto bytes = [&](const char* function) {
    return applied(function, {given(0), given(1), given(2)});
  };
  switch (call.getIntrinsicID()) {
    case Intrinsic::fmuladd:
      return narrowed(given(0) + " * " + given(1) + " + " + given(2), type);
    case Intrinsic::fabs:
      return narrowed(applied("fabs", {given(0)}), type);
    case Intrinsic::memcpy:
      return bytes("__builtin_memcpy");
    case Intrinsic::memmove:
      return bytes("__builtin_memmove");
    case Intrinsic::memset:
      return bytes("__builtin_memset");
    case Intrinsic::ctpop:
      return applied("popcount", {given(0)});
    case Intrinsic::ctlz:
      return applied("clz", {given(0)});
    case Intrinsic::cttz:
      return applied("ctz", {given(0)});
    case Intrinsic::expect:
      return given(0);
    case Intrinsic::trap:
      return "__builtin_trap()";
    case Intrinsic::prefetch:
      return "";
    default:
      if (type->isVoidTy() && call.isAssumeLikeIntrinsic()) return "";
      throw unsupported("'" + callee_of(call).str() + "'");
  }
}

/// The driver wants literals, and takes a vector by its bytes.
std::string printf_text(const CallInst& call, const namer& name) {
  std::vector<std::string> arguments;
  for (const Value* given : call.args()) {
    StringRef literal;
    if (given->getType()->isPointerTy() && getConstantStringInfo(given, literal)) {
      arguments.push_back(c_string(literal));
    } else if (arguments.empty()) {
      throw unsupported("a printf whose format is no literal");
    } else if (given->getType()->isVectorTy() && given->getType()->getScalarType()->isHalfTy()) {
      throw unsupported("printing a vector of halves");
    } else {
      arguments.push_back(widened(name(*given), given->getType()));
    }
  }
  return applied("printf", arguments);
}

std::string library_text(const CallInst& call, const namer& name) {
  static const Regex to_half("^convert_half([0-9]*)(_rt.)?$");
  static const Regex number("^u?(char|short|int|long)[0-9]*$");
  std::string function = callee_of(call).str();
  const built_in_kind kind = built_in_named(function);
  if (kind == built_in_kind::none) throw unsupported("'" + function + "'");
  const bool keeps_halves = kind == built_in_kind::moves_bits;

  std::vector<std::string> arguments;
  for (const declared_type& declared : parameters_of(call)) {
    std::string type = declared.name();
    const Value& given = *call.getArgOperand(arguments.size());
    if (keeps_halves && type.rfind("half", 0) == 0) type.replace(0, 4, "ushort");
    arguments.push_back(declared.is_pointer  ? "(global " + type + "*)" + name(given)
                        : number.match(type) ? converted(name(given), type, given.getType())
                                             : widened(name(given), given.getType()));
  }

  const Type* type = call.getType();
  if (SmallVector<StringRef> parts; to_half.match(function, &parts)) {
    // A double holds every integer that does not overflow a half, so this rounds once.
    const bool is_integer = call.getArgOperand(0)->getType()->isIntOrIntVectorTy();
    return narrowed(
        is_integer ? converted(arguments[0], "double" + parts[1].str(), type) : arguments[0], type,
        parts[2].empty() ? "_rte" : parts[2].str().c_str());
  }
  if (function == "read_imageh" || function == "write_imageh") function.back() = 'f';
  std::string text = applied(function, arguments);
  if (type->isIntOrIntVectorTy()) return converted(text, c_type(type), type);
  return keeps_halves ? text : narrowed(text, type);
}

std::string own_text(const CallInst& call, const namer& name) {
  // The run-time support has types of its own for what its pointers point to.
  const bool is_support = call.getCalledFunction()->isDeclaration();
  std::vector<std::string> arguments;
  for (const Value* given : call.args()) {
    const bool is_cast = is_support && given->getType()->isPointerTy();
    arguments.push_back((is_cast ? "(global void*)" : "") + name(*given));
  }
  return applied(callee_of(call).str(), arguments);
}

}  // namespace

std::string call_text(const CallInst& call, const namer& name) {
  if (const auto* intrinsic = dyn_cast<IntrinsicInst>(&call))
    return intrinsic_text(*intrinsic, name);
  const std::string function = callee_of(call).str();
  if (function == "printf") return printf_text(call, name);
  if (calls(call, "__lp_")) return own_text(call, name);
  if (function != call.getCalledOperand()->getName()) return library_text(call, name);
  if (function.rfind("__", 0) == 0) throw unsupported("'" + function + "'");
  throw refusal(place_of(call), "the function '" + function + "' is not defined");
}

}  // namespace lanepack::detail::transform
