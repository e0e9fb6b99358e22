// Calls of the driver's library, which has most of its functions for vectors of 8 and 16.
#include <llvm/IR/IntrinsicInst.h>

#include "device/declarations.hpp"
#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// Makes each component of the result from the same component of each argument.
parts by_components(wide_builder& at, CallInst& call, unsigned count,
                    function_ref<Value*(ArrayRef<Value*>)> make) {
  std::vector<parts> arguments(count);
  for (unsigned k = 0; k < count; ++k) arguments[k] = at.operand(call, call.getArgOperand(k));
  parts all;
  for (unsigned k = 0; k < components_of(call.getType()); ++k) {
    parts given;
    for (const parts& each : arguments) given.push_back(each[k % each.size()]);
    all.push_back(make(given));
  }
  return all;
}

Value* piecewise(wide_builder& at, ArrayRef<Value*> whole,
                 function_ref<Value*(ArrayRef<Value*>)> make) {
  return at.by_pieces([&](unsigned first) {
    parts given;
    for (Value* each : whole) given.push_back(at.piece(each, first));
    return make(given);
  });
}

parts widen_intrinsic(wide_builder& at, IntrinsicInst& call) {
  const Intrinsic::ID which = call.getIntrinsicID();
  const bool counts_zeros = which == Intrinsic::ctlz || which == Intrinsic::cttz;
  if (which == Intrinsic::expect) return at.wide(call.getArgOperand(0));
  if (which == Intrinsic::prefetch || (call.getType()->isVoidTy() && call.isAssumeLikeIntrinsic()))
    return {};
  if (!is_elementwise(call))
    return each_lane(at, call,
                     isa<MemIntrinsic>(call) ? "a copy of memory" : callee_of(call).str());
  return by_components(at, call, counts_zeros ? 1 : call.arg_size(), [&](ArrayRef<Value*> whole) {
    if (which == Intrinsic::fmuladd)
      return static_cast<Value*>(at.CreateIntrinsic(which, whole[0]->getType(), whole));
    return piecewise(at, whole, [&](ArrayRef<Value*> given) {
      return counts_zeros ? at.CreateBinaryIntrinsic(which, given[0], at.getFalse())
                          : at.CreateUnaryIntrinsic(which, given[0]);
    });
  });
}

}  // namespace

bool is_elementwise(const CallInst& call) {
  if (isa<IntrinsicInst>(call)) {
    return is_contained(std::array{Intrinsic::ctlz, Intrinsic::cttz, Intrinsic::ctpop,
                                   Intrinsic::fmuladd, Intrinsic::fabs},
                        call.getIntrinsicID());
  }
  static const Regex across(
      "^(fast_)?(cross|dot|distance|length|normalize|all|any|shuffle2?)$|image");
  // For AVX-512, PoCL's vectors of doubles get wrong exponents in these, and some never end.
  static const Regex faulty("^(fmod|remainder|pow[nr]?|rootn)$");
  const std::string name = callee_of(call).str();
  if (faulty.match(name) && call.getType()->getScalarType()->isDoubleTy()) return false;
  return built_in_named(name) != built_in_kind::none && !across.match(name) &&
         none_of(call.args(), [](const Value* given) { return given->getType()->isPointerTy(); });
}

parts widen_call(wide_builder& at, CallInst& call) {
  if (auto* intrinsic = dyn_cast<IntrinsicInst>(&call)) return widen_intrinsic(at, *intrinsic);
  std::string name = callee_of(call).str();
  if (name == "prefetch") return {};
  if (name == "__lp_fence") {
    make_call(at, at.getVoidTy(), name, at.getInt32(-1));
    return {};
  }
  if (calls(call, "atom") && built_in_named(name) != built_in_kind::none)
    return widen_atomic(at, call);
  if (!is_elementwise(call)) return each_lane(at, call, "'" + name + "'");

  // For a scalar, truth is 1 or any bit. For a vector, it is -1 or the top bit.
  const bool is_scalar = !call.getType()->isVectorTy();
  if (name == "select") {
    return by_components(at, call, 3, [&](ArrayRef<Value*> given) {
      Value* zero = Constant::getNullValue(given[2]->getType());
      return at.CreateSelect(
          at.CreateICmp(is_scalar ? CmpInst::ICMP_NE : CmpInst::ICMP_SLT, given[2], zero), given[1],
          given[0]);
    });
  }
  const bool gives_one = is_scalar && (calls(call, "is") || name == "signbit");
  const std::string length = std::to_string(at.piece_lanes());
  static const Regex conversion("^(convert_[a-z]+)[0-9]*(.*)$");
  if (SmallVector<StringRef> words; conversion.match(name, &words))
    name = words[1].str() + length + words[2].str();
  std::vector<declared_type> types = parameters_of(call);
  for (declared_type& each : types) each.length = length;
  // Scalars and vectors share an overload, but may differ in the size of their truths.
  Type* result = at.piece_type(call.getType());
  name = overload_name(name, types) + "." + std::to_string(result->getScalarSizeInBits());
  return by_components(at, call, call.arg_size(), [&](ArrayRef<Value*> whole) {
    Value* made = piecewise(at, whole, [&](ArrayRef<Value*> given) {
      return pure(make_call(at, result, name, given));
    });
    return gives_one ? at.CreateAnd(made, 1) : made;
  });
}

}  // namespace lanepack::detail::transform
