#include "lower/stretch_printer.hpp"

#include <llvm/IR/Module.h>

#include <set>

#include "lower/c_types.hpp"
#include "lower/calls.hpp"
#include "lower/expressions.hpp"
#include "lower/refusal.hpp"
#include "lower/signature.hpp"

namespace lanepack::lower {
namespace {

using namespace llvm;

class stretch_printer {
 public:
  stretch_printer(kernel_scope& scope, unsigned number)
      : scope_(scope), number_(number), own_(scope.parts.stretches[number]) {}

  printed_stretch print(const std::string& function) {
    for (const BasicBlock* block : own_.blocks) {
      body_ << label(block) << ":;\n";
      for (const Instruction& each : *block) {
        try {
          statement(each);
        } catch (const unsupported& what) {
          throw refusal(place_of(each), what);
        }
      }
    }
    std::string parameters = "global lp_cpu_frame* frame";
    std::string arguments = "frame";
    for (const auto& [name, declaration] : parameters_) {
      parameters += ", " + declaration;
      arguments += ", " + name;
    }
    return {"LP_CPU_PART void " + function + "(" + parameters + ") {\n" + lane_loop() + "}\n",
            function + "(" + arguments + ");"};
  }

 private:
  std::string lane_loop() {
    std::string text;
    raw_string_ostream out(text);
    out << "const ulong lanes = LP_CPU_WAITING(" << number_ << ");\n"
        << "LP_CPU_WAITING(" << number_ << ") = 0;\n"
        << "ulong lane = lp_cpu_lowest(lanes);\n"
        << meeting_;
    for (const unsigned next : exits_) out << "ulong to" << next << " = 0;\n";
    out << "for (ulong left = lanes; left != 0; left = lp_cpu_without(left, lane)) {\n"
        << "lane = lp_cpu_pick(frame, left, " << scope_.width << ");\n"
        << declarations_ << body_.str() << "next:;\n}\n";
    // Where all lanes go the same way, the driver's compiler can drop their count.
    for (const unsigned next : exits_) {
      out << "LP_CPU_WAITING(" << next
          << ") |= " << (exits_.size() == 1 && !returns_ ? "lanes" : "to" + std::to_string(next))
          << ";\n";
    }
    return text;
  }

  std::string label(const BasicBlock* block) {
    return "b" + std::to_string(labels_.try_emplace(block, labels_.size()).first->second);
  }

  std::string variable(const Instruction& value) {
    std::string& known = variables_[&value];
    if (!known.empty()) return known;
    known = "v" + std::to_string(variables_.size());
    const BasicBlock* block = value.getParent();
    const bool is_earlier = scope_.parts.owner(block) != number_ ||
                            (isa<PHINode>(value) && scope_.parts.is_entry(block));
    declarations_ += c_type(value.getType()) + " " + known +
                     (is_earlier ? " = " + scope_.frames.slot(value) : "") + ";\n";
    return known;
  }

  std::string address(const GlobalVariable& global) {
    if (global.getAddressSpace() != local_space) {
      if (!global.isConstant()) parameters_["variables"] = "lp_cpu_pointer variables";
      return scope_.outside.address(global);
    }
    if (scope_.local_offsets.count(&global) == 0) {
      scope_.local_offsets[&global] = scope_.local_memory.add(
          global.getParent()->getDataLayout().getTypeAllocSize(global.getValueType()),
          global.getAlign().valueOrOne());
    }
    parameters_["locals"] = "lp_cpu_pointer locals";
    return "(locals + " + std::to_string(scope_.local_offsets[&global]) + ")";
  }

  std::string name_of(const Value& value) {
    if (const auto* global = dyn_cast<GlobalVariable>(&value)) return address(*global);
    if (const auto* constant = dyn_cast<Constant>(&value)) return constant_text(*constant, name_);
    if (const auto* parameter = dyn_cast<Argument>(&value)) {
      parameters_[parameter_name(*parameter)] = parameter_text(*parameter);
      return parameter_name(*parameter);
    }
    const auto& made = cast<Instruction>(value);
    if (calls(made, "__translate_sampler_initializer"))
      return scope_.outside.sampler(cast<ConstantInt>(made.getOperand(0))->getZExtValue());
    return frame_plan::is_fixed(made) ? scope_.frames.fixed(made) : variable(made);
  }

  /// The call runs once, before the loop, on the lowest lane's values.
  void meet(const CallInst& site) {
    meeting_ = site.use_empty() ? "" : "const " + c_type(site.getType()) + " met = ";
    meeting_ += callee_of(site) + "(frame, " + scope_.place_text(site) + ", lanes";
    for (const Value* given : site.args()) {
      const auto* made = dyn_cast<Instruction>(given);
      const bool is_saved = made != nullptr && !frame_plan::is_fixed(*made);
      meeting_ += ", " + (is_saved ? scope_.frames.slot(*made) : name_of(*given));
    }
    meeting_ += ");\n";
    if (!site.use_empty()) body_ << variable(site) << " = met;\n";
  }

  void access(const Instruction& access, const Value& pointer, const Value& value) {
    if (access.isAtomic()) throw unsupported("clang's own atomics");
    const bool loads = &access == &value;
    const std::uint64_t bytes =
        access.getModule()->getDataLayout().getTypeStoreSize(value.getType());
    if (isPowerOf2_64(bytes)) {
      const std::string cell =
          std::string(access.isVolatile() ? "*(volatile global " : "*(global ") +
          memory_type(value.getType()) + "*)" + name_of(pointer);
      body_ << (loads ? name_of(value) + " = " + cell : cell + " = " + name_of(value)) << ";\n";
      return;
    }
    // Its type in C is wider.
    body_ << "{ " << c_type(value.getType()) << " held = " << (loads ? "0" : name_of(value))
          << "; __builtin_memcpy("
          << (loads ? "&held, " + name_of(pointer) : name_of(pointer) + ", &held") << ", " << bytes
          << "); " << (loads ? name_of(value) + " = held; }\n" : "}\n");
  }

  void statement(const Instruction& each) {
    if (each.isTerminator()) return leave(each);
    if (frame_plan::is_fixed(each)) return;
    if (isa<PHINode>(each) && scope_.parts.is_entry(each.getParent())) return;
    if (is_site(each)) {
      meet(cast<CallInst>(each));
    } else if (isa<LoadInst>(each)) {
      access(each, *each.getOperand(0), each);
    } else if (isa<StoreInst>(each)) {
      access(each, *each.getOperand(1), *each.getOperand(0));
    } else if (const auto* call = dyn_cast<CallInst>(&each)) {
      // If the driver lacks the function, its message then names the user's line.
      const place where = place_of(each);
      body_ << "#line " << where.line << ' ' << c_string(where.file) << '\n'
            << (each.use_empty() ? "" : variable(each) + " = ") << built_in_text(*call, name_)
            << ";\n";
    } else if (!isa<PHINode>(each)) {
      body_ << variable(each) << " = " << operation_text(each, name_) << ";\n";
    }
    if (scope_.frames.has_slot(each))
      body_ << scope_.frames.slot(each) << " = " << variable(each) << ";\n";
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
      returns_ = true;
      body_ << "goto next;\n";
    } else {
      throw unsupported("computed jumps");
    }
  }

  /// All the phis read before any is written.
  void jump(const BasicBlock* from, const BasicBlock* to) {
    const bool waits = scope_.parts.is_entry(to);
    std::string writes;
    unsigned count = 0;
    body_ << "{ ";
    for (const PHINode& phi : to->phis()) {
      const std::string held = "p" + std::to_string(count++);
      body_ << "const " << c_type(phi.getType()) << ' ' << held << " = "
            << name_of(*phi.getIncomingValueForBlock(from)) << "; ";
      writes += (waits ? scope_.frames.slot(phi) : variable(phi)) + " = " + held + "; ";
    }
    if (waits) {
      exits_.insert(scope_.parts.owner(to));
      body_ << "to" << scope_.parts.owner(to) << " |= 1ul << lane; ";
    }
    body_ << writes << "goto " << (waits ? "next" : label(to)) << "; }\n";
  }

  kernel_scope& scope_;
  unsigned number_;
  const stretch& own_;
  const namer name_ = [this](const Value& value) { return name_of(value); };

  std::map<std::string, std::string> parameters_;  // Declarations, by name.
  std::map<const Value*, std::string> variables_;
  std::map<const BasicBlock*, size_t> labels_;
  std::set<unsigned> exits_;
  bool returns_ = false;
  std::string meeting_;
  std::string declarations_;
  std::string body_text_;
  raw_string_ostream body_{body_text_};
};

}  // namespace

std::string kernel_scope::place_text(const CallInst& site) const {
  if (!checked) return "0";
  return c_string(place_of(site).text() + ": in kernel " + site.getFunction()->getName().str());
}

std::string parameter_name(const Argument& parameter) {
  return "a" + std::to_string(parameter.getArgNo());
}

std::string parameter_text(const Argument& parameter) {
  const std::string handle = handle_type(parameter);
  return (handle.empty() ? c_type(parameter.getType()) : handle) + " " + parameter_name(parameter);
}

printed_stretch print_stretch(kernel_scope& scope, unsigned number, const std::string& name) {
  return stretch_printer(scope, number).print(name);
}

}  // namespace lanepack::lower
