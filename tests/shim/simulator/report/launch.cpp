// profile_launch FILE TIMES KERNEL...: runs each kernel that often, in 4 work-groups of 64, on a
// buffer of 2^16 zeros.
#include <fstream>
#include <iostream>
#include <iterator>

#include "shim/layer/fixture.hpp"

int main(int argc, char** argv) try {
  using namespace lanepack::detail;
  std::ifstream file(argv[1]);
  const auto program = built({std::istreambuf_iterator<char>(file), {}}, environment("OPTIONS"));
  for (int k = 3; k < argc; ++k) {
    const auto kernel = kernel_of(program, argv[k]);
    const lanepack::buffer out = upload(std::vector<cl_uint>(1 << 16));
    for (int left = std::stoi(argv[2]); left > 0; --left) launch(kernel, {64, 1}, 4, {out});
    download<cl_uint>(out);
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
