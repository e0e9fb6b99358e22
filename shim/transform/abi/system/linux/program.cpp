#include "transform/abi/system/program.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <climits>
#include <filesystem>

#include "base/system/environment.hpp"
#include "base/system/memory_file.hpp"
#include "lanepack/error.hpp"

namespace lanepack::detail::transform {
namespace {

namespace fs = std::filesystem;

/// The folder of the program or shared library that this code is in, and its run path. lanepack's
/// CMake package and pkg-config file put the transform's folder there, since a static library
/// cannot know where it came from.
std::vector<fs::path> own_folders() {
  Dl_info symbol{};
  link_map* module = nullptr;
  dladdr1(&how_to_get_it, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
  std::array<char, PATH_MAX> origin{};
  const bool is_library = module != nullptr && module->l_name[0] != 0 &&
                          dlinfo(module, RTLD_DI_ORIGIN, origin.data()) == 0;
  std::vector<fs::path> folders{is_library ? fs::path(origin.data())
                                           : fs::read_symlink("/proc/self/exe").parent_path()};
  Dl_serinfo sizes{};
  if (module == nullptr || dlinfo(module, RTLD_DI_SERINFOSIZE, &sizes) != 0) return folders;
  std::vector<Dl_serinfo> room(sizes.dls_size / sizeof(Dl_serinfo) + 1, sizes);
  if (dlinfo(module, RTLD_DI_SERINFO, room.data()) != 0) return folders;
  const Dl_serpath* searched = room[0].dls_serpath;
  for (unsigned k = 0; k < sizes.dls_cnt; ++k) folders.emplace_back(searched[k].dls_name);
  return folders;
}

fs::path find_program() {
  if (const std::string named = environment("LANEPACK_TRANSFORM"); !named.empty())
    return fs::absolute(named);
  const std::vector<fs::path> folders = own_folders();
  const fs::path& own = folders.front();
  // As for the layer and Python's module, a shared library, and a program installed or built.
  std::vector<fs::path> places{own, own / "lanepack", own / LANEPACK_BIN_TO_LIB / "lanepack",
                               own / "../lib/lanepack"};
  places.insert(places.end(), folders.begin() + 1, folders.end());
  for (const fs::path& place : places) {
    std::error_code unreadable;
    if (place.is_absolute() && fs::exists(place / "lanepack-transform", unreadable))
      return place / "lanepack-transform";
  }
  throw error("there is no lanepack-transform for " + own.string() +
              ", and LANEPACK_TRANSFORM names none");
}

}  // namespace

std::string run_program(std::string_view input) {
  finished done = run_process({find_program()}, input);
  if (done.output.empty()) throw error("lanepack-transform ended with no answer. " + done.errors);
  return std::move(done.output);
}

const char* const how_to_get_it =
    "install clang-15 and llvm-15-dev, or version 19 of both, then build lanepack again";

}  // namespace lanepack::detail::transform
