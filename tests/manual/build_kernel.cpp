// build_kernel FILE...: builds each file as a program with subgroups, and prints its name.
#include <fstream>
#include <iostream>
#include <lanepack/lanepack.hpp>
#include <sstream>

int main(int argc, char** argv) try {
  const lanepack::engine engine;
  for (int k = 1; k < argc; ++k) {
    std::ostringstream source;
    source << std::ifstream(argv[k]).rdbuf();
    lanepack::build_subgroup_program(engine, source.str());
    std::cout << argv[k] << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
