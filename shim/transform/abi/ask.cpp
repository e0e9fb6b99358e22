#include "transform/abi/ask.hpp"

#include "transform/abi/system/program.hpp"

namespace lanepack::detail::transform {

reply ask(const request& wanted) try {
  return decode<reply>(run_program(encode(wanted)));
} catch (const std::runtime_error& failure) {
  return {outcome::failed, failure.what()};
} catch (const nlohmann::json::exception&) {
  return {outcome::failed, "lanepack-transform is of another version of lanepack"};
}

const std::string& obstacle() {
  static const auto* const text = [] {
    const reply tried = ask({});
    return new std::string(tried.ended == outcome::done
                               ? ""
                               : how_to_get_it +
                                     (" (" + tried.log.substr(0, tried.log.find('\n'))) + ")");
  }();
  return *text;
}

std::string driver_options(const reply& made) {
  return made.flushes_subnormals ? "-cl-std=CL3.0 -cl-denorms-are-zero" : "-cl-std=CL3.0";
}

}  // namespace lanepack::detail::transform
