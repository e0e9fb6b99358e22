// launch FILE KERNEL...: runs each kernel on a buffer of zeros, in two work-groups of 20, and
// prints a word for each work-item.
#include <fstream>
#include <iostream>
#include <iterator>

#include "shim/layer/fixture.hpp"

int main(int argc, char** argv) try {
  using namespace lanepack::detail;
  std::ifstream file(argv[1]);
  const auto program = built({std::istreambuf_iterator<char>(file), {}}, environment("OPTIONS"));
  for (int k = 2; k < argc; ++k) {
    const lanepack::buffer out = upload(std::vector<cl_uint>(256));
    launch(kernel_of(program, argv[k]), {20, 1}, 2, {out});
    std::copy_n(download<cl_uint>(out).begin(), 40, std::ostream_iterator<cl_uint>(std::cout, " "));
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
