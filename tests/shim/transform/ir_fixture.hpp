// A module to run a pass on, which needs no device. It must be valid when the test ends.
#pragma once

#include <gtest/gtest.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include "transform/front/clang.hpp"
#include "transform/front/objects.hpp"
#include "transform/ir/stretches.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

class ir_test : public testing::Test {
 protected:
  /// These return the function `k`.
  Function& from_ir(const std::string& text) {
#if LLVM_VERSION_MAJOR == 15
    context_.setOpaquePointers(true);
#endif
    SMDiagnostic failure;
    parsed_ = parseAssemblyString(text, failure, context_);
    if (!parsed_) throw std::runtime_error(failure.getMessage().str());
    return *(module_ = parsed_.get())->getFunction("k");
  }

  Function& from_source(const std::string& source) {
    const finished compiled = compile({task::compile, target, source});
    if (!compiled.succeeded) throw std::runtime_error(compiled.errors);
    linked_ = std::make_unique<linked_objects>(std::vector{compiled.output});
    linked_->add_needed(LANEPACK_BUILT_INS);
    return *(module_ = &linked_->whole())->getFunction("k");
  }

  Function& flat(const std::string& source) {
    Module& module = *from_source(source).getParent();
    fix_checks(module, target.checks);
    Function& kernel = *flatten(module).front();
    specialise(kernel, target.width);
    return kernel;
  }

  void TearDown() override { EXPECT_FALSE(module_ != nullptr && verifyModule(*module_, &errs())); }
  /// For a module that a refusal has left half done.
  void forget() { module_ = nullptr; }

  machine target{8, {8, 16}, {"cl_khr_subgroups", "cl_khr_fp16"}, 1};

 private:
  LLVMContext context_;
  std::unique_ptr<Module> parsed_;
  std::unique_ptr<linked_objects> linked_;
  Module* module_ = nullptr;
};

inline std::vector<CallInst*> calls_in(Function& function, StringRef prefix) {
  std::vector<CallInst*> found;
  for (Instruction& each : instructions(function)) {
    if (calls(each, prefix)) found.push_back(cast<CallInst>(&each));
  }
  return found;
}

template <class Kind>
size_t count_of(Function& function) {
  return count_if(instructions(function), [](const Instruction& each) { return isa<Kind>(each); });
}

inline std::uint64_t number_in(const CallInst* call, unsigned argument) {
  return cast<ConstantInt>(call->getArgOperand(argument))->getZExtValue();
}

template <class Work>
std::string refusal_from(Work work) try {
  work();
  return "no refusal";
} catch (const refusal& reason) {
  return reason.what();
}

}  // namespace lanepack::detail::transform
