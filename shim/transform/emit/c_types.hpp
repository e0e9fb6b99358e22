// LLVM's types in OpenCL C.
//
// An integer is unsigned, with zeros above its bits. A half is its bits. A pointer is global.
#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/IR/Type.h>

#include <string>

namespace lanepack::detail::transform {

/// These throw `unsupported` for a type that OpenCL C has not.
std::string c_type(const llvm::Type* type);
std::string signed_type(const llvm::Type* type);
/// The type to load or store through, at any alignment and whatever else lies there.
std::string memory_type(const llvm::Type* type);
/// The definitions of those types that `code` names.
std::string type_definitions(const std::string& code);

/// "4" for a vector of four; nothing for a scalar.
std::string length_of(const llvm::Type* type);

/// Without a sign.
std::string number_text(const llvm::APInt& number);

/// Converts each element of `text` to the type `name`, which has as many as `shape`.
std::string converted(const std::string& text, const std::string& name, const llvm::Type* shape);
/// Makes integers of any type into `type`, by dropping the bits that it has not.
std::string truncated(const std::string& text, const llvm::Type* type);
/// The number that an integer stands for when it is signed.
std::string as_signed(const std::string& text, const llvm::Type* type);
/// A half as a float, and back. They do nothing to other types.
std::string widened(const std::string& text, const llvm::Type* type);
std::string narrowed(const std::string& text, const llvm::Type* type,
                     const char* rounding = "_rte");

/// As a C string, whatever bytes it has.
std::string c_string(llvm::StringRef bytes);

}  // namespace lanepack::detail::transform
