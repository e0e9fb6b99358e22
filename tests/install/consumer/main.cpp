// A program from outside the project, which prints the odd ones among a few numbers.
#include <iostream>
#include <lanepack/lanepack.hpp>

int main() try {
  const lanepack::engine engine;
  const lanepack::buffer memory = engine.upload(std::vector<int>{3, 1, 4, 1, 5, 9, 2, 6});
  const lanepack::span items = lanepack::span_of<int>(memory);
  const auto kept = lanepack::copy_if(engine, items, items, "x & 1").count();
  for (const int item : engine.download<int>(items.first(kept))) std::cout << item;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
