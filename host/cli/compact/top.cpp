#include "compact/top.hpp"

#include <algorithm>
#include <regex>

#include "common/progress.hpp"
#include "lanepack/top_k.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t piece_items = 1 << 20;

ordering largest_by(const std::string& by, const type& item) {
  const ordering largest = ordering::descending();
  if (!by.empty()) return largest.by_value(by);
  if (item == type_of<double>()) return largest.by(item, "fabs(x)");
  if (item == type_of<float>() || item == type_of<half>() || item == type_of<bfloat16>())
    return largest.by(type_of<float>(), "fabs(x)");
  return largest.by(item.size() == 8 ? type_of<cl_ulong>() : type_of<cl_uint>(), "abs(x)");
}

}  // namespace

std::uint64_t top_count(const std::string& text, std::uint64_t size) {
  if (std::regex_match(text, std::regex("[0-9]{1,19}")))
    return std::min<std::uint64_t>(std::stoull(text), size);
  const auto refusal = [&] {
    return error("--top takes a count such as 1000, or a share from 0% to 100%; not '" + text +
                 "'");
  };
  if (!std::regex_match(text, std::regex("([0-9]{1,3}[.]?|[0-9]{0,3}[.][0-9]{1,15})%")))
    throw refusal();
  // In integers, since a binary fraction may fall just short of a decimal one.
  const size_t point = text.find_first_of(".%");
  std::string decimals = text.substr(point + 1);
  decimals = decimals.substr(0, decimals.find('%'));
  std::uint64_t whole = std::stoull("100" + std::string(decimals.size(), '0'));
  std::uint64_t share = std::stoull(text.substr(0, point) + decimals);
  if (share > whole) throw refusal();
  if (share == whole) return size;
  // Long multiplication from the last digit, in which nothing outgrows `size`.
  std::uint64_t count = 0;
  for (; whole > 1; whole /= 10, share /= 10)
    count = size / 10 * (share % 10) + (size % 10 * (share % 10) + count) / 10;
  return count;
}

std::vector<std::string> top_warnings(const std::string& by, const type& item) {
  // A key keeps its own type, so nothing of it is cut off.
  return expression(by).warnings(item, type_of<cl_double>());
}

selection write_top(const engine& device, const array_file& input, std::uint64_t count,
                    const std::string& by, bool indices, array_writer& writer) {
  const type item = input.layout.item.item_type();
  const buffer memory = device.allocate(input.layout.bytes());
  const span all(memory, item);
  std::vector<char> piece(piece_items * sizeof(cl_long));
  const auto in_pieces = [](const span& items, auto visit) {
    for (std::uint64_t first = 0; first < items.size(); first += piece_items)
      visit(first, items.subspan(first, std::min(piece_items, items.size() - first)));
  };
  progress bar("reading", all.size());
  in_pieces(all, [&](std::uint64_t first, const span& part) {
    input.read(first, part.size(), piece.data());
    device.write(part, piece.data());
    bar.advance(part.size());
  });

  const buffer kept = device.allocate(count * item.size());
  const buffer places = device.allocate(count * sizeof(cl_long));
  selection done = top_k(device, all, count, span(kept, item), span_of<cl_long>(places),
                         {largest_by(by, item), false});
  in_pieces(indices ? span_of<cl_long>(places) : span(kept, item),
            [&](std::uint64_t, const span& part) {
              device.read(part, piece.data());
              writer.append(piece.data(), part.size());
            });
  return done;
}

}  // namespace lanepack::cli
