#include "simulator/report/report.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/system/folders.hpp"
#include "lanepack/error.hpp"
#include "simulator/report/listing.hpp"
#include "simulator/report/table.hpp"

namespace lanepack::simulator {
namespace {

namespace fs = std::filesystem;

/// So that a long run does not end in this error.
fs::path checked_output(fs::path file) try {
  if (file.empty()) return file;
  if (fs::is_directory(file)) throw std::system_error(EISDIR, std::generic_category());
  detail::require_writable(fs::exists(file) ? file : fs::absolute(file).parent_path() / ".");
  return file;
} catch (const std::system_error& failure) {
  throw error("cannot write " + file.string() + ": " + failure.code().message());
}

template <class Writer>
void write_output(const fs::path& file, Writer write) {
  if (file.empty()) return;
  std::ofstream out(file);
  write(out);
  out.close();
  if (!out) throw error("cannot write " + file.string() + ": " + std::strerror(errno));
}

void copy_launches(std::ostream& out, std::istream&& launches) {
  const char* separator = "\n";
  out << '[';
  for (std::string line; std::getline(launches, line);) {
    if (nlohmann::json::accept(line)) out << std::exchange(separator, ",\n") << line;
  }
  out << "\n]\n";
}

}  // namespace

report::report(fs::path profile_file, fs::path listing_file)
    : profile_file_(checked_output(std::move(profile_file))),
      listing_file_(checked_output(std::move(listing_file))),
      records_(detail::scratch_folder()) {
  records_.write(launches_file, {});
  if (listing_file_.empty()) return;
  records_.write(lines_wanted_file, {});
  if (!profile_file_.empty() && fs::weakly_canonical(fs::absolute(profile_file_)) ==
                                    fs::weakly_canonical(fs::absolute(listing_file_)))
    throw error("the profile and the listing cannot both be " + listing_file_.string());
}

void report::write(std::ostream& table) const {
  const std::vector<recorded_kernel> kernels = kernels_in(folder());
  write_output(profile_file_, [&](std::ostream& out) {
    copy_launches(out, std::ifstream(folder() / launches_file));
  });
  write_output(listing_file_, [&](std::ostream& out) {
    for (const recorded_kernel& each : kernels) print_listing(out, profiled_kernel(each.stem));
  });
  print_table(table, kernels);
}

}  // namespace lanepack::simulator
