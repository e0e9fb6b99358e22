// Every atomic of widened code is made here.
#include "transform/runtime/constants.h"
#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {

using namespace llvm;

parts widen_atomic(wide_builder& at, CallInst& call) {
  static const std::map<StringRef, unsigned> operators{
      {"add", LP_CPU_add}, {"sub", LP_CPU_add}, {"inc", LP_CPU_add},
      {"dec", LP_CPU_add}, {"min", LP_CPU_min}, {"max", LP_CPU_max},
      {"and", LP_CPU_and}, {"or", LP_CPU_or},   {"xor", LP_CPU_xor}};
  const StringRef action = callee_of(call).split('_').second;
  const auto op = operators.find(action);
  Value* pointer = call.getArgOperand(0);
  const std::string why = "an atomic";
  if (op == operators.end()) return each_lane(at, call, why);

  Type* type = call.getType();
  const std::string element = parameters_of(call).front().element;
  const combiner combine{op->second, element.front() == 'u'};
  const auto signed_step = [&](Value* step) {
    return action == "sub" || action == "dec" ? at.CreateNeg(step) : step;
  };
  Value* one = ConstantInt::get(type, 1);
  // One thread runs a work-group, so nothing can come between its steps in local memory.
  const bool is_local = space_behind(*pointer) == local_space;
  const auto update = [&](Value* cell, Value* step) -> Value* {
    if (!is_local) {
      const std::string name = "atom_" + (op->second == LP_CPU_add ? "add" : action.str());
      return make_call(at, type, overload_name(name, {{element, "", true}, {element}}),
                       {at.CreateAddrSpaceCast(cell, pointer_type(at)), step});
    }
    Value* old = at.CreateLoad(type, cell, /*isVolatile=*/true);
    at.CreateStore(combine(at, old, step), cell);
    return old;
  };
  if (!at.known.is_uniform(pointer)) {
    return each_lane(at, call, why, [&](ArrayRef<Value*> given) {
      return update(given[0], signed_step(call.arg_size() > 1 ? given[1] : one));
    });
  }

  // Lanes that share a cell change it once, and find what each would have seen in its turn.
  Value* given = call.arg_size() > 1 ? call.getArgOperand(1) : one;
  Value* steps = signed_step(at.vector(given));
  Value* total = nullptr;
  if (op->second == LP_CPU_add && at.known.is_uniform(given)) {
    Value* count = at.CreateTrunc(at.CreateUnaryIntrinsic(Intrinsic::ctpop, at.mask), type);
    total = at.CreateMul(signed_step(at.base(given)), count);
  } else {
    total = combine.reduce(at, steps);
  }
  Value* old = update(at.base(pointer), total);
  return {combine(at, at.splat(old), combine.scan(at, steps, true))};
}

}  // namespace lanepack::detail::transform
