#include "transform/answer.hpp"

#include <llvm/ADT/STLExtras.h>

#include "base/disk_cache.hpp"
#include "transform/entry.hpp"
#include "transform/front/clang.hpp"
#include "transform/front/objects.hpp"
#include "transform/pipeline.hpp"
#include "transform/signature.hpp"

namespace lanepack::detail::transform {
namespace {

namespace fs = std::filesystem;

fs::path own_file() { return fs::read_symlink("/proc/self/exe"); }
fs::path built_ins_file() { return own_file().replace_filename("built_ins.bc"); }

reply link_kernels(const std::vector<std::string>& objects, const machine& target) {
  linked_objects program(objects);
  require_plain_variables(program.whole());
  program.add_needed(built_ins_file());
  reply made = run_pipeline(program.whole(), target);
  made.source += entries(made, target);
  if (!target.has_layer) made.source.insert(0, plain_mark);
  return made;
}

reply work(const request& asked) {
  if (asked.wanted == task::archive)
    return {outcome::done, "", linked_objects(asked.objects).bitcode()};
  reply made;
  if (asked.wanted == task::link) {
    made = link_kernels(asked.objects, asked.target);
  } else {
    const finished compiled = compile(asked);
    if (!compiled.succeeded) return {outcome::failed, compiled.errors};
    if (asked.wanted == task::compile) return {outcome::done, compiled.errors, compiled.output};
    made = link_kernels({compiled.output}, asked.target);
    made.log.insert(0, compiled.errors);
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

/// From the disk cache, if that has it.
std::string reply_to(const request& asked) try {
  const std::string stamps = installation();
  if (asked.wanted == task::ping) return encode(reply{outcome::done});
  const disk_cache cache(std::vector<std::string>{"lanepack-transform"});
  // The reply also depends on the files that the source includes, and on no other header.
  request keyed = asked;
  keyed.headers.clear();
  const std::string key = encode(keyed) + stamps + (asked.source.empty() ? "" : preprocess(asked));
  if (const auto kept = cache.load(key)) return *kept;
  const reply made = work(asked);
  std::string bytes = encode(made);
  if (made.ended == outcome::done) cache.store(key, bytes);
  return bytes;
} catch (const bad_option& failure) {
  return encode(reply{outcome::bad_options, failure.what()});
} catch (const too_large& failure) {
  return encode(reply{outcome::too_large, failure.what()});
} catch (const std::exception& failure) {
  return encode(reply{outcome::failed, failure.what()});
}

}  // namespace

std::string answer(std::string_view bytes) {
  auto asked = decode<request>(bytes);
  asked.target.remarks |= llvm::is_contained(asked.options, remarks_option);
  return reply_to(asked);
}

}  // namespace lanepack::detail::transform
