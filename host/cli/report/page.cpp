#include "report/page.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "lanepack/version.hpp"
#include "system/self.hpp"

namespace lanepack::cli {
namespace {

using json = nlohmann::ordered_json;

constexpr int plot_columns = 40;

/// A path may hold spaces and a user's name. So all goes from the start of a line's first path to
/// the colon, if any, after its last.
std::string without_paths(const std::string& line) {
  static const std::regex start(R"((^|[^[:alnum:]]|-I)(?:[A-Za-z]:)?[/\\])");
  std::smatch found;
  if (!std::regex_search(line, found, start)) return line;
  const size_t end = std::min(line.find(':', line.find_last_of("/\\")), line.size());
  return found.prefix().str() + found.str(1) + "<path>" + line.substr(end);
}

/// Indented, so that nothing in it is read as Markdown.
std::string verbatim(const std::string& text) {
  std::istringstream lines(text);
  std::string block = "\n";
  for (std::string line; std::getline(lines, line);) {
    line.erase(std::remove(line.begin(), line.end(), '\r'), line.end());
    block += (line.empty() ? "" : "    " + without_paths(line)) + "\n";
  }
  return text.empty() ? "" : block;
}

std::string about(const device_description& device) {
  std::ostringstream text;
  text << "lanepack  " LANEPACK_VERSION_STRING "\n"
       << "system    " << system_name() << '\n'
       << "device    " << device.name << " (" << device.platform << ")\n"
       << "driver    " << device.driver << ", " << device.version << '\n'
       << "family    " << device.architecture << '\n'
       << "limits    " << device.compute_units << " compute units, work-groups of "
       << device.max_work_group << ", " << device.local_bytes << " bytes of local memory\n";
  for (const std::string& extension : device.extensions) {
    if (extension.find("subgroup") != std::string::npos) text << "claims    " << extension << '\n';
  }
  return verbatim(text.str());
}

std::string outcome(const step_result& step) {
  return (step.failure.empty() ? "" : "\n**" + step.failure + "**\n") + verbatim(step.output) +
         verbatim(step.messages);
}

/// The best variant at each of the usual widths, and at any other that was timed.
std::string plot(const json& length) {
  const auto speed = [](const json& row) { return row.value("gigabytes_per_second", 0.0); };
  std::map<unsigned, json> best{{8, json::object()}, {16, json::object()}, {32, json::object()}};
  const double copy = speed(length["copy"]);
  double fastest = copy;
  for (const json& row : length["widths"]) {
    json& kept = best.emplace(row["width"], row).first->second;
    if (speed(row) > speed(kept)) kept = row;
    fastest = std::max(fastest, speed(row));
  }

  std::ostringstream text;
  text << std::fixed;
  const auto draw = [&](const std::string& label, const json& row) {
    text << std::left << std::setw(8) << label << std::right;
    if (speed(row) == 0) return void(text << "not timed\n");
    const auto filled = std::max(std::lround(plot_columns * speed(row) / fastest), 1L);
    for (int k = 0; k < plot_columns; ++k) text << (k < filled ? "█" : " ");
    text << std::setprecision(1) << std::setw(8) << speed(row) << " GB/s";
    if (copy != 0) text << std::setprecision(0) << std::setw(5) << 100 * speed(row) / copy << '%';
    text << (row.contains("variant") ? "  " + row.value("variant", "") : "") << '\n';
  };
  for (const auto& [width, row] : best) draw("SIMD" + std::to_string(width), row);
  draw("copy", length["copy"]);
  return "\n" + length["items"].dump() + " items:\n" + verbatim(text.str());
}

std::string tuning(const device_description& device, const step_result& step) {
  if (!step.failure.empty()) return outcome(step);
  const json found = json::parse(step.output);
  std::string text =
      "\n`copy_if` of 32-bit items, half kept, beside the device's own copy. "
      "Speeds count the bytes read and written.\n";
  for (const json& length : found["lengths"]) text += plot(length);
  std::string failures;
  for (const json& each : found["candidates"]) {
    if (each.contains("failure"))
      failures += each.value("variant", "") + ": " + each.value("failure", "") + "\n";
  }
  if (!failures.empty()) text += "\nThese variants were ruled out:\n" + verbatim(failures);

  const std::string no_rows = device.is_transformed ? "the kernels went through the transform"
                                                    : found.value("undecided", "");
  if (!no_rows.empty())
    return text + "\nThere are no rows for the built-in table, since " + no_rows + ".\n";
  std::string rows;
  for (const json& entry : found["entries"]) rows += entry.dump() + ",\n";
  return text + "\n## Rows for the built-in table\n\nThey go in `host/src/variant/table.json`.\n" +
         verbatim(rows);
}

}  // namespace

std::string report_page(const device_description& device, const step_result& checked,
                        const step_result& timed, const step_result& tuned) {
  return "# lanepack report\n" + about(device) + "\n## Subgroup check\n" + outcome(checked) +
         "\n## Speed before tuning\n" + outcome(timed) + "\n## Speed by width\n" +
         tuning(device, tuned);
}

}  // namespace lanepack::cli
