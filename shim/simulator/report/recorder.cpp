#include "simulator/report/recorder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <system_error>

#include "base/system/descriptor.hpp"
#include "lanepack/error.hpp"
#include "simulator/report/launch_object.hpp"
#include "simulator/report/lines.hpp"
#include "simulator/report/records.hpp"

namespace lanepack::simulator {
namespace {

/// A process that is forked meanwhile shares the lock, so closing the file would not release it.
class file_lock {
 public:
  explicit file_lock(const detail::descriptor& file) : number_(file.number()) {
    while (flock(number_, LOCK_EX) != 0) {
      if (errno != EINTR) throw std::system_error(errno, std::generic_category());
    }
  }
  file_lock(const file_lock&) = delete;
  file_lock& operator=(const file_lock&) = delete;
  ~file_lock() { flock(number_, LOCK_UN); }

 private:
  int number_;
};

/// The same for the same machine code, whichever program or process has it.
std::string stem_of(const launch& given, const profile& counted) {
  std::string all = given.kernel + '\n' + counted.gpu;
  for (const instruction_counts& each : counted.instructions) all += '\n' + each.text;
  return std::to_string(std::hash<std::string>()(all));
}

kernel_description description_of(const launch& given, const profile& counted,
                                  const kernel_facts& facts) {
  kernel_description kernel{given.kernel,       facts.target,           counted.gpu,
                            given.width,        counted.registers_used, facts.spill_bytes,
                            facts.private_bytes};
  for (const instruction_counts& each : counted.instructions) {
    kernel.instructions.push_back(
        {each.offset, each.text, each.is, each.size, each.uniform, each.atomic});
  }
  return kernel;
}

void add_launch(kernel_totals& totals, const launch& given, const profile& counted) {
  if (++totals.launches == 1 || counted.modelled.total > totals.longest.total) {
    totals.longest = counted.modelled;
    totals.occupied = counted.occupied;
    totals.local_bytes = given.local_bytes;
  }
  totals.nanoseconds += counted.modelled.total;
  totals.instructions.resize(counted.instructions.size());
  for (size_t k = 0; k < counted.instructions.size(); ++k)
    totals.instructions[k] += tally_of(counted.instructions[k]);
}

}  // namespace

void record_launch(const std::filesystem::path& folder, const launch& given, const profile& counted,
                   const kernel_facts& facts) try {
  const detail::descriptor launches(
      open((folder / launches_file).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (launches.number() < 0) {
    if (errno == ENOENT) return;  // This process has outlived `lanepack run`.
    throw std::system_error(errno, std::generic_category());
  }
  const std::string stem = folder / stem_of(given, counted);
  const file_lock held(launches);

  kernel_totals totals = read_totals(stem + totals_extension);
  if (totals.launches == 0) {
    kernel_description kernel = description_of(given, counted, facts);
    if (facts.with_lines && std::filesystem::exists(folder / lines_wanted_file))
      add_lines(kernel, facts.with_lines());
    write_description(stem + description_extension, kernel);
  }
  add_launch(totals, given, counted);
  write_totals(stem + totals_extension, totals);
  // The line break comes first, and so ends any line that a killed process left unfinished.
  launches.write_all('\n' + launch_object(given, counted, facts));
} catch (const std::system_error& failure) {
  throw error("cannot record the profile in " + folder.string() + ": " + failure.code().message());
}

}  // namespace lanepack::simulator
