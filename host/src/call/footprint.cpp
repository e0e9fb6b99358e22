#include "call/footprint.hpp"

#include <algorithm>

#include "device/quirks.hpp"
#include "expression/reach.hpp"
#include "memory/fork.hpp"
#include "types/computation.hpp"
#include "types/type_facts.hpp"

namespace lanepack::detail {

footprint::footprint(const call_settings& settings, const type* result)
    : engine_(&settings.owner.detail_state()),
      first_index_(settings.first_index),
      has_gaps_(settings.length.has_value()),
      overwrites_input_(settings.overwrites_input),
      result_(settings.result) {
  refuse_fork();
  reads_.reserve(4);
  writes_.reserve(4);
  if (settings.length) {
    length_ = admit(*settings.length, access::read, "the length");
    require_aligned(length_, sizeof(cl_ulong), "the length");
  }
  if (!settings.result) return;
  if (result == nullptr) throw error("this algorithm has no result for result_to to hold");
  if (settings.result->item_type() != *result) {
    throw error("result_to needs a " + result->name() + ", not a " +
                settings.result->item_type().name());
  }
  const region where = add_output(*settings.result, "the result", every_pass);
  if (facts_of(*result).is_scalar()) require_aligned(where, result->size(), "the result");
}

region footprint::admit(const span& items, access use, const char* what) {
  // Intel's compiler takes offsets in a buffer to have 32 bits, unless it is told otherwise.
  constexpr std::uint64_t most_bytes = std::uint64_t{1} << 32;
  has_huge_buffers_ |=
      is_intels_gpu_driver(engine_->described) && allocation_bytes(items) > most_bytes;
  return locate(items, engine_->context, use, what);
}

void footprint::add_input(const span& items, const char* what, size_t pass) {
  add_read(items, what, pass, items.size());
}

void footprint::add_read(const span& items, const char* what, size_t pass, std::uint64_t count) {
  if (const computation* made = items.detail_computation())
    add_tables(made->make, first_computed(items), count);
  const span stored = stored_part(items);
  reads_.push_back({stored, admit(stored, access::read, what), what, pass});
}

region footprint::add_output(const span& items, const char* what, size_t pass) {
  writes_.push_back({items, admit(items, access::write, what), what, pass});
  return writes_.back().where;
}

void footprint::add_fixed(const span& items, const char* what) {
  add_input(items, what, every_pass);
}

void footprint::add_sampled(const span& items, const char* what) {
  add_read(items, what, every_pass, 0);
}

void footprint::add_tables(const expression& source, std::uint64_t count) {
  add_tables(source, first_index_, count);
}

void footprint::add_tables(const expression& source, std::uint64_t first, std::uint64_t count) {
  const size_t others = reads_.size();
  for (const auto& named : source.bindings()) {
    const auto* table = std::get_if<span>(&named.bound);
    if (table == nullptr) continue;
    add_fixed(*table, "an expression's table");
    // The kernel reads it as its own type, which is aligned to its size.
    if (facts_of(table->item_type()).components != 0) {
      require_aligned(reads_.back().where, table->item_type().size(), "an expression's table");
    }
  }
  if (reads_.size() != others || !source.detail_failures().empty()) doubted_.push_back(source);
  if (reads_.size() != others && !has_gaps_) require_long_tables(source, first, count);
}

void footprint::check() const {
  const auto refuse = [](const entry& written, const entry& other, const char* advice) {
    throw error(std::string(written.what) + " overlaps " + other.what + "; " + advice);
  };
  for (const entry& written : writes_) {
    for (const entry& other : writes_) {
      if (&other != &written && written.where.overlaps(other.where)) {
        refuse(written, other, "give each its own memory");
      }
    }
    for (const entry& read : reads_) {
      if (!written.where.overlaps(read.where)) continue;
      if (written.pass == every_pass || read.pass > written.pass) {
        refuse(written, read, "give each its own memory");
      }
      if (read.pass == written.pass &&
          (written.where.begin > read.where.begin ||
           written.stored.item_type().size() > read.stored.item_type().size())) {
        refuse(written, read,
               "in place, an output starts no later than its input and has no larger items");
      }
    }
  }
}

ready_program footprint::prepare(recipe made) {
  made.set("HUGE_BUFFERS", has_huge_buffers_);
  if (doubted_.empty()) return engine_->prepare(std::move(made));
  for (const expression* safe : made.spare_checks(first_index_)) {
    // Copies of an expression share its text.
    const auto is_same = [&](const expression& each) { return &each.text() == &safe->text(); };
    const auto found = std::find_if(doubted_.begin(), doubted_.end(), is_same);
    if (found != doubted_.end()) doubted_.erase(found);
  }
  return engine_->prepare(std::move(made));
}

const footprint::entry* footprint::find(const span& items) const {
  const span stored = stored_part(items);
  for (const std::vector<entry>* all : {&reads_, &writes_}) {
    for (const entry& each : *all) {
      if (each.stored.memory() == stored.memory() &&
          each.stored.byte_offset() == stored.byte_offset() &&
          each.stored.size_bytes() == stored.size_bytes())
        return &each;
    }
  }
  return nullptr;
}

overlap footprint::overlap_of(const span& input, size_t pass) const {
  const entry* read = find(input);
  overlap found = overlap::none;
  for (const entry& written : writes_) {
    if (read == nullptr || written.pass != pass || !written.where.overlaps(read->where)) continue;
    const bool exact = written.where.begin == read->where.begin &&
                       written.stored.item_type().size() == stored_part(input).item_type().size();
    found = std::max(found, exact ? overlap::exact : overlap::trailing);
  }
  return found;
}

std::vector<span> footprint::overwriting() const {
  std::vector<span> outputs;
  for (const entry& written : writes_) {
    if (written.pass == every_pass || written.stored.size() == 0) continue;
    const auto overlaps = [&](const entry& read) { return written.where.overlaps(read.where); };
    if (overwrites_input_ || std::any_of(reads_.begin(), reads_.end(), overlaps))
      outputs.push_back(written.stored);
  }
  return outputs;
}

std::vector<span> footprint::at_risk() const {
  return doubted_.empty() ? std::vector<span>() : overwriting();
}

std::uint64_t footprint::alignment(const std::optional<span>& items) const {
  const entry* found = items ? find(*items) : nullptr;
  return found == nullptr ? 0 : found->where.alignment();
}

bool footprint::overwrites_length() const {
  return std::any_of(writes_.begin(), writes_.end(),
                     [&](const entry& written) { return written.where.overlaps(length_); });
}

}  // namespace lanepack::detail
