#include "transform/emit/expressions.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <map>

#include "transform/emit/c_types.hpp"
#include "transform/ir/refusal.hpp"

namespace lanepack::detail::transform {
namespace {

using namespace llvm;

std::string binary_text(const BinaryOperator& operation, std::string a, std::string b) {
  using op = Instruction;
  static const std::map<unsigned, const char*> signs{
      {op::Add, " + "},   {op::FAdd, " + "},  {op::Sub, " - "},  {op::FSub, " - "},
      {op::Mul, " * "},   {op::FMul, " * "},  {op::UDiv, " / "}, {op::SDiv, " / "},
      {op::FDiv, " / "},  {op::URem, " % "},  {op::SRem, " % "}, {op::Shl, " << "},
      {op::LShr, " >> "}, {op::AShr, " >> "}, {op::And, " & "},  {op::Or, " | "},
      {op::Xor, " ^ "}};
  const Type* type = operation.getType();
  const unsigned code = operation.getOpcode();
  if (signs.count(code) == 0) throw unsupported(operation.getOpcodeName());
  if (type->isFPOrFPVectorTy())
    return narrowed(widened(a, type) + signs.at(code) + widened(b, type), type);
  if (code == op::SDiv || code == op::SRem || code == op::AShr) {
    a = as_signed(a, type);
    b = as_signed(b, type);
  } else if (type->isIntegerTy() && type->getIntegerBitWidth() < 32) {
    a = "(uint)" + a;  // Not int, which could overflow.
  }
  return truncated(a + signs.at(code) + b, type);
}

std::string comparison_text(const CmpInst& test, std::string a, std::string b) {
  const Type* type = test.getOperand(0)->getType();
  // C's comparisons are false of a NaN, so one that is true of it is the negation of another.
  const bool negated = CmpInst::isUnordered(test.getPredicate());
  const StringRef name =
      CmpInst::getPredicateName(negated ? test.getInversePredicate() : test.getPredicate());
  a = test.isSigned() ? as_signed(a, type) : widened(a, type);
  b = test.isSigned() ? as_signed(b, type) : widened(b, type);
  static const std::map<StringRef, const char*> signs{
      {"eq", " == "}, {"ne", " != "}, {"gt", " > "}, {"ge", " >= "}, {"lt", " < "}, {"le", " <= "}};
  const std::string holds = name == "one"   ? "(" + a + " < " + b + ") | (" + a + " > " + b + ")"
                            : name == "ord" ? "(" + a + " == " + a + ") & (" + b + " == " + b + ")"
                                            : a + signs.at(name.take_back(2)) + b;
  return truncated((negated ? "!(" : "(") + holds + ")", test.getType());
}

std::string cast_text(const CastInst& cast, const std::string& a) {
  const Type* from = cast.getSrcTy();
  const Type* to = cast.getDestTy();
  const auto to_floating = [&](const std::string& number) {
    if (!to->getScalarType()->isHalfTy()) return converted(number, c_type(to), to);
    return narrowed(
        from->isFPOrFPVectorTy()
            ? number
            : converted(number, c_type(to->getWithNewType(Type::getFloatTy(to->getContext()))), to),
        to);
  };
  switch (cast.getOpcode()) {
    case Instruction::Trunc:
    case Instruction::ZExt:
      return truncated(a, to);
    case Instruction::SExt:
      return truncated(as_signed(a, from), to);
    case Instruction::FPToUI:
      return truncated(widened(a, from), to);
    case Instruction::FPToSI:
      return truncated(converted(widened(a, from), signed_type(to), to), to);
    case Instruction::SIToFP:
      return to_floating(as_signed(a, from));
    case Instruction::UIToFP:
    case Instruction::FPExt:
    case Instruction::FPTrunc:
      return to_floating(widened(a, from));
    case Instruction::PtrToInt:
      return truncated("(ulong)" + a, to);
    case Instruction::IntToPtr:
      return "LP_CPU_ADDRESS(" + a + ")";
    default:
      if (to->isPointerTy()) return a;
      if (to->isIntOrIntVectorTy(1) || from->isIntOrIntVectorTy(1))
        throw unsupported("vectors of single bits");
      const std::string bits = "__builtin_astype(" + a + ", " + c_type(to) + ")";
      return to->isIntegerTy() ? truncated(bits, to) : bits;
  }
}

std::string address_text(const GetElementPtrInst& address, const namer& name,
                         const DataLayout& sizes) {
  std::string text = name(*address.getPointerOperand());
  std::uint64_t offset = 0;
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
    const Value& index = *step.getOperand();
    const auto* number = dyn_cast<ConstantInt>(&index);
    const std::uint64_t stride = sizes.getTypeAllocSize(step.getIndexedType());
    if (StructType* record = step.getStructTypeOrNull()) {
      offset += sizes.getStructLayout(record)->getElementOffset(number->getZExtValue());
    } else if (number != nullptr) {
      offset += number->getSExtValue() * stride;
    } else {
      text +=
          " + (long)" + as_signed(name(index), index.getType()) + " * " + std::to_string(stride);
    }
  }
  return offset == 0 ? text : text + " + " + std::to_string(static_cast<std::int64_t>(offset));
}

}  // namespace

std::string constant_text(const Constant& constant, const namer& name, const DataLayout& sizes) {
  const Type* type = constant.getType();
  if (const auto* expression = dyn_cast<ConstantExpr>(&constant)) {
    const unique_value instruction(expression->getAsInstruction());
    return "(" + operation_text(cast<Instruction>(*instruction), name, sizes) + ")";
  }
  if (isa<UndefValue>(constant) || constant.isNullValue()) return "((" + c_type(type) + ")0)";
  if (const auto* vector = dyn_cast<FixedVectorType>(type)) {
    if (const Constant* only = constant.getSplatValue())
      return "((" + c_type(type) + ")" + name(*only) + ")";
    std::vector<std::string> elements(vector->getNumElements());
    for (size_t k = 0; k < elements.size(); ++k) {
      const Constant* each = constant.getAggregateElement(k);
      const auto* integer = dyn_cast<ConstantInt>(each);
      elements[k] = integer != nullptr ? number_text(integer->getValue()) : name(*each);
    }
    return "((" + c_type(type) + ")(" + join(elements, ", ") + "))";
  }
  const std::string cast_to_type = "((" + c_type(type) + ")";
  if (const auto* integer = dyn_cast<ConstantInt>(&constant))
    return cast_to_type + number_text(integer->getValue()) + ")";
  if (!isa<ConstantFP>(constant)) throw unsupported("this kind of constant");
  const std::string bits =
      std::to_string(cast<ConstantFP>(constant).getValueAPF().bitcastToAPInt().getZExtValue());
  if (type->isHalfTy()) return cast_to_type + bits + ")";
  return type->isFloatTy() ? "as_float(" + bits + "u)" : "as_double(" + bits + "ul)";
}

std::string operation_text(const Instruction& instruction, const namer& name,
                           const DataLayout& sizes) {
  const auto operand = [&](unsigned k) { return name(*instruction.getOperand(k)); };
  const Type* type = instruction.getType();
  if (const auto* operation = dyn_cast<BinaryOperator>(&instruction))
    return binary_text(*operation, operand(0), operand(1));
  if (const auto* test = dyn_cast<CmpInst>(&instruction))
    return comparison_text(*test, operand(0), operand(1));
  if (const auto* cast = dyn_cast<CastInst>(&instruction)) return cast_text(*cast, operand(0));
  // An index beyond a vector must not reach other memory.
  const auto element = [&](unsigned k) {
    return "[" + operand(k) + " % " + length_of(instruction.getOperand(0)->getType()) + "]";
  };
  switch (instruction.getOpcode()) {
    case Instruction::GetElementPtr:
      return address_text(cast<GetElementPtrInst>(instruction), name, sizes);
    case Instruction::FNeg:
      return type->getScalarType()->isHalfTy() ? operand(0) + " ^ (ushort)0x8000"
                                               : "-" + operand(0);
    case Instruction::Freeze:
      return operand(0);
    case Instruction::Select: {
      const bool each = instruction.getOperand(0)->getType()->isVectorTy();
      return (each ? "-" + converted(operand(0), signed_type(type), type) : operand(0)) + " ? " +
             operand(1) + " : " + operand(2);
    }
    case Instruction::ExtractElement:
      return operand(0) + element(1);
    case Instruction::InsertElement:
      return "({ " + c_type(type) + " all = " + operand(0) + "; all" + element(2) + " = " +
             operand(1) + "; all; })";
    case Instruction::ShuffleVector: {
      if (const Value* only = getSplatValue(&instruction))
        return "(" + c_type(type) + ")" + name(*only);
      std::string text = "__builtin_shufflevector(" + operand(0) + ", " + operand(1);
      for (const int source : cast<ShuffleVectorInst>(instruction).getShuffleMask())
        text += ", " + std::to_string(source);
      return text + ")";
    }
    default:
      throw unsupported(std::string("the instruction '") + instruction.getOpcodeName() + "'");
  }
}

}  // namespace lanepack::detail::transform
