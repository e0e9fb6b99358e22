// Parses the command line. Each command is a function in a file of its own, which knows no CLI11.
#include <CLI/CLI.hpp>
#include <iostream>

#include "bench.hpp"
#include "compact.hpp"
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

  compact_options files;
  CLI::App* compacting = add_command("compact", "Write the kept items of an array as a .npy file");
  compacting->add_option("IN", files.input, "A .npy, .safetensors or raw binary file")->required();
  compacting->add_option("--where", files.where, "Keep where this expression in x and i holds")
      ->type_name("EXPR")
      ->excludes(compacting->add_option("--mask", files.mask, "Keep where this array is not zero")
                     ->type_name("FILE"));
  compacting->add_option("-o,--output", files.output, "The .npy file to write")->required();
  compacting->add_flag("--indices", files.indices, "Write the kept items' indices instead");
  compacting->add_option("--dtype", files.dtype, "The type of a raw input, such as float32");
  compacting->add_option("--tensor", files.tensor, "Which tensor of a .safetensors file");
  compacting->callback([&] { compact(target, files); });

  std::int64_t items = 0;
  CLI::App* timing = add_command("bench", "Check and time copy_if on a built-in sample");
  timing->add_option("--items", items, "The sample's size")->check(CLI::PositiveNumber);
  timing->callback([&] { bench(target, items); });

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
