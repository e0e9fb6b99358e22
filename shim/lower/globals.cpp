#include "lower/globals.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "lower/c_types.hpp"
#include "lower/calls.hpp"
#include "lower/refusal.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

std::string bytes_of(const GlobalVariable& variable) {
  const std::string name = "'" + variable.getName().str() + "'";
  if (!variable.hasInitializer()) throw unsupported(name + ", which is declared and not defined");
  const DataLayout& sizes = variable.getParent()->getDataLayout();
  auto* value = const_cast<Constant*>(variable.getInitializer());
  std::string bytes(sizes.getTypeAllocSize(value->getType()), '\0');
  for (size_t k = 0; k < bytes.size() && !value->isNullValue(); ++k) {
    const Constant* byte =
        ConstantFoldLoadFromConst(value, Type::getInt8Ty(value->getContext()), APInt(64, k), sizes);
    if (isa_and_nonnull<UndefValue>(byte)) continue;
    if (!isa_and_nonnull<ConstantInt>(byte))
      throw unsupported("an address in the value of " + name);
    bytes[k] = static_cast<char>(cast<ConstantInt>(byte)->getZExtValue());
  }
  return bytes;
}

}  // namespace

std::string globals::address(const GlobalVariable& variable) {
  std::string& text = addresses_[&variable];
  if (!text.empty()) return text;
  const std::string bytes = bytes_of(variable);
  const Align alignment = variable.getAlign().valueOrOne();
  if (variable.getAddressSpace() == global_space && !variable.isConstant()) {
    contents_.resize(alignTo(contents_.size(), alignment));
    text = "(variables + " + std::to_string(contents_.size()) + ")";
    contents_ += bytes;
    return text;
  }
  const std::string name = "lp_cpu_constant" + std::to_string(addresses_.size());
  definitions_ += "static constant uchar " + name + "[] __attribute__((aligned(" +
                  std::to_string(alignment.value()) + "))) = " + c_string(bytes) + ";\n";
  return text = "LP_CPU_ADDRESS(" + name + ")";
}

std::string globals::sampler(std::uint64_t settings) {
  std::string& name = samplers_[settings];
  if (name.empty()) {
    name = "lp_cpu_sampler" + std::to_string(settings);
    definitions_ += "constant sampler_t " + name + " = " + std::to_string(settings) + ";\n";
  }
  return name;
}

}  // namespace lanepack::lower
