// Marks a warm copy_if of a million items, half kept, for counter.cpp: with NEON, and without.
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "call/engine_state.hpp"
#include "lanepack/lanepack.hpp"

namespace {

template <class T>
void count(const char* name, const char* options) {
  const lanepack::engine engine;
  engine.detail_state().programs.extra_options = options;
  std::vector<T> items(1'000'000);
  std::generate(items.begin(), items.end(), std::mt19937_64(1));
  const lanepack::buffer memory[] = {engine.upload(items), engine.upload(items)};
  const lanepack::span output = lanepack::span_of<T>(memory[1]);
  const auto run = [&] {
    return copy_if(engine, lanepack::span_of<T>(memory[0]), output, "x & 1").count();
  };
  run();
  std::cerr << sizeof(T) << "-byte items, " << name << ": ";
  getppid();
  const std::uint64_t kept = run();
  getpgid(0);
  std::vector<T> odd;
  std::copy_if(items.begin(), items.end(), std::back_inserter(odd), [](T x) { return x & 1; });
  if (engine.download<T>(output.first(kept)) != odd) throw lanepack::error("wrong result");
}

template <class... Types>
void count_each(const char* name, const char* options) {
  (count<Types>(name, options), ...);
}

}  // namespace

int main() try {
  count_each<cl_uchar, cl_ushort, cl_uint, cl_ulong>("NEON", "");
  count_each<cl_uchar, cl_ushort, cl_uint, cl_ulong>("portable", " -DLPK_NO_NEON");
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
