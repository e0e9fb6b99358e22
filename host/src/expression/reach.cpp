#include "expression/reach.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "lanepack/result.hpp"

namespace lanepack::detail {
namespace {

std::optional<place> sum_or_product(const place& a, const std::string& op, const place& b) {
  if (op == "+" && (a.table.empty() || b.table.empty()))
    return place{a.table + b.table, a.step + b.step, a.offset + b.offset};
  if (op == "-" && b.table.empty()) return place{a.table, a.step - b.step, a.offset - b.offset};
  if (op == "*" && a.table.empty() && b.table.empty() && (a.step == 0 || b.step == 0))
    return place{{}, a.step * b.offset + b.step * a.offset, a.offset * b.offset};
  return {};
}

bool always_reads(const typed_syntax& tree, const node& entry) {
  for (const node* above = entry.parent; above != nullptr; above = above->parent) {
    if (above->is(form::prefix, {"&", "sizeof"})) return false;
  }
  return !entry.is_guarded() && !tree.is_in_macro(entry);
}

std::vector<reading> readings_of(const std::optional<typed_syntax>& tree) {
  if (!tree || tree->names.at("i").change != varies::by_item) return {};
  std::vector<reading> all;
  std::map<const node*, place> places;
  for (const node& part : tree->nodes) {
    const auto has_place = [&](const node* inner) { return places.count(inner) != 0; };
    if (!std::all_of(part.parts.begin(), part.parts.end(), has_place)) continue;
    std::optional<place> found;
    const bool is_entry = part.shape == form::index || part.is(form::prefix, {"*"});
    if (part.value.is_integer() && part.value.known) {
      found = place{{}, 0, *part.value.known};
    } else if (part.shape == form::name && !tree->users.is_macro(part.word)) {
      found = part.word == "i" ? place{{}, 1, 0} : place{part.word, 0, 0};
    } else if (part.shape == form::binary || part.shape == form::index) {
      found =
          sum_or_product(places[&part.left()], is_entry ? "+" : part.word, places[&part.right()]);
    } else if (is_entry) {
      found = places[&part.left()];
    }
    if (found && !is_entry) places[&part] = *found;
    if (found && is_entry && found->step > 0 && always_reads(*tree, part))
      all.push_back({*found, tree->quoted(part)});
  }
  return all;
}

/// The first that leaves its table by item `last`, with that table.
std::pair<const reading*, const span*> first_overrun(const std::vector<reading>& all,
                                                     const expression& source, wide_number last) {
  for (const reading& each : all) {
    for (const auto& named : source.bindings()) {
      const auto* table = std::get_if<span>(&named.bound);
      if (table != nullptr && named.name == each.from.table &&
          each.from.step * last + each.from.offset >= wide_number(table->size()))
        return {&each, table};
    }
  }
  return {};
}

}  // namespace

std::shared_ptr<const parsed_text> parse_once(const std::string& text) {
  constexpr size_t most_texts = 1024;
  static std::mutex mutex;
  static auto* const seen = new std::unordered_map<std::string, std::shared_ptr<const parsed_text>>;
  const std::lock_guard lock(mutex);
  auto found = seen->find(text);
  if (found == seen->end()) {
    if (seen->size() == most_texts) seen->clear();
    auto parsed = std::make_shared<parsed_text>(parsed_text{analyse(text, type_of<int>(), {}), {}});
    parsed->readings = readings_of(parsed->tree);
    found = seen->emplace(text, std::move(parsed)).first;
  }
  return found->second;
}

void require_long_tables(const expression& source, std::uint64_t first, std::uint64_t count) {
  if (count == 0 || source.text().find('i') == std::string::npos) return;
  const auto last = wide_number(first + (count - 1));
  // Sources and bindings can only excuse what the text says by itself.
  if (first_overrun(parse_once(source.text())->readings, source, last).first == nullptr) return;
  const std::vector<reading> all = readings_of(analyse(source, type_of<int>(), {}));
  const auto [overrun, table] = first_overrun(all, source, last);
  if (overrun == nullptr) return;
  throw invalid_data(overrun->quoted + " reads past the end of the table '" + overrun->from.table +
                     "', which has " + std::to_string(table->size()) + " entries, for " +
                     std::to_string(count) + " items" +
                     (first == 0 ? "" : " numbered from " + std::to_string(first)) +
                     "; give a longer table, or test i first with && or ?:");
}

}  // namespace lanepack::detail
