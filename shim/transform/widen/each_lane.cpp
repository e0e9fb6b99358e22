// What cannot be widened: one instruction, for a lane at a time.
#include "transform/ir/memory.hpp"
#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// A value for each lane, one after another in scratch memory.
class lane_array {
 public:
  lane_array(wide_builder& at, Type* type, layout& room) : at_(at), type_(type) {
    element_ = at.vector_type(type)->getElementType();
    if (element_->isIntegerTy())
      element_ = at.getIntNTy(std::max<unsigned>(8, PowerOf2Ceil(element_->getIntegerBitWidth())));
    held_ = type->isVectorTy() ? FixedVectorType::get(element_, components_of(type)) : element_;
    // As in OpenCL C, three components take the room of four.
    slots_ = PowerOf2Ceil(components_of(type));
    offset_ = room.add(at.width * at.sizes.getTypeAllocSize(held_), Align(128));
    at.scratch(room.bytes);
  }

  void store_all(parts all) {
    all.resize(slots_, all.front());
    for (Value*& each : all) each = at_.CreateZExtOrBitCast(each, at_.vector_type(element_));
    unsigned k = 0;
    for (Value* chunk : at_.interleave(all))
      at_.CreateStore(chunk, address(chunk->getType(), at_.getInt32(k++)));
  }

  parts load_all() {
    Type* chunk = at_.vector_type(element_);
    parts all;
    for (unsigned k = 0; k < slots_; ++k)
      all.push_back(at_.CreateLoad(chunk, address(chunk, at_.getInt32(k))));
    all = at_.deinterleave(all);
    all.resize(components_of(type_));
    for (Value*& each : all) each = at_.CreateTruncOrBitCast(each, at_.vector_type(type_));
    return all;
  }

  Value* load(Value* lane) {
    Value* held = at_.CreateLoad(held_, address(held_, lane));
    return type_->isPointerTy() ? at_.CreateIntToPtr(held, type_)
                                : at_.CreateTruncOrBitCast(held, type_);
  }

  void store(Value* value, Value* lane) {
    at_.CreateStore(type_->isPointerTy() ? at_.CreatePtrToInt(value, held_)
                                         : at_.CreateZExtOrBitCast(value, held_),
                    address(held_, lane));
  }

 private:
  Value* address(Type* item, Value* index) {
    return at_.CreateGEP(item, byte_at(at_, at_.scratch(0), offset_), index);
  }

  wide_builder& at_;
  Type* type_;
  Type* element_;
  Type* held_;
  unsigned slots_;
  std::uint64_t offset_;
};

}  // namespace

parts each_lane(wide_builder& at, Instruction& original, const std::string& why,
                function_ref<Value*(ArrayRef<Value*>)> make) {
  if (!why.empty())
    at.remarks.insert(place_of(original).text() + ": remark: lanes run one at a time for " + why);
  layout room;
  std::map<unsigned, lane_array> inputs;
  for (const Use& use : original.operands()) {
    if (at.known.is_uniform(use)) continue;
    inputs.try_emplace(use.getOperandNo(), at, use->getType(), room)
        .first->second.store_all(at.wide(use));
  }
  std::optional<lane_array> results;
  if (!original.use_empty()) results.emplace(at, original.getType(), room);

  BasicBlock* before = at.GetInsertBlock();
  BasicBlock* body = at.new_block();
  at.CreateBr(body);
  at.SetInsertPoint(body);
  PHINode* left = at.CreatePHI(at.getInt64Ty(), 2);
  Value* lane = pure(make_call(at, at.getInt32Ty(), "__lp_lowest", left));
  SmallVector<Value*> given;
  for (const Use& use : original.operands()) {
    const auto input = inputs.find(use.getOperandNo());
    given.push_back(input != inputs.end() ? input->second.load(lane) : at.base(use));
  }
  Value* made = make ? make(given) : at.Insert(original.clone());
  for (unsigned k = 0; !make && k < given.size(); ++k) cast<User>(made)->setOperand(k, given[k]);
  if (results) results->store(made, lane);

  Value* rest = at.CreateAnd(left, at.CreateSub(left, at.getInt64(1)));
  BasicBlock* after = at.new_block();
  at.CreateCondBr(at.CreateIsNotNull(rest), body, after);
  left->addIncoming(at.mask, before);
  left->addIncoming(rest, body);
  at.SetInsertPoint(after);
  return results ? results->load_all() : parts{};
}

}  // namespace lanepack::detail::transform
