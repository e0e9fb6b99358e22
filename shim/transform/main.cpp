// lanepack-transform: answers one request of the library's, or of the layer's.
#include <cstdlib>
#include <iostream>
#include <iterator>

#include "transform/answer.hpp"

int main() try {
  using namespace lanepack::detail::transform;
  unsetenv("LD_PRELOAD");  // The application's leak checker would fail clang.
  std::ios::sync_with_stdio(false);
  const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
  return std::cout << answer(bytes) << std::flush ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr
      << "lanepack-transform answers only its own version of lanepack; see `lanepack compile`: "
      << failure.what() << '\n';
  return 1;
}
