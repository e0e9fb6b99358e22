#include "transform/front/objects.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

struct collector : DiagnosticHandler {
  explicit collector(std::string& messages) : out(messages) {}
  bool handleDiagnostics(const DiagnosticInfo& message) override {
    DiagnosticPrinterRawOStream printer(out);
    message.print(printer);
    return true;
  }
  raw_string_ostream out;
};

}  // namespace

linked_objects::linked_objects(const std::vector<std::string>& objects) {
#if LLVM_VERSION_MAJOR == 15
  context_.setOpaquePointers(true);
#endif
  context_.setDiagnosticHandler(std::make_unique<collector>(messages_));
  for (const std::string& bitcode : objects) {
    auto parsed = parseBitcodeFile({bitcode, "object"}, context_);
    if (!parsed) throw refusal("error: " + toString(parsed.takeError()) + "\n");
    add(std::move(*parsed), Linker::None);
  }
}

void linked_objects::add_needed(const std::filesystem::path& library) {
  SMDiagnostic failure;
  auto parsed = getLazyIRFileModule(library.string(), failure, context_);
  if (!parsed) throw refusal(library.string() + ": " + failure.getMessage().str() + "\n");
  add(std::move(parsed), Linker::LinkOnlyNeeded);
}

std::string linked_objects::bitcode() const {
  std::string bytes;
  raw_string_ostream out(bytes);
  WriteBitcodeToFile(*whole_, out);
  return bytes;
}

void linked_objects::add(std::unique_ptr<Module> more, unsigned flags) {
  if (!whole_) {
    whole_ = std::move(more);
  } else if (Linker::linkModules(*whole_, std::move(more), flags)) {
    throw refusal("error: " + messages_ + "\n");
  }
}

}  // namespace lanepack::detail::transform
