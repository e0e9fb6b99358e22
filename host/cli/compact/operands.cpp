#include "compact/operands.hpp"

#include <algorithm>

#include "common/warning.hpp"
#include "files/input_file.hpp"
#include "files/streams.hpp"
#include "lanepack/error.hpp"

namespace lanepack::cli {
namespace {

std::optional<dtype> declared_type(const std::string& name, bool needed) {
  const auto declared = dtype::find(name);
  if ((needed || !name.empty()) && !declared)
    throw error("unknown --dtype '" + name + "'; there are " + dtype::list());
  return declared;
}

void check_shape(const array_file& mask, const extents& input_shape) {
  const extents& shape = mask.layout.shape;
  if (shape.size() > input_shape.size() ||
      !std::equal(shape.begin(), shape.end(), input_shape.begin())) {
    mask.source.fail("the mask's shape " + shape_text(shape) + " does not match the input's " +
                     shape_text(input_shape));
  }
}

/// Whether `output` is the file that `array` came from. Throws if that would lose anything else.
bool is_replaced(const input_file& origin, const array_file& array, const output_file& output,
                 output_format format) {
  const auto target = output.existing();
  if (!target) return false;
  const auto refuse = [&](const std::string& cause) {
    origin.source().fail(cause + "; choose another output");
  };
  if (origin.has_shard(*target)) refuse("one of its shards would be replaced");
  if (origin.source().id() != *target) return false;
  if (output.is_stream()) refuse("is also the standard output");
  if (origin.format() == input_format::safetensors && format == output_format::safetensors)
    refuse("would be replaced by the kept items of one tensor");
  if (origin.format() != input_format::npy || format != output_format::npy)
    refuse("would be replaced by a file of another format");
  if (array.spare_bytes() != 0) refuse("would lose what follows its first array");
  if (origin.source().is_partial()) refuse("would lose what comes before its array");
  return true;
}

}  // namespace

operands open_operands(const compact_options& options, const output_file& output,
                       output_format format) {
  if (!options.mask.empty() && are_one_stream(options.input, options.mask)) {
    throw error(
        "the input and --mask cannot both come from one stream; for two arrays of one archive, "
        "give --mask-tensor NAME without --mask");
  }
  const auto declared = declared_type(options.dtype, options.raw);
  const scratch_maker make_scratch = [&] { return output.make_scratch(); };
  input_file main(options.input, declared,
                  options.raw ? raw_policy::always : raw_policy::unless_recognised, make_scratch);
  operands opened{main.array({options.tensor}, declared), std::nullopt};
  opened.replaced = is_replaced(main, opened.input, output, format);
  if (options.mask.empty() && options.mask_tensor.empty()) return opened;

  std::optional<input_file> other;
  if (!options.mask.empty())
    other.emplace(options.mask, std::nullopt, raw_policy::never, make_scratch);
  input_file& origin = other ? *other : main;
  const bool borrowed = options.mask_tensor.empty();
  const array_file& mask = opened.mask.emplace(origin.array(
      {borrowed ? options.tensor : options.mask_tensor, "--mask-tensor", borrowed}, std::nullopt));
  check_shape(mask, opened.input.layout.shape);
  if (is_replaced(origin, mask, output, format)) opened.replaced = true;
  if (borrowed && !options.tensor.empty() && origin.source().id() == main.source().id())
    warn("--tensor picks the mask too, so the input is its own mask; --mask-tensor picks another");
  return opened;
}

}  // namespace lanepack::cli
