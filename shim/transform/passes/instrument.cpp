#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"
#include "transform/passes/passes.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

void instrument(Function& kernel) {
  std::map<std::string, Value*> texts;
  for (Instruction& each : instructions(kernel)) {
    if (!is_site(each)) continue;
    const std::string text = place_of(each).text() + ": in kernel " + kernel.getName().str();
    Value*& known = texts[text];
    if (known == nullptr) known = IRBuilder<>(&each).CreateGlobalString(text, "", global_space);
    each.setOperand(site_place, known);
  }
}

}  // namespace lanepack::detail::transform
