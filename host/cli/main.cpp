// Parses the command line. Each command is a function in a file of its own, which knows no CLI11.
#include <CLI/CLI.hpp>
#include <algorithm>

#include "commands/bench.hpp"
#include "commands/check.hpp"
#include "commands/compile.hpp"
#include "commands/devices.hpp"
#include "commands/flags.hpp"
#include "common/failures.hpp"
#include "common/target_options.hpp"
#include "compact/compact.hpp"
#include "report/write.hpp"
#include "run/run.hpp"
#include "system/self.hpp"
#include "tuner/simulated.hpp"
#include "tuner/tune.hpp"
#include "tuner/worker.hpp"

namespace lanepack::cli {
namespace {

int report_layer() {
  return runner::report_layer(divert_standard_output().number());  // A driver may chatter there.
}

int run_under_layer(const target_options& target, runner::run_options options) {
  options.device = target.device;
  options.backend = target.forced.backend;
  return runner::run_under_layer({own_path(), restore_inherited_signals}, options);
}

int run(std::vector<std::string> words) {
  CLI::App app("Subgroup operations and stream compaction for every OpenCL device", "lanepack");
  app.set_version_flag("--version", LANEPACK_VERSION_STRING);
  app.require_subcommand(1);
  app.allow_windows_style_options(false);  // /data/in.npy is a path.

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
  CLI::App* compacting =
      add_command("compact", "Write the kept items of an array as .npy or .safetensors");
  compacting
      ->add_option("IN", files.input,
                   "A .npy, .npz, .safetensors, shard index or raw binary file; - is stdin")
      ->required();
  compacting->add_option("--where", files.where, "Keep where this expression in x and i holds")
      ->type_name("EXPR")
      ->excludes(compacting->add_option("--mask", files.mask, "Keep where this array is not zero")
                     ->type_name("FILE"));
  CLI::Option* topmost =
      compacting
          ->add_option("--top", files.top,
                       "Keep this many of the largest items, or a share such as 10%")
          ->type_name("K")
          ->excludes("--where", "--mask");
  compacting
      ->add_option("--by", files.by, "What --top goes by: an expression in x, by default fabs(x)")
      ->type_name("EXPR")
      ->needs(topmost);
  compacting
      ->add_option("-o,--output", files.output,
                   "The .npy or .safetensors file to write; - is stdout")
      ->required();
  compacting->add_option("--format", files.format, "What to write, whatever the output's name")
      ->check(CLI::IsMember({"npy", "safetensors"}));
  compacting->add_flag("--indices", files.indices, "Write the kept items' indices instead");
  CLI::Option* typed =
      compacting->add_option("--dtype", files.dtype, "The type of a raw input, such as float32");
  compacting->add_flag("--raw", files.raw, "Read the input as raw items, whatever it looks like")
      ->needs(typed);
  compacting->add_option("--tensor", files.tensor, "Which array of a .npz, .safetensors or index")
      ->type_name("NAME");
  compacting
      ->add_option("--mask-tensor", files.mask_tensor,
                   "Which array is the mask: of --mask's file, or else of IN")
      ->type_name("NAME")
      ->excludes("--where", "--top");
  compacting->callback([&] { compact(target, files); });

  std::int64_t items = 0;
  CLI::App* timing = add_command("bench", "Check and time copy_if on a built-in sample");
  timing->add_option("--items", items, "The sample's size")->check(CLI::PositiveNumber);
  timing->callback([&] { bench(target, items); });

  tune_options tuning;
  CLI::App* tuner = add_command("tune", "Find the fastest variant for a device, and save it");
  tuner
      ->add_option("--algorithm", tuning.task.algorithm,
                   "What to tune; select is copy_if and its family")
      ->check(CLI::IsMember(algorithm_names()))
      ->capture_default_str();
  tuner->add_option("--item-bytes", tuning.task.item_bytes, "The size of an item")
      ->check(CLI::IsMember({1, 2, 4, 8, 16}))
      ->capture_default_str();
  CLI::Option* offline = tuner
                             ->add_option("--offline", tuning.offline,
                                          "Count and model for an absent Intel GPU, such as skl")
                             ->type_name("TARGET");
  CLI::Option* source = tuner->add_option("--source", tuning.source, "Compile a kernel of your own")
                            ->type_name("FILE")
                            ->needs(offline);
  tuner->add_option("--options", tuning.build_options, "More build options")->needs(offline);
  tuner->add_option("--budget", tuning.budget, "Seconds to spend")
      ->check(CLI::PositiveNumber)
      ->capture_default_str()
      ->excludes(offline);
  tuner->add_option("--items", tuning.task.items, "The sample's size")
      ->check(CLI::PositiveNumber)
      ->excludes(source);
  tuner->add_flag("--dry-run", tuning.dry_run, "Save nothing");
  tuner->add_flag("--json", tuning.as_json, "Print JSON");
  tuner->callback([&] { *offline ? tune_offline(target.forced, tuning) : tune(target, tuning); });
  app.add_subcommand("tune-worker")->group("")->callback(serve_tuner);
  app.add_subcommand("tune-sample")
      ->group("")
      ->add_option_function<std::string>("job", serve_sample);

  report_options page;
  CLI::App* describing =
      add_command("report", "Check, time and tune a device, for one Markdown page");
  describing->add_option("-o,--output", page.output, "The file to write; - is stdout")
      ->capture_default_str();
  describing->add_option("--budget", page.budget, "The most seconds to spend")
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  describing->add_option("--items", page.items, "The sample's size")->check(CLI::PositiveNumber);
  describing->callback([&] { write_report(target, page); });

  bool as_json = false;
  CLI::App* listing = add_command("devices", "Show what each device claims, passes and is given");
  listing->add_flag("--json", as_json, "Print JSON");
  listing->callback([&] { print_devices(target, as_json); });

  add_command("flags", "Print the build options for kernels that use lanepack/subgroup.h")
      ->callback([&] { print_flags(target); });

  compile_options kernels;
  CLI::App* compiling =
      app.add_subcommand("compile", "Rewrite subgroup kernels as plain OpenCL C for PoCL");
  compiling->add_option("FILE", kernels.input, "OpenCL C; - is stdin")->required();
  compiling->add_option("-o,--output", kernels.output, "The file to write; - is stdout")
      ->required();
  compiling->add_option("--width", kernels.width, "For each kernel that requires none")
      ->check(CLI::IsMember({8, 16, 32, 64}));
  compiling->add_option("--options", kernels.build_options, "Build options, as in --options=-DN=4");
  compiling->callback([&] { compile(kernels); });

  std::string header = "subgroup.h";
  CLI::App* vendoring = app.add_subcommand("header", "Print a kernel header as one file");
  vendoring->add_option("NAME", header, "subgroup.h, subgroup_vector.h, work_group.h or khronos.h");
  vendoring->callback([&] { print_header(header); });

  check_options depth;
  CLI::App* checking = add_command("check", "Run every subgroup operation against a reference");
  checking->add_flag("--full", depth.full, "Every type, and more work-group shapes")
      ->excludes(checking->add_flag("--quick", depth.quick, "One program a back end and width"));
  checking->callback([&] { check(target, depth); });

  int status = 0;
  runner::run_options layered;
  CLI::App* running = add_command("run", "Run a program with standard subgroups: run -- CMD...");
  running->remove_option(running->get_option("--width"));
  std::vector<std::string> widths;
  running->add_option("--width", widths, "Force a subgroup width, or on a CPU one kernel's")
      ->type_name("N|KERNEL=N")
      ->allow_extra_args(false);
  running->add_flag("--intel", layered.intel, "Add Intel's subgroup extensions, at width 8");
  running->add_option("--like", layered.like, "Present the CPU as skl, tgllp, dg2, lnl or gfx906")
      ->type_name("TARGET");
  CLI::Option* checked = running->add_flag("--check", layered.check,
                                           "Report misuse of subgroups and barriers on the CPU");
  running
      ->add_flag("--check-shuffles", layered.check_shuffles,
                 "Also shuffles from absent or inactive lanes")
      ->needs(checked);
  CLI::Option* simulated = running
                               ->add_option("--simulate", layered.simulate,
                                            "Execute Intel's machine code for skl, tgllp or dg2")
                               ->type_name("TARGET")
                               ->excludes("--device", "--backend", "--intel", "--like", "--check");
  running->add_option("--profile", layered.profile_file, "Write each launch's counts as JSON")
      ->type_name("FILE")
      ->needs(simulated);
  running->add_option("--listing", layered.listing_file, "Write each kernel's code with counts")
      ->type_name("FILE")
      ->needs(simulated);
  running
      ->add_option("--max-instructions", layered.max_instructions,
                   "Report a hang if no thread ends in so many")
      ->check(CLI::PositiveNumber)
      ->needs(simulated);
  const CLI::Option* seeded =
      running->add_option("--seed", layered.seed, "Of the order in which lanes or threads run")
          ->capture_default_str();
  running
      ->add_flag("--lockstep", layered.lockstep,
                 "Keep lanes in step through local memory, as without --check")
      ->needs(checked);
  const CLI::Option* reporting = running->add_flag(runner::report_option)->group("");
  running->footer("The program and its arguments follow --.");
  running->callback([&] {
    if (*seeded && !*checked && !*simulated)
      throw CLI::RequiresError("--seed", "--check or --simulate");
    if (*simulated && layered.simulate.empty())
      throw CLI::ValidationError("--simulate", "name a GPU, such as tgllp");
    for (const std::string& each : widths) {
      if (each.find('=') != std::string::npos) {
        layered.kernel_widths.push_back(each);
      } else if (layered.width != 0 || !CLI::detail::lexical_cast(each, layered.width) ||
                 layered.width == 0) {
        throw CLI::ValidationError("--width",
                                   "give one positive number, and any KERNEL=N; not " + each);
      }
    }
    status = *reporting ? report_layer() : run_under_layer(target, layered);
  });
  // CLI11 would split an argument such as [a,b], so it never sees the program's.
  if (words.size() > 1 && words[1] == running->get_name()) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (dashes != words.end()) layered.command.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  } else {
    watch_for_crashes();
  }

  // For want of a value there, it would take the next word.
  words.erase(std::remove(words.begin(), words.end(), "--options="), words.end());

  std::vector<const char*> arguments;
  arguments.reserve(words.size());
  for (const std::string& word : words) arguments.push_back(word.c_str());
  CLI11_PARSE(app, static_cast<int>(arguments.size()), arguments.data());
  return status;
}

}  // namespace
}  // namespace lanepack::cli

int main(int argc, char** argv) {
  using namespace lanepack::cli;
  return reporting_failures([&] { return run(start_command(argc, argv)); });
}
