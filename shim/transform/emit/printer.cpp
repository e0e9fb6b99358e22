#include "transform/emit/printer.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/VectorUtils.h>

#include <map>

#include "transform/emit/c_types.hpp"
#include "transform/emit/expressions.hpp"
#include "transform/ir/memory.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

std::string aligned(MaybeAlign alignment) {
  return " __attribute__((aligned(" + std::to_string(alignment.valueOrOne().value()) + ")))";
}

/// What stands before the functions. Each member defines a thing once, and gives its expression.
struct file_scope {
  std::string text;
  std::map<const Value*, std::string> names;

  std::string constant(const GlobalVariable& variable) {
    const auto [known, is_new] =
        names.try_emplace(&variable, "lp_cpu_constant" + std::to_string(names.size()));
    if (is_new) {
      text += "static constant uchar " + known->second + "[]" + aligned(variable.getAlign()) +
              " = " + c_string(bytes_of(variable)) + ";\n";
    }
    return "LP_CPU_ADDRESS(" + known->second + ")";
  }

  std::string sampler(const ConstantInt& settings) {
    const std::string number = std::to_string(settings.getZExtValue());
    const auto [known, is_new] = names.try_emplace(&settings, "lp_cpu_sampler" + number);
    if (is_new) text += "constant sampler_t " + known->second + " = " + number + ";\n";
    return known->second;
  }
};

std::string parameter_type(const Argument& parameter) {
  if (const Attribute handle = handle_of(parameter); handle.isValid()) {
    if (handle.getValueAsString() == "pipe") throw unsupported("pipes");
    return handle.getValueAsString().str();
  }
  return c_type(parameter.getType());
}

/// It is an expression wherever it is used, and needs no statement.
bool is_spelt_out(const Instruction& value) {
  if (const auto* address = dyn_cast<GetElementPtrInst>(&value))
    return isa<Argument>(address->getPointerOperand()) && address->hasAllConstantIndices();
  return isa<AllocaInst>(value) || calls(value, "__translate_sampler_initializer");
}

/// A splat is printed from its scalar.
bool only_starts_a_splat(const Instruction& value) {
  return isa<InsertElementInst>(value) && all_of(value.users(), [&](const User* user) {
           return getSplatValue(user) == value.getOperand(1) && user->getOperand(0) == &value;
         });
}

class function_printer {
 public:
  function_printer(file_scope& outside, const DataLayout& sizes)
      : outside_(outside), sizes_(sizes) {}

  std::string print(const Function& function) {
    const Instruction* current = nullptr;
    try {
      for (const BasicBlock& block : function) {
        body_ << label(&block) << ":;\n";
        for (const Instruction& each : block) statement(*(current = &each));
      }
      current = nullptr;
      std::vector<std::string> parameters;
      for (const Argument& each : function.args())
        parameters.push_back(parameter_type(each) + " " + variable(each));
      return (function.hasFnAttribute(inline_attribute) ? "LP_CPU_INLINE " : "LP_CPU_PART ") +
             (function.getReturnType()->isVoidTy() ? "void" : c_type(function.getReturnType())) +
             " " + function.getName().str() + "(" + join(parameters, ", ") + ") {\n" +
             declarations_ + body_.str() + "}\n";
    } catch (const unsupported& what) {
      throw refusal(current != nullptr ? place_of(*current) : place_of(function), what);
    }
  }

 private:
  std::string label(const BasicBlock* block) {
    return "b" + std::to_string(labels_.try_emplace(block, labels_.size()).first->second);
  }

  /// An alloca's variable is what it points to.
  std::string variable(const Value& value) {
    const auto [known, is_new] = variables_.try_emplace(&value, variables_.size());
    std::string name = "v" + std::to_string(known->second);
    if (!is_new || isa<Argument>(value)) return name;
    const auto* room = dyn_cast<AllocaInst>(&value);
    const Type* type = room != nullptr ? room->getAllocatedType() : value.getType();
    if (room != nullptr && type->isArrayTy()) {
      declarations_ += c_type(type->getArrayElementType()) + " " + name + "[" +
                       std::to_string(type->getArrayNumElements()) + "]" +
                       aligned(room->getAlign()) + ";\n";
    } else {
      declarations_ += c_type(type) + " " + name + ";\n";
    }
    return name;
  }

  std::string name_of(const Value& value) {
    if (const auto* global = dyn_cast<GlobalVariable>(&value)) return outside_.constant(*global);
    if (const auto* constant = dyn_cast<Constant>(&value))
      return constant_text(*constant, name_, sizes_);
    if (isa<Argument>(value)) return variable(value);
    const auto& made = cast<Instruction>(value);
    if (!is_spelt_out(made)) return variable(made);
    if (isa<AllocaInst>(made)) return "LP_CPU_ADDRESS(&" + variable(made) + ")";
    if (isa<CallInst>(made)) return outside_.sampler(*cast<ConstantInt>(made.getOperand(0)));
    return "(" + operation_text(made, name_, sizes_) + ")";
  }

  /// What a load or a store reaches. Empty if its type in C is wider.
  std::string cell(const Instruction& access, const Value& pointer, Type* type) {
    const auto* room = dyn_cast<AllocaInst>(&pointer);
    if (room != nullptr && room->getAllocatedType() == type) return variable(pointer);
    const bool is_typed = access.hasMetadata(typed_access);
    if (!is_typed && !isPowerOf2_64(sizes_.getTypeStoreSize(type))) return "";
    return (access.isVolatile() ? "*(volatile global " : "*(global ") +
           (is_typed ? c_type(type) : memory_type(type)) + "*)" + name_of(pointer);
  }

  void access(const Instruction& access, const Value& pointer, const Value& value) {
    if (access.isAtomic()) throw unsupported("clang's own atomics");
    const bool loads = &access == &value;
    if (const std::string whole = cell(access, pointer, value.getType()); !whole.empty()) {
      body_ << (loads ? name_of(value) + " = " + whole : whole + " = " + name_of(value)) << ";\n";
      return;
    }
    body_ << "{ " << c_type(value.getType()) << " held = " << (loads ? "0" : name_of(value))
          << "; __builtin_memcpy("
          << (loads ? "&held, " + name_of(pointer) : name_of(pointer) + ", &held") << ", "
          << sizes_.getTypeStoreSize(value.getType()).getKnownMinValue() << "); "
          << (loads ? name_of(value) + " = held; }\n" : "}\n");
  }

  void statement(const Instruction& each) {
    if (is_spelt_out(each) || isa<PHINode>(each) || only_starts_a_splat(each)) return;
    if (each.isTerminator()) {
      leave(each);
    } else if (isa<LoadInst>(each)) {
      access(each, *each.getOperand(0), each);
    } else if (isa<StoreInst>(each)) {
      access(each, *each.getOperand(1), *each.getOperand(0));
    } else if (const auto* call = dyn_cast<CallInst>(&each)) {
      // If the driver lacks the function, its message then names the user's line.
      const place where = place_of(each);
      body_ << "#line " << where.line << ' ' << c_string(where.file) << '\n'
            << (each.use_empty() ? "" : variable(each) + " = ") << call_text(*call, name_) << ";\n";
    } else {
      body_ << variable(each) << " = " << operation_text(each, name_, sizes_) << ";\n";
    }
  }

  void leave(const Instruction& last) {
    const BasicBlock* from = last.getParent();
    if (const auto* choice = dyn_cast<SwitchInst>(&last)) {
      body_ << "switch (" << name_of(*choice->getCondition()) << ") {\n";
      for (const auto& arm : choice->cases()) {
        body_ << "case " << name_of(*arm.getCaseValue()) << ": ";
        jump(from, arm.getCaseSuccessor());
      }
      body_ << "}\n";
      jump(from, choice->getDefaultDest());
    } else if (const auto* branch = dyn_cast<BranchInst>(&last)) {
      if (branch->isConditional()) body_ << "if (" << name_of(*branch->getCondition()) << ") ";
      for (unsigned k = 0; k < branch->getNumSuccessors(); ++k) jump(from, branch->getSuccessor(k));
    } else if (last.getNumSuccessors() == 0) {
      body_ << "return" << (last.getNumOperands() != 0 ? " " + name_of(*last.getOperand(0)) : "")
            << ";\n";
    } else {
      throw unsupported("computed jumps");
    }
  }

  /// All the phis read before any is written.
  void jump(const BasicBlock* from, const BasicBlock* to) {
    std::string writes;
    unsigned count = 0;
    body_ << "{ ";
    for (const PHINode& phi : to->phis()) {
      const std::string held = "p" + std::to_string(count++);
      body_ << "const " << c_type(phi.getType()) << ' ' << held << " = "
            << name_of(*phi.getIncomingValueForBlock(from)) << "; ";
      writes += variable(phi) + " = " + held + "; ";
    }
    body_ << writes << "goto " << label(to) << "; }\n";
  }

  file_scope& outside_;
  const DataLayout& sizes_;
  const namer name_ = [this](const Value& value) { return name_of(value); };
  std::map<const Value*, size_t> variables_;
  std::map<const BasicBlock*, size_t> labels_;
  std::string declarations_;
  std::string body_text_;
  raw_string_ostream body_{body_text_};
};

}  // namespace

std::string print(const Module& module) {
  file_scope outside;
  std::string functions;
  for (const Function& each : module) {
    if (!each.isDeclaration())
      functions += function_printer(outside, module.getDataLayout()).print(each);
  }
  return type_definitions(functions) + outside.text + functions;
}

}  // namespace lanepack::detail::transform
