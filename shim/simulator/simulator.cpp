#include "simulator/simulator.hpp"

#include "simulator/decode/listing.hpp"
#include "simulator/execute/fault.hpp"
#include "simulator/machine/machine.hpp"

namespace lanepack::simulator {

kernel_code::kernel_code(family isa, std::string_view machine_code)
    : program_(std::make_shared<program>(isa, disassemble(isa, machine_code))) {}

profile kernel_code::run(const launch& given, const settings& how) const {
  try {
    return machine(*program_, given, how).run();
  } catch (const fault& why) {
    throw error("kernel " + given.kernel + ": " + why.what());
  }
}

unsigned kernel_code::thread_slots(family isa) { return model_of(isa).threads(); }

}  // namespace lanepack::simulator
