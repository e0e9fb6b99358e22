// Offsets of segments for a trial.
#pragma once

#include "support/trials.hpp"

namespace lanepack::test {

/// One wherever the trial keeps an item, with a few empty segments and now and then very many. Half
/// of the time they leave out some items at each end.
template <class Offset>
std::vector<Offset> offsets_for(trial& t) {
  const bool partial = t.draw() % 2 == 0;
  const size_t begin = partial ? t.draw() % (t.size() / 3 + 1) : 0;
  const size_t end = t.size() - (partial ? t.draw() % (t.size() / 3 + 1) : 0);
  const size_t crowded = begin + t.draw() % (2 * (end - begin) + 1);
  std::vector<Offset> offsets;
  for (size_t k = begin; k <= end; ++k) {
    const bool is_edge = k == begin || k == end || t.keeps(k);
    const size_t copies = k == crowded        ? 1500
                          : !is_edge          ? 0
                          : t.draw() % 8 == 0 ? 1 + t.draw() % 3
                                              : 1;
    offsets.insert(offsets.end(), copies, static_cast<Offset>(k));
  }
  return offsets;
}

}  // namespace lanepack::test
