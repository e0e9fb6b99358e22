#include "algorithms/launches.hpp"

#include <algorithm>

#include "device/quirks.hpp"
#include "launch/parameters.h"
#include "numbers/rounding.hpp"

namespace lanepack::detail {
namespace {

/// Enough for any OpenCL type.
constexpr std::uint64_t slot_alignment = 128;

/// Intel's Gen12 pre-empts only between work-groups, and Linux resets a GPU that has not yielded in
/// 640 ms.
constexpr std::uint64_t most_pieces_each = 64;

/// For whatever an expression may cast a table to.
constexpr std::uint64_t least_blank_bytes = 4096;

struct launch_numbers {
#define LP_MEMBER(member) std::uint64_t member;
  LPK_LAUNCH_NUMBERS(LP_MEMBER)
#undef LP_MEMBER
};

}  // namespace

carries::carries(commands& queue, const footprint& touched, size_t bytes)
    : stride_(round_up(bytes, slot_alignment)),
      memory_(queue.reserve(scratch::carries, 5 * stride_)),
      result_(queue.settings().result ? array(queue.settings().result) : slot(2)),
      length_(queue.settings().length) {
  if (touched.overwrites_length()) {
    queue.copy(length_, slot(4), sizeof(cl_ulong));
    length_ = slot(4);
  }
  if (queue.settings().whole == nullptr) queue.watched().length = length_;
  queue.protect(touched);
}

call carries::with_length(const call& step) const {
  return length_.memory == nullptr ? step : step.length_from(span_at(length_));
}

launches::launches(commands& queue, const carries& carried, const ready_program& built,
                   const extent& all, std::initializer_list<const tiled_input*> inputs)
    : queue_(queue), carried_(carried), built_(built), all_(all), result_(carried.result()) {
  const launch_limits& limits = queue.engine().limits;
  queue.result().ran = built.shape;
  faults& watched = queue.watched();
  if (all.length.memory != nullptr && all.length == watched.length)
    watched.greatest_length = greatest_length_ = all.bound;
  if (built.source.has_checks()) start_checks();
  bool tolerated = built.shape.has_fence() && limits.withheld == 0 &&
                   keeps_started_work_groups_running(queue.engine().described);
  size_t overwritten_item = 0;
  for (const tiled_input* input : inputs) {
    if (input == nullptr || input->overwritten == overlap::none) continue;
    tolerated &= input->overwritten <= input->tolerated;
    overwritten_item = std::max(overwritten_item, stored_part(input->items).item_type().size());
  }
  in_place_ = overwritten_item != 0 && tolerated;

  const std::uint64_t tile = built.shape.tile();
  std::uint64_t most = std::min({all.most, limits.items, limits.tiles * tile});
  if (overwritten_item != 0 && !in_place_) {
    const std::uint64_t neighbour = round_up(overwritten_item, slot_alignment);
    most =
        std::min(most, (std::max(limits.staged_bytes, neighbour) - neighbour) / overwritten_item);
  }
  // Whole tiles, and whole bytes of a bitmask.
  const std::uint64_t unit = tile % 8 == 0 || all.most != outcome::unlimited ? tile : 8 * tile;
  step_ = std::max(most / unit * unit, unit);
}

void launches::start_checks() {
  std::uint64_t blank_bytes = least_blank_bytes;
  for (const expression::binding* named : built_.source.bindings())
    blank_bytes = std::max<std::uint64_t>(blank_bytes, type_of_binding(*named).size());
  blank_ = queue_.blank(blank_bytes);
  queue_.fault_words();
  std::vector<labelled_expression>& checked = queue_.watched().checked;
  for (const labelled_expression& earlier : checked) earlier_checks_ += earlier.checks();
  for (const labelled_expression& own : built_.source.expressions()) checked.push_back(own);
}

bool launches::next() {
  start_ += size_;
  const std::uint64_t total = all_.bound * all_.unit;
  if (number_ != 0 && start_ == total) return false;
  size_ = std::min(step_, total - start_);
  ++number_;
  states_ = queue_.fresh_states(built_.shape.backend, tiles() * built_.shape.state_bytes);
  return true;
}

std::uint64_t launches::tiles() const {
  return std::max<std::uint64_t>(divide_up(size_, built_.shape.tile()), 1);
}

std::uint64_t launches::groups() const {
  if (!built_.shape.is_vector()) return tiles();
  return std::min<std::uint64_t>(tiles(), queue_.engine().described.compute_units);
}

std::uint64_t launches::groups_for(std::uint64_t pieces) const {
  const std::uint64_t units = queue_.engine().described.compute_units;
  const auto filling = std::clamp<std::uint64_t>(pieces, 1, built_.shape.groups_per_unit * units);
  return built_.shape.is_vector() ? filling
                                  : std::max(filling, divide_up(pieces, most_pieces_each));
}

source_place launches::part_of(const tiled_input& input, scratch::part stage) {
  const span stored = stored_part(input.items);
  const std::uint64_t item = stored.item_type().size();
  const std::uint64_t first = first_computed(input.items) + start_;
  const array part = stored.memory() == nullptr ? array() : part_of(stored);
  if (input.overwritten == overlap::none || in_place_) return {part, first};
  const std::uint64_t neighbour = round_up(item, slot_alignment);
  const array copy(queue_.reserve(stage, neighbour + size_ * item), neighbour);
  // The last launch may have overwritten the neighbour, but its copy still ends with it.
  if (input.neighbours && start_ != 0) {
    queue_.copy(copy + (step_ - 1) * item, {copy.memory, copy.offset - item}, item);
  }
  queue_.copy(part, copy, size_ * item);
  return {copy, first};
}

void launches::add_launch_arguments(arguments& all) const {
  launch_numbers numbers{};
  numbers.epoch = states_.second;
  numbers.withheld = queue_.engine().limits.withheld;
  // Waiting for a tile that is known never to be ready would only slow the tests.
  numbers.patience = numbers.withheld != 0 ? 2 : built_.shape.patience;
  numbers.in_place = in_place_;
  numbers.start = start_;
  numbers.first_index = queue_.settings().first_index;
  numbers.size = size_;
  numbers.bound = all_.bound;
  numbers.greatest = greatest_length_;
  numbers.unit = all_.unit;
  numbers.carry_in = carried_.carry(number_ - 1).offset;
  numbers.carry_out = carry_out().offset;
  numbers.length = all_.length.offset;
  numbers.result = result_.offset;

  all.add(states_.first, carry_out().memory, all_.length.memory, result_.memory);
#define LP_ADD(member) all.add(numbers.member);
  LPK_LAUNCH_NUMBERS(LP_ADD)
#undef LP_ADD
  all.pass_numbers();
  for (const expression::binding* named : built_.source.bindings()) {
    if (const auto* table = std::get_if<span>(&named->bound)) {
      // A read that fails its check may take the first entry.
      const array entries = table->size() == 0 ? array(blank_, 0) : array(*table);
      all.add(entries.memory, value(cl_ulong2{{entries.offset, table->size()}}));
    } else {
      all.add(std::get<value>(named->bound));
    }
  }
  if (blank_ == nullptr) return;
  const array words = queue_.watched().words;
  all.add(blank_, words.memory,
          value(cl_ulong2{{words.offset / sizeof(cl_uint) + 1, earlier_checks_}}));
}

}  // namespace lanepack::detail
