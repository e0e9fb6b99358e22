// Calls of the driver's library, whose overloads differ in ways that only their names tell.
#pragma once

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/Regex.h>

#include <map>

#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {

/// A parameter's type, from a text such as "unsigned char vector[4] const AS1*".
struct declared_type {
  std::string element;  // As in "uchar".
  std::string length;   // Empty for a scalar.
  bool is_pointer = false;

  std::string name() const { return element + length; }
  bool is_unsigned() const { return element.front() == 'u'; }
};

/// Throws `unsupported`.
inline std::vector<declared_type> parameters_of(const llvm::CallInst& call) {
  using namespace llvm;
  const std::string signature = demangle(call.getCalledOperand()->getName().str());
  SmallVector<StringRef> each;
  StringRef(signature).split('(').second.split(')').first.split(each, ", ", -1, false);
  static const Regex pattern("^(unsigned )?([a-zA-Z0-9_]+)( vector\\[([0-9]+)\\])?");
  std::vector<declared_type> types;
  for (const StringRef text : each) {
    SmallVector<StringRef> parts;
    if (!pattern.match(text, &parts)) break;
    types.push_back(
        {(parts[1].empty() ? "" : "u") + parts[2].str(), parts[4].str(), text.back() == '*'});
  }
  if (types.size() != call.arg_size()) throw unsupported("'" + signature + "'");
  return types;
}

/// A name of which `callee_of` gives `name` back. Each `suffix` makes another function of it.
inline std::string overload_name(llvm::StringRef name, const std::string& suffix) {
  return "_Z" + std::to_string(name.size()) + name.str() + suffix;
}

/// A name of which `parameters_of` gives `types` back.
inline std::string overload_name(llvm::StringRef name, llvm::ArrayRef<declared_type> types) {
  static const std::map<std::string, const char*> codes{
      {"char", "c"}, {"uchar", "h"}, {"short", "s"}, {"ushort", "t"}, {"int", "i"},   {"uint", "j"},
      {"long", "l"}, {"ulong", "m"}, {"half", "Dh"}, {"float", "f"},  {"double", "d"}};
  std::string suffix;
  for (const declared_type& type : types) {
    suffix += type.is_pointer ? "P" : "";
    suffix += (type.length.empty() ? "" : "Dv" + type.length + "_") + codes.at(type.element);
  }
  return overload_name(name, suffix);
}

/// Lets a call be dropped if it is unused, and shared if it is repeated.
inline llvm::CallInst* pure(llvm::CallInst* call) {
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

/// Through any casts, so `any_space` means that it may differ from run to run.
inline unsigned space_behind(const llvm::Value& pointer) {
  return llvm::getUnderlyingObject(&pointer, 0)->getType()->getPointerAddressSpace();
}

}  // namespace lanepack::detail::transform
