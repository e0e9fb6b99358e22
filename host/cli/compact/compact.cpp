#include "compact/compact.hpp"

#include <algorithm>
#include <cstring>
#include <iostream>

#include "common/progress.hpp"
#include "common/warning.hpp"
#include "compact/operands.hpp"
#include "compact/top.hpp"
#include "files/array_writer.hpp"
#include "files/c_order.hpp"
#include "files/safetensors.hpp"
#include "files/streams.hpp"
#include "lanepack/select.hpp"
#include "system/self.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t chunk_items = 1 << 20;

/// A chunk of items, on the host and on the device.
class staging {
 public:
  staging(const engine& device, const dtype& item, std::uint64_t capacity)
      : device_(device),
        item_(item.item_type()),
        host_(capacity * item.size),
        memory_(device.allocate(host_.size())) {}

  span items() const { return {memory_, item_}; }

  /// Items from `first` on, of `array` with each of its items repeated `copies` times.
  span upload(const array_file& array, std::uint64_t first, size_t count,
              std::uint64_t copies = 1) {
    if (count == 0) return items().first(0);
    const std::uint64_t skipped = first % copies;
    const size_t originals = (skipped + count - 1) / copies + 1;
    array.read(first / copies, originals, host_.data());
    if (copies > 1) {
      array.layout.item.with_constant_size([&](auto bytes) {
        char* const base = host_.data();
        // From the back, so as to spread them out in place.
        for (size_t from = originals, to = count; from-- > 0;) {
          while (to > 0 && to + skipped > from * copies) {
            std::memmove(base + --to * bytes, base + from * bytes, bytes);
          }
        }
      });
    }
    device_.write(items().first(count), host_.data());
    return items().first(count);
  }

  char* download(size_t count) {
    device_.read(items().first(count), host_.data());
    return host_.data();
  }

 private:
  const engine& device_;
  type item_;
  std::vector<char> host_;
  buffer memory_;
};

/// Empty rows have no items to copy, but the shape still counts them.
bool copies(const compact_options& options, const extents& row) {
  return !options.indices && product(row) != 0;
}

/// Appends what --where or the mask keeps, a chunk at a time. Returns how many rows, and the
/// variant.
std::pair<std::uint64_t, variant> write_filtered(const engine& device, const array_file& input,
                                                 const std::optional<array_file>& mask,
                                                 const compact_options& options, const extents& row,
                                                 array_writer& writer) {
  const array_layout& judged = mask ? mask->layout : input.layout;
  const bool copies_items = copies(options, row);
  const std::uint64_t row_items = copies_items ? product(row) : 1;
  const std::uint64_t total = judged.size() * row_items;
  const dtype index = *dtype::find("int64");
  const std::uint64_t capacity = std::min(chunk_items, total);
  staging items(device, input.layout.item, capacity);
  staging flags(device, judged.item, mask ? capacity : 0);
  staging kept(device, copies_items ? input.layout.item : index, capacity);

  const auto select = [&](std::uint64_t first, size_t count) {
    const call on = call(device).first_index(first);
    const filter keep =
        mask ? filter::flags(flags.upload(*mask, first, count, row_items)) : filter(options.where);
    if (copies_items) return copy_if(on, items.upload(input, first, count), kept.items(), keep);
    if (mask) return indices_if(on, kept.items(), keep);
    return indices_if(on, items.upload(input, first, count), kept.items(), keep);
  };

  // Even an empty input has one chunk, so that a bad expression never goes unnoticed.
  std::uint64_t kept_items = 0;
  variant ran;
  progress bar("compacting", total);
  for (std::uint64_t first = 0; first == 0 || first < total; first += chunk_items) {
    const size_t count = std::min(chunk_items, total - first);
    const selection chunk = select(first, count);
    if (product(row) != 0) writer.append(kept.download(chunk.count()), chunk.count());
    if (first == 0) ran = chunk.variant();
    kept_items += chunk.count();
    bar.advance(count);
  }
  return {kept_items / row_items, ran};
}

void warn_of_expressions(const compact_options& options, const type& item) {
  std::vector<std::string> warnings;
  if (!options.where.empty()) warnings = expression(options.where).warnings(item);
  if (!options.by.empty()) warnings = top_warnings(options.by, item);
  for (const std::string& each : warnings) warn(each);
}

std::string result_name(const array_layout& input, bool indices) {
  if (!input.tensor.empty() && input.tensor != safetensors_metadata) return input.tensor;
  return indices ? "indices" : "kept";
}

/// Returns a summary.
std::string write_kept(const target_options& target, const compact_options& options,
                       const output_file& output) {
  const output_format format = choose_output_format(options.output, options.format);
  auto [input, mask, replaces_an_input] = open_operands(options, output, format);
  const extents& shape = input.layout.shape;
  std::optional<std::uint64_t> top;
  if (!options.top.empty()) top = top_count(options.top, input.layout.size());
  warn_of_expressions(options, input.layout.item.item_type());
  const engine device = target.make_engine();

  // A mask over the leading axes judges whole rows; anything else judges rows of one item.
  const array_layout& judged = mask ? mask->layout : input.layout;
  const size_t judged_axes = options.indices ? shape.size() : judged.shape.size();
  const extents row(shape.begin() + static_cast<std::ptrdiff_t>(judged_axes), shape.end());

  const auto put_in_c_order = [&](array_file& array) {
    if (needs_reordering(array.layout)) reorder(array, output.make_scratch());
  };
  if (mask) put_in_c_order(*mask);
  if (copies(options, row) || !mask) put_in_c_order(input);

  const dtype index = *dtype::find("int64");
  array_writer writer(output.contents(), format, options.indices ? index : input.layout.item, row,
                      result_name(input.layout, options.indices));
  const auto [kept, ran] =
      top ? std::pair(*top,
                      write_top(device, input, *top, options.by, options.indices, writer).variant())
          : write_filtered(device, input, mask, options, row, writer);
  writer.finish(kept);
  if (replaces_an_input) output.contents().sync();
  return "kept " + std::to_string(kept) + " of " + std::to_string(judged.size()) +
         (row.empty() ? " items" : " rows") + " on " + device_name(device.device()) + " with " +
         to_string(ran);
}

}  // namespace

void compact(const target_options& target, const compact_options& options) {
  if (options.where.empty() && options.mask.empty() && options.mask_tensor.empty() &&
      options.top.empty()) {
    throw error("say what to keep: --where EXPR, --mask FILE or --top K");
  }
  reserve_standard_descriptors();
  output_file output(options.output);
  const std::string summary = write_kept(target, options, output);
  output.commit();
  (output.is_stream() ? std::cerr : std::cout) << summary << '\n';
}

}  // namespace lanepack::cli
