#include "layer/cpu/transform.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "base/system/memory_file.hpp"

namespace lanepack::detail::layer::cpu {
namespace {

// The application may change its folder later.
const auto* const program = [] {
  Dl_info layer{};
  dladdr(reinterpret_cast<void*>(&obstacle), &layer);
  std::error_code unknown;
  return new std::string(
      std::filesystem::absolute(layer.dli_fname, unknown).replace_filename("lanepack-transform"));
}();

}  // namespace

transform::reply ask(const transform::request& wanted) try {
  const finished done = run_process({*program}, transform::encode(wanted));
  if (!done.output.empty()) return transform::decode<transform::reply>(done.output);
  return {transform::outcome::failed, "lanepack-transform ended with no answer. " + done.errors};
} catch (const std::runtime_error& failure) {
  return {transform::outcome::failed, failure.what()};
}

const std::string& obstacle() {
  static const auto* const text = [] {
    const transform::reply tried = ask({});
    return new std::string(tried.ended == transform::outcome::done
                               ? ""
                               : "install clang-15 and llvm-15-dev, then build lanepack again (" +
                                     tried.log.substr(0, tried.log.find('\n')) + ")");
  }();
  return *text;
}

}  // namespace lanepack::detail::layer::cpu
