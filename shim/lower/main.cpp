// lanepack-lower: answers one request of the layer's.
#include <llvm/ADT/STLExtras.h>

#include <iostream>
#include <iterator>

#include "base/disk_cache.hpp"
#include "lower/front_end.hpp"
#include "lower/program.hpp"

namespace lanepack::lower {
namespace {

namespace fs = std::filesystem;

fs::path own_file() { return fs::read_symlink("/proc/self/exe"); }
fs::path built_ins_file() { return own_file().replace_filename("builtins.bc"); }

reply work(const request& asked) {
  if (asked.wanted == task::archive) return {outcome::done, "", archive(asked.objects)};
  reply made;
  if (asked.wanted == task::link) {
    made = transform(asked.objects, built_ins_file(), asked.target);
  } else {
    const detail::finished compiled = compile(asked);
    if (!compiled.succeeded) return {outcome::failed, compiled.errors};
    if (asked.wanted == task::compile) return {outcome::done, compiled.errors, compiled.output};
    made = transform({compiled.output}, built_ins_file(), asked.target);
    made.log = compiled.errors;
  }
  made.flushes_subnormals = llvm::is_contained(asked.options, "-cl-denorms-are-zero");
  return made;
}

/// Changes with any part of the transform. Throws if one is missing.
std::string installation() {
  std::string stamps;
  for (const fs::path& file : {own_file(), built_ins_file(), fs::path(LANEPACK_CLANG)}) {
    stamps += " " + std::to_string(fs::file_size(file)) + " " +
              std::to_string(fs::last_write_time(file).time_since_epoch().count());
  }
  return stamps;
}

std::string answer(const request& asked) try {
  const std::string stamps = installation();
  if (asked.wanted == task::ping) return encode(reply{outcome::done});
  const detail::disk_cache cache(std::vector<std::string>{"lanepack-lower"});
  if (!cache.is_on()) return encode(work(asked));
  // The reply also depends on the files that the source includes.
  const std::string key =
      encode(asked) + stamps + (asked.source.empty() ? "" : preprocess(asked).output);
  if (const auto kept = cache.load(key)) return *kept;
  const reply made = work(asked);
  std::string bytes = encode(made);
  if (made.ended == outcome::done) cache.store(key, bytes);
  return bytes;
} catch (const bad_option& failure) {
  return encode(reply{outcome::bad_options, failure.what()});
} catch (const std::exception& failure) {
  return encode(reply{outcome::failed, failure.what()});
}

}  // namespace
}  // namespace lanepack::lower

int main() try {
  using namespace lanepack::lower;
  unsetenv("LD_PRELOAD");  // The application's leak checker would fail clang.
  std::ios::sync_with_stdio(false);
  const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
  return std::cout << answer(decode<request>(bytes)) << std::flush ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << "lanepack-lower is for the layer of `lanepack run`: " << failure.what() << '\n';
  return 1;
}
