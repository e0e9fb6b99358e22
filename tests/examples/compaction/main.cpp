// Keeps the large readings and sums them, with no wait on the host between the two.
#include <iostream>
#include <lanepack/lanepack.hpp>

int main() try {
  namespace lp = lanepack;
  const lp::engine engine;
  const lp::buffer readings = engine.upload(std::vector<float>{0.5F, 3, -1, 8, 2});
  const lp::buffer large = engine.allocate(5 * sizeof(float));
  const lp::buffer counter = engine.allocate(sizeof(cl_ulong));
  const lp::span count = lp::span_of<cl_ulong>(counter);

  lp::copy_if(lp::call(engine).result_to(count), lp::span_of<float>(readings),
              lp::span_of<float>(large), lp::expression("x > limit").with("limit", 1.0F));
  const auto sum =
      lp::reduce(lp::call(engine).length_from(count), lp::span_of<float>(large), 0.0F).as<float>();

  std::cout << "sum " << sum << '\n';
  return sum == 13 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
