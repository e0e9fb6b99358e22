#include "simulator/report/listing.hpp"

#include <ostream>
#include <utility>

namespace lanepack::simulator {
namespace {

using listing_row = std::vector<std::string>;

listing_row heading(const char* place, const char* text) {
  return {place, "executed", "lanes", "cache lines", "conflicts", "ALU", "waits", text};
}

/// Zeros are left blank, so that the eye finds the rest.
listing_row counts_row(std::string place, const tally& own, const tally& all, std::string text) {
  const auto count = [](std::uint64_t value) { return value == 0 ? "" : std::to_string(value); };
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    return part == 0 ? "" : with_decimals(100 * double(part) / double(whole), 1) + '%';
  };
  return {std::move(place),
          count(own.executed),
          own.channels == 0 ? "" : percent(own.lanes_active()),
          count(own.lines),
          count(own.bank_conflicts),
          share(own.alu_cycles, all.alu_cycles),
          share(own.stall_cycles, all.stall_cycles),
          std::move(text)};
}

void print_by_line(std::ostream& out, const profiled_kernel& kernel) {
  std::vector<tally> lines(kernel.lines.size());
  tally rest;
  for (size_t k = 0; k < kernel.instructions.size(); ++k) {
    const int line = kernel.instructions[k].line;
    (line < 0 ? rest : lines.at(line)) += kernel.totals.instructions[k];
  }
  const tally all = kernel.sum();
  std::vector<listing_row> rows{heading("", "source")};
  for (size_t k = 0; k < lines.size(); ++k)
    rows.push_back(counts_row(place_of(kernel.lines[k]), lines[k], all, kernel.lines[k].text));
  if (rest.executed != 0) rows.push_back(counts_row("no line", rest, all, {}));
  print_columns(out, rows, "lrrrrrrl");
}

void print_by_instruction(std::ostream& out, const profiled_kernel& kernel) {
  const tally all = kernel.sum();
  std::vector<listing_row> rows{heading("offset", "instruction")};
  int last_line = -1;
  for (size_t k = 0; k < kernel.instructions.size(); ++k) {
    const described_instruction& each = kernel.instructions[k];
    if (std::exchange(last_line, each.line) != each.line && each.line >= 0)
      rows.push_back(counts_row({}, {}, all, "// " + kernel.place_of(each)));
    rows.push_back(
        counts_row(hexadecimal(each.offset), kernel.totals.instructions[k], all, each.text));
  }
  print_columns(out, rows, "rrrrrrrl");
}

}  // namespace

void print_listing(std::ostream& out, const profiled_kernel& kernel) {
  const std::uint64_t launches = kernel.totals.launches;
  out << "== " << kernel.name << " at width " << kernel.width << " on " << kernel.target
      << ", over " << launches << (launches == 1 ? " launch" : " launches")
      << ". ALU and waits are shares of modelled cycles.\n\n";
  if (kernel.lines.empty()) {
    out << "The driver has no source lines for this machine code.\n";
  } else {
    print_by_line(out, kernel);
  }
  out << '\n';
  print_by_instruction(out, kernel);
  out << '\n';
}

}  // namespace lanepack::simulator
