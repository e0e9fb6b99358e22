#include "transform/pipeline.hpp"

#include <llvm/IR/Verifier.h>

#include "device/sources.hpp"
#include "transform/emit/printer.hpp"
#include "transform/passes/passes.hpp"
#include "transform/signature.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail {
const source_files& transform_support();
}

namespace lanepack::detail::transform {

reply run_pipeline(llvm::Module& module, const machine& target) {
  reply made{outcome::done};
  variable_buffer variables;
  std::set<std::string> remarks;
  fix_checks(module, target.checks);
  for (llvm::Function* function : flatten(module)) {
    kernel& facts = made.kernels[function->getName().str()] = describe(*function, target);
    name_handles(*function);
    specialise(*function, facts.width);
    if (target.lockstep) order(*function);
    if (target.checks != 0) instrument(*function);
    facts.local_bytes = place_variables(*function, variables);
    if (target.checks == 0) {
      make_versions(*function, facts, remarks);
      continue;
    }
    arrange(*function);
    cut(*function);
    facts.frame_bytes = make_frames(*function, facts.width);
    loop_over_lanes(*function, facts.width);
    schedule(*function, facts);
  }
  // The printer would turn a fault of the passes into a wrong result.
  std::string faults;
  llvm::raw_string_ostream out(faults);
  if (bool lines_only = false; verifyModule(module, &out, &lines_only))
    throw refusal("error: a fault in lanepack's transform: " + faults);
  for (const std::string& line : remarks) made.log += target.remarks ? line + "\n" : "";
  made.variables = variables.contents;
  made.source = "#define LP_CPU_CHECKS " + std::to_string(target.checks) + "\n" +
                expand_includes("lanepack",
                                target.checks == 0 ? "#include \"runtime/wide/wide.h\"\n"
                                                   : "#include \"runtime/checked/checked.h\"\n",
                                {&transform_support()}) +
                print(module);
  return made;
}

}  // namespace lanepack::detail::transform
