#include "simulator/simulator.hpp"

#include <cfenv>

#include "simulator/decode/listing.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/machine/machine.hpp"

namespace lanepack::simulator {
namespace {

/// The program may round another way, flush denormals or trap.
class default_float_modes {
 public:
  default_float_modes() {
    std::fegetenv(&theirs_);
    std::fesetenv(FE_DFL_ENV);
  }
  default_float_modes(const default_float_modes&) = delete;
  default_float_modes& operator=(const default_float_modes&) = delete;
  ~default_float_modes() { std::fesetenv(&theirs_); }

 private:
  std::fenv_t theirs_{};
};

}  // namespace

kernel_code::kernel_code(family isa, std::string_view machine_code)
    : program_(std::make_shared<program>(isa, disassemble(isa, machine_code))) {}

profile kernel_code::run(const launch& given, const settings& how) const {
  const default_float_modes modes;
  try {
    return machine(*program_, given, how).run();
  } catch (const fault& why) {
    throw error("kernel " + given.kernel + ": " + why.what());
  }
}

unsigned kernel_code::thread_slots(family isa) { return model_of(isa).threads(); }

}  // namespace lanepack::simulator
