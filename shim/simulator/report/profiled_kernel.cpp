#include "simulator/report/profiled_kernel.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace lanepack::simulator {

profiled_kernel::profiled_kernel(const std::filesystem::path& stem)
    : kernel_description(read_description(stem.string() + description_extension)),
      totals(read_totals(stem.string() + totals_extension)) {
  totals.instructions.resize(instructions.size());
}

tally profiled_kernel::sum() const {
  tally all;
  for (const tally& each : totals.instructions) all += each;
  return all;
}

std::string profiled_kernel::place_of(const described_instruction& instruction) const {
  return instruction.line < 0 ? "offset " + hexadecimal(instruction.offset)
                              : simulator::place_of(lines.at(instruction.line));
}

std::string place_of(const source_line& line) {
  return (line.file.empty() ? "line " : line.file + ':') + std::to_string(line.number);
}

std::string hexadecimal(unsigned offset) {
  std::ostringstream text;
  text << "0x" << std::hex << offset;
  return text.str();
}

std::string percent(double share) { return with_decimals(100 * share, 0) + '%'; }

std::string with_decimals(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

void print_columns(std::ostream& out, const std::vector<std::vector<std::string>>& rows,
                   std::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (size_t k = 0; k < row.size(); ++k) widths.at(k) = std::max(widths.at(k), row[k].size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t k = 0; k < row.size(); ++k) {
      const std::string padding(widths[k] - row[k].size(), ' ');
      line += (alignment[k] == 'l' ? row[k] + padding : padding + row[k]) + "  ";
    }
    out << line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
}

}  // namespace lanepack::simulator
