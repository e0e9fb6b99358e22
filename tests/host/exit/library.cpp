// A shared library whose engine is destroyed only when the process exits.
#include "lanepack/lanepack.hpp"

int count_odd() {
  static const lanepack::engine engine;
  static const lanepack::buffer input = engine.upload(std::vector<int>{1, 2, 3});
  const auto count = [] {
    return lanepack::count_if(engine, lanepack::span_of<int>(input), "x & 1");
  };
  const auto counted = count().count();
  count();  // Still in flight at exit.
  return static_cast<int>(counted);
}
