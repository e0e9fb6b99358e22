// Saying what cannot be transformed, and where.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

#include <stdexcept>
#include <string>

namespace lanepack::detail::transform {

/// A line of the user's.
struct place {
  std::string file = "source";
  unsigned line = 0;

  std::string text() const { return file + ":" + std::to_string(line); }
};

/// The metadata with the subprogram of a flat kernel, and of each function made from it. As their
/// own subprogram, LLVM would let it hold no line of another function.
constexpr const char* origin_metadata = "lanepack.origin";

inline place place_of(const llvm::Function& function) {
  const llvm::DISubprogram* known = function.getSubprogram();
  if (known == nullptr)
    known = llvm::cast_or_null<llvm::DISubprogram>(function.getMetadata(origin_metadata));
  return known != nullptr ? place{known->getFilename().str(), known->getLine()} : place{};
}

inline place place_of(const llvm::Instruction& instruction) {
  const llvm::DILocation* known = instruction.getDebugLoc();
  if (known == nullptr || known->getLine() == 0) return place_of(*instruction.getFunction());
  return {known->getFilename().str(), known->getLine()};
}

/// Whoever catches it knows the place.
struct unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Its text is for the build log.
struct refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
  refusal(const place& where, const std::string& reason)
      : runtime_error(where.text() + ": error: " + reason + "\n") {}
  refusal(const place& where, const unsupported& what)
      : refusal(where, std::string("lanepack's transform does not support ") + what.what()) {}
};

/// For a program that the driver could not take either, and would crash or hang on.
struct too_large : refusal {
  using refusal::refusal;
};

}  // namespace lanepack::detail::transform
