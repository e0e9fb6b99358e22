#include "lower/program.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "lower/c_types.hpp"
#include "lower/flatten.hpp"
#include "lower/kernel_printer.hpp"
#include "lower/kernels.hpp"
#include "lower/lockstep.hpp"
#include "lower/refusal.hpp"
#include "lower/signature.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

class linked_objects {
 public:
  explicit linked_objects(const std::vector<std::string>& objects) {
    context_.setDiagnosticHandler(std::make_unique<collector>(messages_));
    for (const std::string& bitcode : objects) {
      auto parsed = parseBitcodeFile({bitcode, "object"}, context_);
      if (!parsed) throw refusal("error: " + toString(parsed.takeError()) + "\n");
      add(std::move(*parsed), Linker::None);
    }
  }

  void add_needed(const std::filesystem::path& library) {
    SMDiagnostic failure;
    auto parsed = getLazyIRFileModule(library.string(), failure, context_);
    if (!parsed) throw refusal(library.string() + ": " + failure.getMessage().str() + "\n");
    add(std::move(parsed), Linker::LinkOnlyNeeded);
  }

  Module& whole() { return *whole_; }

 private:
  struct collector : DiagnosticHandler {
    explicit collector(std::string& messages) : out(messages) {}
    bool handleDiagnostics(const DiagnosticInfo& message) override {
      DiagnosticPrinterRawOStream printer(out);
      message.print(printer);
      return true;
    }
    raw_string_ostream out;
  };

  void add(std::unique_ptr<Module> more, unsigned flags) {
    if (!whole_) {
      whole_ = std::move(more);
    } else if (Linker::linkModules(*whole_, std::move(more), flags)) {
      throw refusal("error: " + messages_ + "\n");
    }
  }

  std::string messages_;
  LLVMContext context_;
  std::unique_ptr<Module> whole_;
};

std::string run_time_support(const machine& target) {
  return "#define LP_CPU_CHECKS " + std::to_string(target.checks) + "\n" +
         detail::expand_includes("lanepack", "#include \"runtime/runtime.h\"\n",
                                 {&detail::lower_kernels()});
}

}  // namespace

std::string archive(const std::vector<std::string>& objects) {
  std::string bitcode;
  raw_string_ostream out(bitcode);
  WriteBitcodeToFile(linked_objects(objects).whole(), out);
  return bitcode;
}

reply transform(const std::vector<std::string>& objects, const std::filesystem::path& built_ins,
                const machine& target) {
  linked_objects program(objects);
  program.add_needed(built_ins);
  reply made{outcome::done};
  globals outside;
  std::string code;
  for (Function* function : flatten(program.whole())) {
    kernel& facts = made.kernels[function->getName().str()] = describe(*function, target);
    settle(*function, "__lp_width", facts.width);
    settle(*function, "__lp_checks", target.checks);
    simplify(*function);
    if (target.lockstep) keep_in_lockstep(*function);
    code += print_kernel(*function, facts, outside, target.checks != 0);
  }
  made.source = run_time_support(target) + type_definitions(code) + outside.definitions() + code;
  made.variables = outside.first_contents();
  return made;
}

}  // namespace lanepack::lower
