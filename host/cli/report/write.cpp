#include "report/write.hpp"

#include <cmath>
#include <iostream>

#include "common/clock.hpp"
#include "files/output_file.hpp"
#include "files/streams.hpp"
#include "report/page.hpp"
#include "system/self.hpp"

namespace lanepack::cli {

void write_report(const target_options& target, const report_options& options) {
  if (!(options.budget <= 86400)) throw error("--budget is a number of seconds, up to a day");
  const moment start = moment::clock::now();
  reserve_standard_descriptors();
  std::optional<output_file> output;
  if (options.output != standard_stream) output.emplace(options.output);
  const device_description device = describe_device(find_device(target.device));
  device.require_own_times();

  const auto step = [&](std::vector<std::string> command, double seconds) {
    std::cerr << "Running " << command[0] << ", for at most " << std::lround(seconds) << " s\n";
    const auto pass = [&](const char* name, bool given, const std::string& value) {
      if (given) command.push_back(name + value);
    };
    pass("--device=", !target.device.empty(), target.device);
    pass("--backend=", !target.forced.backend.empty(), target.forced.backend);
    pass("--width=", target.forced.width != 0, std::to_string(target.forced.width));
    pass("--items=", options.items != 0 && command[0] != "check", std::to_string(options.items));
    return run_step(std::move(command), seconds);
  };
  const step_result checked = step({"check", "--quick"}, options.budget * 3 / 8);
  const step_result timed = step({"bench"}, options.budget / 4);
  const step_result tuned =
      step({"tune", "--json", "--dry-run", "--budget", std::to_string(options.budget / 4)},
           std::max(options.budget - seconds_since(start), 0.0));

  const std::string page = report_page(device, checked, timed, tuned);
  if (output) {
    output->contents().write(0, page.data(), page.size());
    output->commit();
    std::cout << "Wrote " << options.output
              << ". Nothing was sent or saved besides; `lanepack tune` saves a choice.\n";
  } else {
    std::cout << page;
  }
  if (!(checked.failure + timed.failure + tuned.failure).empty())
    throw error("a step did not succeed, which the report describes");
}

}  // namespace lanepack::cli
