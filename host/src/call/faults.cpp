#include "call/faults.hpp"

#include "lanepack/result.hpp"

namespace lanepack::detail {
namespace {

std::string meaning_of(const labelled_expression& failed, size_t check) {
  const auto& bindings = failed.source.bindings();
  if (check >= bindings.size()) return failed.source.detail_failures()[check - bindings.size()];
  const std::uint64_t entries = std::get<span>(bindings[check].bound).size();
  return failed.quoted() + " reads outside the table '" + bindings[check].name + "', which has " +
         std::to_string(entries) + (entries == 1 ? " entry" : " entries");
}

}  // namespace

// Each of these can cause the later ones.
void faults::report(const found& seen) const {
  if (greatest_length && seen.length == ~cl_ulong{0})
    throw invalid_data(
        "the length on the device has every bit set, as a call that fails leaves it");
  if (greatest_length && seen.length > *greatest_length) {
    throw invalid_data("the length on the device is " + std::to_string(seen.length) +
                       ", and the input has room for " + std::to_string(*greatest_length) +
                       "; if that is an earlier call's count, its output may have been too small");
  }
  size_t number = seen.failed_check;
  for (const labelled_expression& each : checked) {
    if (number != 0 && number <= each.checks()) throw invalid_data(meaning_of(each, number - 1));
    number -= std::min(number, each.checks());
  }
  if (seen.bad_input != 0) throw invalid_data(meaning);
}

}  // namespace lanepack::detail
