#include "transform/ir/library.hpp"
#include "transform/widen/array_uses.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

constexpr std::uint64_t most_stack_bytes = 32 << 10;

/// Stores `value`, or loads if that is null.
Value* move_grain(IRBuilder<>& at, Value* place, Type* type, Value* value) {
  Instruction* made = nullptr;
  if (value != nullptr) made = at.CreateStore(value, place);
  if (value == nullptr) made = at.CreateLoad(type, place);
  made->setMetadata(own_access, MDNode::get(at.getContext(), {}));
  return made;
}

/// The same for a smaller item, `within` bytes into the grain. The lanes' grains make a vector, as
/// their items do not.
Value* move_part(IRBuilder<>& at, Value* place, std::uint64_t grain, Value* within, Type* item,
                 Value* value) {
  Type* word = at.getIntNTy(8 * grain);
  Type* bits = at.getIntNTy(item->getPrimitiveSizeInBits());
  Value* held = move_grain(at, place, word, nullptr);
  Value* shift = at.CreateTrunc(at.CreateShl(within, 3), word);
  if (value == nullptr)
    return at.CreateBitCast(at.CreateTrunc(at.CreateLShr(held, shift), bits), item);
  const auto placed = [&](Value* part) { return at.CreateShl(at.CreateZExt(part, word), shift); };
  held = at.CreateAnd(held, at.CreateNot(placed(Constant::getAllOnesValue(bits))));
  return move_grain(at, place, word, at.CreateOr(held, placed(at.CreateBitCast(value, bits))));
}

/// The kernel's pointers keep a lane's own offsets. Here each grain is spread to make room for the
/// same grain of the other lanes.
void interleave_access(Instruction& access, Value* room, std::uint64_t grain, unsigned width) {
  IRBuilder<> at(&access);
  Type* type = getLoadStoreType(&access);
  Type* item = type->getScalarType();
  const std::uint64_t bytes = access.getModule()->getDataLayout().getTypeStoreSize(item);
  Value* start =
      at.CreateSub(at.CreatePtrToInt(getLoadStorePointerOperand(&access), at.getInt64Ty()),
                   at.CreatePtrToInt(room, at.getInt64Ty()));
  Value* lane = at.CreateZExt(pure(make_call(at, at.getInt32Ty(), "__lp_lane")), at.getInt64Ty());
  Value* own = at.CreateGEP(ArrayType::get(at.getInt8Ty(), grain), room, lane);
  Value* whole = isa<StoreInst>(access) ? access.getOperand(0) : UndefValue::get(type);
  for (unsigned k = 0; k < components_of(type); ++k) {
    Value* offset = at.CreateAdd(start, at.getInt64(k * bytes));
    Value* within = bytes < grain ? at.CreateAnd(offset, grain - 1) : at.getInt64(0);
    offset = at.CreateMul(at.CreateSub(offset, within), at.getInt64(width));
    Value* place = at.CreateGEP(at.getInt8Ty(), own, offset);
    Value* one = nullptr;
    if (isa<StoreInst>(access))
      one = type->isVectorTy() ? at.CreateExtractElement(whole, k) : whole;
    one = bytes < grain ? move_part(at, place, grain, within, item, one)
                        : move_grain(at, place, item, one);
    if (isa<LoadInst>(access))
      whole = type->isVectorTy() ? at.CreateInsertElement(whole, one, k) : one;
  }
  if (isa<LoadInst>(access)) access.replaceAllUsesWith(whole);
  access.eraseFromParent();
}

Value* room_in_frame(IRBuilder<>& at, layout& frame, std::uint64_t bytes, Align alignment) {
  return byte_at(at, pure(make_call(at, pointer_type(at), "__lp_frame")),
                 frame.add(bytes, alignment));
}

}  // namespace

void place_arrays(Function& kernel, unsigned width, bool together, layout& frame) {
  std::vector<AllocaInst*> arrays;
  for (Instruction& each : make_early_inc_range(instructions(kernel))) {
    if (auto* array = dyn_cast<AllocaInst>(&each)) arrays.push_back(array);
    if (!calls(each, "__lp_posts")) continue;
    IRBuilder<> at(&each);
    each.replaceAllUsesWith(room_in_frame(at, frame, width * lane_bytes(each), Align(128)));
    each.eraseFromParent();
  }
  layout stack;
  for (AllocaInst* array : arrays) {
    const array_uses uses(*array);
    const std::uint64_t bytes = alignTo(lane_bytes(*array), std::max<std::uint64_t>(uses.grain, 1));
    const Align alignment = std::max(array->getAlign(), Align(64));
    IRBuilder<> at(array);
    Value* room = nullptr;
    if (together || stack.bytes + width * bytes > most_stack_bytes) {
      room = at.CreateAddrSpaceCast(room_in_frame(at, frame, width * bytes, alignment),
                                    array->getType());
    } else {
      stack.add(width * bytes, alignment);
      room = at.CreateAlloca(ArrayType::get(at.getInt8Ty(), width * bytes));
      cast<AllocaInst>(room)->setAlignment(alignment);
    }
    if (uses.are_all_known && width > 1) {
      array->replaceAllUsesWith(room);
      for (Instruction* access : uses.accesses) interleave_access(*access, room, uses.grain, width);
    } else {
      Value* lane =
          at.CreateZExt(pure(make_call(at, at.getInt32Ty(), "__lp_lane")), at.getInt64Ty());
      array->replaceAllUsesWith(at.CreateGEP(ArrayType::get(at.getInt8Ty(), bytes), room, lane));
    }
    array->eraseFromParent();
  }
  refuse_if_huge(frame, kernel);
}

}  // namespace lanepack::detail::transform
