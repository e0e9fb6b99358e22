#include "variant/tuning_file.hpp"

#include <atomic>
#include <cstdio>

#include "base/files.hpp"
#include "base/system/environment.hpp"
#include "base/system/folders.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_file = 16 << 20;

}  // namespace

tuning_file::tuning_file() : path_(fs::u8path(environment("LANEPACK_TUNING_FILE"))) {
  const fs::path folder = settings_folder();
  if (path_.empty() && !folder.empty()) path_ = folder / "tuning.json";
}

template <class Step>
auto tuning_file::named(Step step) const {
  try {
    return step();
  } catch (const std::system_error& failure) {
    throw error("the tuning file " + path_.u8string() +
                " cannot be written: " + failure.code().message());
  } catch (const error& failure) {
    throw error("the tuning file " + path_.u8string() + " " + failure.what());
  }
}

std::string tuning_file::contents() const {
  const std::optional<std::string> text = read_file(path_, largest_file);
  return text ? *text : empty_tuning();
}

std::vector<tuning_entry> tuning_file::read() const {
  return named([&] { return parse_tuning(contents()); });
}

std::vector<tuning_entry> tuning_file::read_or_report() const {
  try {
    return read();
  } catch (const error& failure) {
    static std::atomic<bool> reported{false};
    if (!reported.exchange(true))
      std::fprintf(stderr, "lanepack: %s. It is ignored.\n", failure.what());
    return {};
  }
}

void tuning_file::prepare_to_save() const {
  if (path_.empty()) throw error("there is no place for a tuning file; set LANEPACK_TUNING_FILE");
  read();  // Also refuses a loop of links.
  named([&] {
    const fs::path file = link_target(fs::absolute(path_));
    fs::create_directories(file.parent_path());
    require_writable(file.parent_path());
    if (fs::exists(file)) require_writable(file);
  });
}

void tuning_file::save(const std::vector<tuning_entry>& added) const {
  prepare_to_save();
  named([&] {
    // The file is replaced, so it is the folder that writers lock.
    const fs::path file = link_target(fs::absolute(path_));
    const auto lock = lock_folder(file.parent_path());
    replace_file(file, merge_tuning(contents(), added), true);
  });
}

}  // namespace lanepack::detail
