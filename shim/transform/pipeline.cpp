#include "transform/pipeline.hpp"

#include "device/sources.hpp"
#include "transform/emit/printer.hpp"
#include "transform/passes/passes.hpp"
#include "transform/signature.hpp"

namespace lanepack::detail {
const source_files& transform_support();
}

namespace lanepack::detail::transform {

reply run_pipeline(llvm::Module& module, const machine& target) {
  reply made{outcome::done};
  variable_buffer variables;
  for (llvm::Function* function : flatten(module)) {
    kernel& facts = made.kernels[function->getName().str()] = describe(*function, target);
    name_handles(*function);
    specialise(*function, facts.width, target.checks);
    if (target.lockstep) order(*function);
    if (target.checks != 0) instrument(*function);
    facts.local_bytes = place_variables(*function, variables);
    cut(*function);
    facts.frame_bytes = make_frames(*function, facts.width);
    loop_over_lanes(*function, facts.width);
    schedule(*function, facts);
  }
  made.variables = variables.contents;
  made.source = "#define LP_CPU_CHECKS " + std::to_string(target.checks) + "\n" +
                expand_includes("lanepack", "#include \"runtime/support/support.h\"\n",
                                {&transform_support()}) +
                print(module);
  return made;
}

}  // namespace lanepack::detail::transform
