#include "transform/signature.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/FormatVariadic.h>

#include "transform/abi/limits.hpp"
#include "transform/emit/c_types.hpp"
#include "transform/ir/calls.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

std::string note_on(const Argument& parameter, const char* kind) {
  const MDNode* notes = parameter.getParent()->getMetadata(kind);
  return cast<MDString>(notes->getOperand(parameter.getArgNo()))->getString().str();
}

size_t number_in(const MDNode* notes, unsigned k) {
  return mdconst::extract<ConstantInt>(notes->getOperand(k))->getZExtValue();
}

std::string attributes_of(const Function& function) {
  std::vector<std::string> all;
  for (const char* name :
       {"reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size"}) {
    const MDNode* notes = function.getMetadata(name);
    if (notes == nullptr) continue;
    std::vector<std::string> numbers(notes->getNumOperands());
    for (size_t k = 0; k < numbers.size(); ++k) numbers[k] = std::to_string(number_in(notes, k));
    all.push_back(name + ("(" + join(numbers, ",") + ")"));
  }
  if (const MDNode* notes = function.getMetadata("vec_type_hint")) {
    const Type* type = cast<ValueAsMetadata>(notes->getOperand(0))->getType();
    all.push_back("vec_type_hint(" +
                  (type->getScalarType()->isHalfTy() ? "half" + length_of(type)
                   : number_in(notes, 1) != 0        ? signed_type(type)
                                                     : c_type(type)) +
                  ")");
  }
  return join(all, " ");
}

/// For a kernel that requires none.
unsigned given_width(const Function& function, const machine& target) {
  const auto named = target.kernel_widths.find(function.getName().str());
  if (named == target.kernel_widths.end() || named->second == target.width) return target.width;
  // Its LP_WIDTH would be wrong. Inlining has left the declarations of the header's functions.
  if (any_of(*function.getParent(), [](const Function& each) {
        return each.getName().contains("lp_local_id") || each.getName().contains("lp_detail_");
      })) {
    throw refusal(place_of(function), "a program on lanepack's header has one width, so --width " +
                                          named->first + "=N cannot change it");
  }
  return named->second;
}

}  // namespace

void require_plain_variables(const Module& module) {
  if (module.getNamedGlobal("llvm.global_ctors") != nullptr)
    throw refusal("error: lanepack's transform does not support constructors outside functions\n");
  std::uint64_t bytes = 0;
  for (const GlobalVariable& each : module.globals()) {
    if (each.isDeclaration() || each.use_empty()) continue;
    bytes = SaturatingAdd<std::uint64_t>(
        bytes, module.getDataLayout().getTypeAllocSize(each.getValueType()));
    if (bytes <= most_variable_bytes) continue;
    throw too_large(
        formatv(
            "error: with '{0}', the program's constant, global and local arrays have {1:N} bytes, "
            "and lanepack's transform takes {2:N} at most\n",
            each.getName(), bytes, most_variable_bytes)
            .str());
  }
}

kernel describe(const Function& function, const machine& target) {
  kernel facts;
  for (const Argument& each : function.args()) {
    const size_t space = number_in(function.getMetadata("kernel_arg_addr_space"), each.getArgNo());
    parameter& own = facts.parameters.emplace_back(
        parameter{note_on(each, "kernel_arg_name"), note_on(each, "kernel_arg_type"),
                  note_on(each, "kernel_arg_type_qual"), note_on(each, "kernel_arg_access_qual"),
                  static_cast<unsigned>(space), note_on(each, "kernel_arg_base_type"),
                  c_type(each.getType())});
    if (!each.hasByValAttr()) continue;
    own.bytes = function.getParent()->getDataLayout().getTypeAllocSize(each.getParamByValType());
    own.alignment = each.getParamAlign().valueOrOne().value();
  }
  facts.attributes = attributes_of(function);
  facts.uniform_groups =
      function.getFnAttribute("uniform-work-group-size").getValueAsString() == "true";
  if (const MDNode* size = function.getMetadata("reqd_work_group_size"))
    facts.required_group = {number_in(size, 0), number_in(size, 1), number_in(size, 2)};

  const MDNode* required = function.getMetadata("intel_reqd_sub_group_size");
  facts.width = required != nullptr ? number_in(required, 0) : given_width(function, target);
  if (!is_contained(target.widths, facts.width)) {
    std::string reason = "this kernel requires subgroups of " + std::to_string(facts.width) +
                         " lanes, and the device has only these sizes:";
    for (const size_t width : target.widths) reason += " " + std::to_string(width);
    throw refusal(place_of(function), reason);
  }
  return facts;
}

void name_handles(Function& function) {
  for (Argument& each : function.args()) {
    const std::string type = note_on(each, "kernel_arg_base_type");
    const std::string access = note_on(each, "kernel_arg_access_qual");
    if (type != "sampler_t" && access == "none") continue;
    const std::string name = type == "sampler_t"           ? type
                             : type.rfind("image", 0) == 0 ? (access + " ").append(type)
                                                           : "pipe";
    each.addAttr(Attribute::get(function.getContext(), handle_attribute, name));
  }
}

}  // namespace lanepack::detail::transform
