#include <lanepack/error.hpp>

#include "base/system/memory_file.hpp"
#include "simulator/decode/listing.hpp"

namespace lanepack::simulator {

std::string disassemble(family isa, std::string_view machine_code) {
  const char* platform = std::array{"-p=9", "-p=12p1", "-p=12p71"}[size_t(isa)];
  const detail::memory_file code(machine_code);
  detail::finished done = detail::run_process(
      {"iga64", "--disassemble", "--numeric-labels", "--color=never", platform, "-Xprint-pc",
       "-Xprint-hex-floats", "-Xno-print-ldst", "-Xno-print-bfnexprs", code.path()},
      {});
  // It prints nothing unless it has decoded all.
  if (done.output.empty()) throw error("Intel's disassembler, iga64, failed: " + done.errors);
  return std::move(done.output);
}

}  // namespace lanepack::simulator
