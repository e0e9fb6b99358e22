// The tuning file, as the public header shows it.
#include <cmath>

#include "lanepack/tuner.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack {
namespace {

std::vector<detail::tuning_entry> entries_of(const tuning_result& found) {
  std::vector<detail::tuning_entry> entries;
  if (!found.undecided.empty()) return entries;
  const device_description& device = found.device;
  entries.reserve(found.rankings.size());
  for (const auto& ranking : found.rankings) {
    entries.push_back({device.name,
                       device.driver,
                       device.architecture,
                       device.vendor,
                       found.task.algorithm,
                       found.task.item_bytes,
                       ranking.length,
                       ranking.chosen.shape,
                       "measured",
                       {},
                       ranking.items,
                       std::round(ranking.chosen.seconds * 1e7) / 1e4});
  }
  return entries;
}

}  // namespace

std::string tuning_file_path() { return detail::tuning_file().path().u8string(); }

void prepare_tuning_file() { detail::tuning_file().prepare_to_save(); }

void save_tuning(const tuning_result& found) {
  if (!found.undecided.empty()) throw error("nothing is saved, since " + found.undecided);
  detail::tuning_file().save(entries_of(found));
}

std::string tuning_text(const tuning_result& found) {
  return merge_tuning(detail::empty_tuning(), entries_of(found));
}

tuning_entry_count count_tuning_entries(const device_description& device) {
  tuning_entry_count count;
  for (const detail::tuning_entry& entry : detail::tuning_file().read()) {
    if (entry.device == device.name)
      ++(entry.driver == device.driver ? count.in_use : count.for_other_drivers);
  }
  return count;
}

}  // namespace lanepack
