// Objects, which are bitcode, as one module.
#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace lanepack::detail::transform {

/// Members throw `refusal`.
class linked_objects {
 public:
  explicit linked_objects(const std::vector<std::string>& objects);

  /// Takes from a file of bitcode the functions that the objects call.
  void add_needed(const std::filesystem::path& library);

  llvm::Module& whole() { return *whole_; }
  std::string bitcode() const;

 private:
  void add(std::unique_ptr<llvm::Module> more, unsigned flags);

  std::string messages_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> whole_;
};

}  // namespace lanepack::detail::transform
