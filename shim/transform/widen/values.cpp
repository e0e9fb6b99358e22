// The variables that hold the old kernel's values.
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "transform/widen/builder.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

/// A truth that lanes bring with them is kept as a mask, where blending it costs least.
bool is_held_as_mask(const shapes& known, const Value& value) {
  return value.getType()->isIntegerTy(1) && known.is_varying(&value) &&
         (isa<PHINode>(value) || is_keepsake(value));
}

}  // namespace

wide_builder::wide_builder(const shapes& all, BasicBlock* entry, std::set<std::string>& log)
    : IRBuilder<>(entry),
      known(all),
      unsplit(find_unsplit(all)),
      width(all.width),
      sizes(entry->getModule()->getDataLayout()),
      remarks(log),
      reads_in_bursts(any_of(instructions(entry->getParent()),
                             [](const Instruction& each) { return calls(each, "__lp_pause"); })),
      mask(all_lanes()),
      entry_(entry) {}

BasicBlock* wide_builder::new_block() {
  return BasicBlock::Create(Context, "", entry_->getParent());
}

AllocaInst* wide_builder::new_variable(Type* type) {
  return variables_.emplace_back(IRBuilder<>(entry_, entry_->begin()).CreateAlloca(type));
}

Value* wide_builder::scratch(std::uint64_t bytes) {
  Type* room = ArrayType::get(getInt8Ty(), bytes);
  if (scratch_ == nullptr) scratch_ = IRBuilder<>(entry_, entry_->begin()).CreateAlloca(room);
  if (scratch_->getAllocatedType()->getArrayNumElements() < bytes) scratch_->setAllocatedType(room);
  scratch_->setAlignment(Align(128));
  return scratch_;
}

wide_builder::storage& wide_builder::storage_of(Instruction& value, bool brought) {
  storage& all = storage_[{&value, brought}];
  if (!all.empty()) return all;
  if (is_held_as_mask(known, value)) return all = {new_variable(getInt64Ty())};
  const Value* term = known.of(&value).term;
  if (term != &value) all.push_back(new_variable(value.getType()));
  // The term of a phi that is not its own stays where it is.
  if (term == &value || (term != nullptr && !isa<PHINode>(value))) {
    for (unsigned k = 0; k < components_of(value.getType()); ++k)
      all.push_back(new_variable(vector_type(value.getType())));
  }
  return all;
}

Value* wide_builder::read(AllocaInst* variable) {
  if (Constant* fixed = constants_.lookup(variable)) return fixed;
  return CreateLoad(variable->getAllocatedType(), variable);
}

Value* wide_builder::base(Value* value) {
  auto* made = dyn_cast<Instruction>(value);
  if (made == nullptr || isa<AllocaInst>(made)) return value;
  if (known.is_varying(made)) return nullptr;
  // No variable of C can hold a sampler.
  if (calls(*made, "__translate_sampler_initializer")) return Insert(made->clone());
  return read(storage_of(*made, false).front());
}

Value* wide_builder::from_shape(Value* value) {
  const shape own = known.of(value);
  Value* start = base(value);
  if (start->getType()->isPointerTy()) start = CreatePtrToInt(start, getInt64Ty());
  Value* all = splat(start);
  if (own.stride != 0) all = CreateAdd(all, steps(start->getType(), own.stride));
  if (own.term == nullptr) return all;
  Value* term = CreateTrunc(vector(own.term), all->getType());
  return CreateAdd(all, CreateMul(term, ConstantInt::getSigned(all->getType(), own.scale)));
}

Value* wide_builder::lanes_with(Value* truth) {
  if (is_held_as_mask(known, *truth))
    return read(storage_of(cast<Instruction>(*truth), false).front());
  return known.is_uniform(truth) ? CreateSelect(base(truth), all_lanes(), getInt64(0))
                                 : ballot(vector(truth));
}

parts wide_builder::vectors_of(Instruction& value) {
  parts all;
  for (AllocaInst* each : drop_begin(storage_of(value, false), known.is_varying(&value) ? 0 : 1))
    all.push_back(read(each));
  return all;
}

parts wide_builder::operand(Instruction& user, Value* value) {
  if (!unsplit.contains(&user)) return wide(value);
  if (unsplit.contains(value)) return vectors_of(cast<Instruction>(*value));
  parts all = wide(value);
  if (all.size() == 1 && known.is_uniform(value)) return all;
  all.resize(std::max<size_t>(all.size(), components_of(user.getType())), all.front());
  return interleave(all);
}

parts wide_builder::wide(Value* value) {
  if (is_held_as_mask(known, *value)) return {spread(lanes_with(value))};
  parts all;
  if (known.of(value).term != nullptr) {
    all = vectors_of(cast<Instruction>(*value));
    if (unsplit.contains(value)) all = deinterleave(all);
  } else if (value->getType()->isVectorTy()) {
    Value* whole = base(value);
    for (unsigned k = 0; k < components_of(value->getType()); ++k)
      all.push_back(splat(CreateExtractElement(whole, k)));
  }
  return all.empty() ? parts{from_shape(value)} : all;
}

void wide_builder::set(Instruction& value, Value* base, const parts& vectors) {
  if (value.getType()->isVoidTy()) return;
  parts given = vectors;
  if (base != nullptr) given.insert(given.begin(), base);
  for (auto [variable, each] : zip(storage_of(value, false), given)) {
    CreateStore(each, variable);
    // Only a site's result depends on which copy of it runs.
    if (isa<Constant>(each) && !is_site(value)) constants_[variable] = cast<Constant>(each);
  }
}

Value* wide_builder::on_bases(Instruction& original) {
  Instruction* copy = original.clone();
  for (Use& use : copy->operands()) {
    Value* given = base(use);
    use.set(given != nullptr ? given : Constant::getNullValue(use->getType()));
  }
  // A base belongs to lane 0, which may be idle, and so out of range.
  copy->dropPoisonGeneratingFlags();
  Insert(copy);
  if (copy->mayReadOrWriteMemory() || isa<CallInst>(copy)) return copy;
  Constant* folded = ConstantFoldInstruction(copy, sizes);
  return folded != nullptr ? static_cast<Value*>(folded) : copy;
}

void wide_builder::bring(Instruction& target, Value* given, Value* lanes) {
  const storage own = storage_of(target, isa<PHINode>(target));
  if (isa<UndefValue>(given) && lanes != nullptr) return;
  if (!known.is_varying(&target)) {
    Value* start = base(given);
    CreateStore(start != nullptr ? start : Constant::getNullValue(given->getType()), own.front());
    return;
  }
  if (is_held_as_mask(known, target)) {
    Value* bits = lanes_with(given);
    if (lanes != nullptr)
      bits = CreateOr(CreateAnd(bits, lanes), CreateAnd(read(own[0]), CreateNot(lanes)));
    CreateStore(bits, own[0]);
    return;
  }
  parts masks(own.size(), lanes != nullptr ? spread(lanes) : nullptr);
  if (lanes != nullptr && unsplit.contains(&target)) masks = interleave(masks);
  for (auto [variable, each, chosen] : zip(own, operand(target, given), masks))
    CreateStore(chosen != nullptr ? CreateSelect(chosen, each, read(variable)) : each, variable);
}

void wide_builder::receive(PHINode& phi) {
  const storage brought = storage_of(phi, true);
  for (auto [to, from] : zip(storage_of(phi, false), brought)) CreateStore(read(from), to);
}

void wide_builder::start_trip(const loop_span& loop) { trips_[&loop].push_back(GetInsertBlock()); }

void wide_builder::finish() {
  const loop_nest& nest = known.nest;
  for (const auto& [key, all] : storage_) {
    const auto [value, brought] = key;
    const unsigned place = nest.place(*value);
    const loop_span* scope = nest.around(place);
    const auto take_in = [&](unsigned other) {
      while (scope != nullptr && !scope->holds(other)) scope = scope->outer;
    };
    if (brought != 0) {
      for (const BasicBlock* from : predecessors(value->getParent())) take_in(nest.place(from));
    } else if (is_keepsake(*value)) {
      for (const Use& use : value->uses()) take_in(nest.place_of_use(use));
    }
    for (AllocaInst* variable : all) {
      if (none_of(variable->users(), [](const User* user) { return isa<LoadInst>(user); }))
        continue;
      for (BasicBlock* start : trips_.lookup(scope))
        IRBuilder<>(&start->front())
            .CreateStore(UndefValue::get(variable->getAllocatedType()), variable);
    }
  }
  DominatorTree dominators(*entry_->getParent());
  PromoteMemToReg(variables_, dominators);
}

}  // namespace lanepack::detail::transform
