#include "lower/kernel_printer.hpp"

#include <llvm/IR/Module.h>

#include "lower/calls.hpp"
#include "lower/signature.hpp"
#include "lower/stretch_printer.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

class kernel_printer {
 public:
  kernel_printer(Function& function, kernel& facts, globals& outside, bool checked)
      : function_(function),
        facts_(facts),
        prefix_("lp_cpu_kernel_" + function.getName().str() + "_"),
        parts_(divide(function)),
        frames_(function, parts_, facts.width),
        scope_{parts_, frames_, outside, facts.width, checked} {}

  std::string print() {
    facts_.frame_bytes = frames_.bytes();
    for (unsigned number = 0; number < parts_.stretches.size(); ++number) add_step(number);
    print_runner();
    print_entry();
    return text_;
  }

 private:
  void add_step(unsigned number) {
    const stretch& own = parts_.stretches[number];
    const printed_stretch printed = print_stretch(scope_, number, prefix_ + std::to_string(number));
    out_ << printed.definition;
    raw_string_ostream steps(steps_);
    steps << "step" << number << ": if (LP_CPU_WAITING(" << number << ") != 0) { ";
    if (own.site != nullptr && is_barrier(*own.site)) {
      facts_.together = true;
      steps << "lp_cpu_block(frame, " << number << ", " << scope_.place_text(*own.site)
            << "); continue; opened" << number << ": ";
      resumes_ += "case " + std::to_string(2 * number + 1) + ": goto opened" +
                  std::to_string(number) + ";\n";
    }
    steps << printed.call << " }\n";
    for (const auto [first, yields] : own.repeats) {
      steps << "if (LP_CPU_WAITING(" << first << ") != 0) ";
      if (!yields) {
        steps << "goto step" << first << ";\n";
        continue;
      }
      facts_.together = true;
      steps << "{ frame->resume = " << 2 * first << "; continue; }\n";
      resumes_ +=
          "case " + std::to_string(2 * first) + ": goto step" + std::to_string(first) + ";\n";
    }
  }

  /// It is apart from the kernel, so that no pass of PoCL's for work-groups touches it.
  void print_runner() {
    out_ << "LP_CPU_PART void " << prefix_ << "run(";
    for (const Argument& each : function_.args()) out_ << parameter_text(each) << ", ";
    out_ << "lp_cpu_schedule* schedule, lp_cpu_pointer variables, lp_cpu_pointer locals) {\n"
         << "for (global lp_cpu_frame* frame; (frame = lp_cpu_next(schedule)) != 0;) {\n"
         << "switch (frame->resume) {\n"
         << resumes_ << "}\n"
         << steps_ << "frame->state = LP_CPU_DONE;\n}\n}\n";
  }

  /// The driver checks the application's arguments against these parameters.
  void print_entry() {
    std::string parameters;
    std::string arguments;
    for (const Argument& each : function_.args()) {
      const std::string name = parameter_name(each);
      const unsigned space = facts_.parameters[each.getArgNo()].address_space;
      if (each.hasByValAttr()) {
        out_ << "typedef struct __attribute__((aligned("
             << each.getParamAlign().valueOrOne().value() << "))) { uchar bytes["
             << function_.getParent()->getDataLayout().getTypeAllocSize(each.getParamByValType())
             << "]; } " << prefix_ << name << ";\n";
        parameters.append(prefix_).append(name).append(" ").append(name);
        arguments += "LP_CPU_ADDRESS(&" + name + ")";
      } else if (each.getType()->isPointerTy() && handle_type(each).empty()) {
        parameters += space == local_space      ? "local"
                      : space == constant_space ? "constant"
                                                : "global";
        parameters += " uchar* " + name;
        arguments += "LP_CPU_ADDRESS(" + name + ")";
      } else {
        parameters += parameter_text(each);
        arguments += name;
      }
      parameters += ", ";
      arguments += ", ";
    }
    const std::uint64_t local_bytes = facts_.local_bytes = scope_.local_memory.bytes;
    out_ << "kernel void " << function_.getName() << '(' << parameters
         << "global lp_cpu_launch* launch, global uchar* frames, global uchar* variables) {\n";
    if (local_bytes != 0)
      out_ << "local uchar locals[" << local_bytes << "] __attribute__((aligned(128)));\n";
    out_ << "lp_cpu_schedule schedule = lp_cpu_begin(launch, frames, get_group_id(0), "
         << facts_.width << ", " << facts_.frame_bytes << ", " << parts_.stretches.size() << ", "
         << facts_.together << ");\n"
         << prefix_ << "run(" << arguments << "&schedule, variables, "
         << (local_bytes != 0 ? "LP_CPU_ADDRESS(locals)" : "0") << ");\n}\n";
  }

  const Function& function_;
  kernel& facts_;
  std::string prefix_;
  division parts_;
  frame_plan frames_;
  kernel_scope scope_;
  std::string steps_;
  std::string resumes_;
  std::string text_;
  raw_string_ostream out_{text_};
};

}  // namespace

std::string print_kernel(Function& function, kernel& facts, globals& outside, bool checked) {
  return kernel_printer(function, facts, outside, checked).print();
}

}  // namespace lanepack::lower
