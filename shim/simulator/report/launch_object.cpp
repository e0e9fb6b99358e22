#include "simulator/report/launch_object.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "simulator/report/records.hpp"

namespace lanepack::simulator {
namespace {

using nlohmann::ordered_json;

ordered_json by_kind(const profile& counted) {
  std::array<std::uint64_t, kinds> executed{};
  for (const instruction_counts& each : counted.instructions)
    executed.at(size_t(each.is)) += each.executed;
  ordered_json named;
  for (size_t k = 0; k < kinds; ++k) named[name_of(kind(k))] = executed[k];
  return named;
}

ordered_json messages_of(const profile& counted) {
  ordered_json all = ordered_json::array();
  for (const instruction_counts& each : counted.instructions) {
    const bool is_message =
        each.is == kind::global || each.is == kind::local || each.is == kind::scratch;
    if (!is_message || each.executed == 0) continue;
    all.push_back({{"offset", each.offset},
                   {"kind", name_of(each.is)},
                   {"atomic", each.atomic},
                   {"executed", each.executed},
                   {"lanes", each.lanes},
                   {"bytes", each.bytes},
                   {"cache_lines", each.lines},
                   {"bank_conflicts", each.bank_conflicts}});
  }
  return all;
}

ordered_json modelled_of(const profile& counted) {
  const modelled_time& time = counted.modelled;
  return {{"gpu", counted.gpu},
          {"bound", name_of(time.by)},
          {"nanoseconds", std::llround(time.total)},
          {"alu_nanoseconds", std::llround(time.alu)},
          {"local_memory_nanoseconds", std::llround(time.local_memory)},
          {"cache_nanoseconds", std::llround(time.cache)},
          {"dram_nanoseconds", std::llround(time.dram)},
          {"dram_lines", counted.dram_lines}};
}

}  // namespace

std::string launch_object(const launch& given, const profile& counted, const kernel_facts& facts) {
  tally all;
  std::uint64_t uniform = 0;
  for (const instruction_counts& each : counted.instructions) {
    all += tally_of(each);
    if (each.uniform) uniform += each.executed;
  }
  const ordered_json object{{"kernel", given.kernel},
                            {"target", facts.target},
                            {"width", given.width},
                            {"work_groups", counted.work_groups},
                            {"threads", counted.threads},
                            {"instructions", all.executed},
                            {"instructions_by_kind", by_kind(counted)},
                            {"uniform_instructions", uniform},
                            {"lanes_active", all.lanes_active()},
                            {"cache_lines", all.lines},
                            {"bank_conflicts", all.bank_conflicts},
                            {"registers", given.registers},
                            {"registers_used", counted.registers_used},
                            {"spill_bytes", facts.spill_bytes},
                            {"private_bytes", facts.private_bytes},
                            {"local_bytes", given.local_bytes},
                            {"occupancy",
                             {{"resident_threads", counted.occupied.resident},
                              {"most_threads", counted.occupied.most},
                              {"limited_by", name_of(counted.occupied.limit)},
                              {"rounded_local_bytes", counted.occupied.local_bytes}}},
                            {"modelled", modelled_of(counted)},
                            {"messages", messages_of(counted)}};
  return object.dump(-1, ' ', false, ordered_json::error_handler_t::replace);
}

}  // namespace lanepack::simulator
