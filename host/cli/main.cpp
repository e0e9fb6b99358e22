// Parses the command line. Each command is a function in a file of its own, which knows no CLI11.
#include <CLI/CLI.hpp>
#include <iostream>

#include "target_options.hpp"

namespace lanepack::cli {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Subgroup operations and stream compaction for every OpenCL device", "lanepack");
  app.set_version_flag("--version", LANEPACK_VERSION);
  app.require_subcommand(1);

  target_options target;
  const auto add_command = [&](const char* name, const char* summary) {
    CLI::App* command = app.add_subcommand(name, summary);
    command->add_option("--device", target.device, "Index, 'gpu', 'cpu', or part of a name");
    command->add_option("--backend", target.forced.backend, "Force a back end");
    command->add_option("--width", target.forced.width, "Force a subgroup width")
        ->check(CLI::PositiveNumber);
    return command;
  };

  CLI11_PARSE(app, argc, argv);
  return 0;
}

}  // namespace
}  // namespace lanepack::cli

int main(int argc, char** argv) {
  try {
    return lanepack::cli::run(argc, argv);
  } catch (const std::exception& failure) {
    std::cerr << "lanepack: " << failure.what() << '\n';
    return 1;
  }
}
