// Prints what scalars.cl gives for each type, with the layer or without.
#include <iostream>
#include <random>

#include "fixture.hpp"

int main() try {
  using namespace lanepack::detail;
  constexpr size_t items = 256;
  std::vector<cl_long> in(3 * items);
  std::mt19937_64 random;
  for (cl_long& each : in) {
    each = static_cast<cl_long>(random());
    each >>= static_cast<int>(1 + random() % 63);
  }
  const std::map<std::string, std::string> bits_of{{"char", "uchar"}, {"ushort", "ushort"},
                                                   {"int", "uint"},   {"ulong", "ulong"},
                                                   {"float", "uint"}, {"double", "ulong"}};
  for (const auto& [type, bits] : bits_of) {
    std::string options =
        is_transformed(bench().described) ? "-DMEET()=sub_group_barrier(0)" : "-DMEET()=";
    options.append(" -w -DT=").append(type).append(" -DBITS=").append(bits);
    if (type != "float" && type != "double") options += " -DINTEGER";
    const lanepack::buffer out = upload(std::vector<cl_long>(100 * items));
    launch(kernel_of(built(source_in("scalars.cl"), options), "scalars"), {1, 1}, items,
           {upload(in), out});
    size_t at = 0;
    for (const cl_long result : download<cl_long>(out))
      std::cout << type << ' ' << at++ << ' ' << result << '\n';
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
