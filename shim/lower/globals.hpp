// What a program has outside its functions: constants, samplers and global variables.
#pragma once

#include <llvm/IR/GlobalVariable.h>

#include <map>
#include <string>

namespace lanepack::lower {

/// Places things one after another.
struct layout {
  std::uint64_t bytes = 0;

  std::uint64_t add(std::uint64_t size, llvm::Align alignment) {
    bytes = llvm::alignTo(bytes, alignment) + size;
    return bytes - size;
  }
};

/// Members give expressions, and throw `unsupported`.
class globals {
 public:
  /// For one in constant or global memory. The latter lie in the buffer `variables`.
  std::string address(const llvm::GlobalVariable& variable);
  std::string sampler(std::uint64_t settings);

  const std::string& definitions() const { return definitions_; }
  const std::string& first_contents() const { return contents_; }

 private:
  std::map<const llvm::GlobalVariable*, std::string> addresses_;
  std::map<std::uint64_t, std::string> samplers_;
  std::string definitions_;
  std::string contents_;
};

}  // namespace lanepack::lower
