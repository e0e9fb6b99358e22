#include "simulator/report/records.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "lanepack/error.hpp"

namespace lanepack::simulator {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(source_line, file, number, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(described_instruction, offset, text, is, size, uniform, atomic,
                                   line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(kernel_description, name, target, gpu, width, registers_used,
                                   spill_bytes, private_bytes, instructions, lines)

namespace {

void close_record(std::ofstream& out, const std::filesystem::path& file) {
  out.close();
  if (!out) throw error("cannot write " + file.string() + ": " + std::strerror(errno));
}

}  // namespace

tally& tally::operator+=(const tally& more) {
  executed += more.executed;
  channels += more.channels;
  lanes += more.lanes;
  bytes += more.bytes;
  lines += more.lines;
  bank_conflicts += more.bank_conflicts;
  alu_cycles += more.alu_cycles;
  stall_cycles += more.stall_cycles;
  return *this;
}

tally tally_of(const instruction_counts& counted) {
  return {counted.executed,
          counted.uniform ? 0 : counted.executed * counted.size,
          counted.uniform ? 0 : counted.lanes,
          counted.bytes,
          counted.lines,
          counted.bank_conflicts,
          counted.alu_cycles,
          counted.stall_cycles};
}

// CBOR, unlike JSON, takes source text in any encoding.
void write_description(const std::filesystem::path& file, const kernel_description& kernel) {
  std::ofstream out(file);
  nlohmann::json::to_cbor(kernel, out);
  close_record(out, file);
}

kernel_description read_description(const std::filesystem::path& file) try {
  return nlohmann::json::from_cbor(std::ifstream(file));
} catch (const nlohmann::json::exception& failure) {
  throw error("cannot read " + file.string() + ": " + failure.what());
}

void write_totals(const std::filesystem::path& file, const kernel_totals& totals) {
  // Over the old ones, so that a process which is killed here does not lose them.
  std::ofstream out(file, totals.launches == 1 ? std::ios::out : std::ios::in | std::ios::out);
  const launch_totals& head = totals;
  out.write(reinterpret_cast<const char*>(&head), sizeof head);
  out.write(reinterpret_cast<const char*>(totals.instructions.data()),
            std::streamsize(totals.instructions.size() * sizeof(tally)));
  close_record(out, file);
}

kernel_totals read_totals(const std::filesystem::path& file) {
  std::ifstream in(file);
  launch_totals head;
  if (!in.read(reinterpret_cast<char*>(&head), sizeof head)) return {};
  kernel_totals totals{head};
  for (tally each; in.read(reinterpret_cast<char*>(&each), sizeof each);)
    totals.instructions.push_back(each);
  return totals;
}

const char* name_of(kind is) {
  constexpr std::array<const char*, kinds> names{"integer", "float",  "math",  "move",
                                                 "branch",  "global", "local", "scratch",
                                                 "barrier", "fence",  "other"};
  return names.at(size_t(is));
}

const char* name_of(occupancy_limit limit) {
  constexpr std::array names{"threads", "local memory", "barriers", "registers", "work-groups"};
  return names.at(size_t(limit));
}

const char* name_of(bound by) {
  constexpr std::array names{"ALU", "local memory", "latency", "DRAM", "cache"};
  return names.at(size_t(by));
}

}  // namespace lanepack::simulator
