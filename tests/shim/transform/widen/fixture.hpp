// A kernel on its way to being widened.
#pragma once

#include "shim/transform/ir_fixture.hpp"
#include "transform/widen/widen.hpp"

namespace lanepack::detail::transform {

class wide_test : public ir_test {
 protected:
  wide_test() { target.checks = 0; }

  /// The body has `lane`, an int, and the parameters `out`, `in` and `n`.
  Function& with_body(const std::string& body) {
    return flat(
        "void mark(int); kernel void k(global int* out, global const int* in, int n) {\n"
        "const int lane = get_sub_group_local_id();\n" +
        body + "}");
  }

  Function& closed(const std::string& body) {
    Function& kernel = with_body(body);
    arrange(kernel);
    close_loops(kernel);
    return kernel;
  }

  Function& widened(const std::string& body, bool is_whole = true) {
    Function& kernel = closed(body);
    widen(kernel, target.width, is_whole, remarks);
    tidy(kernel);
    return kernel;
  }

  std::set<std::string> remarks;
};

/// The loads and stores of vectors of that length.
inline size_t vector_accesses(Function& function, unsigned length) {
  return count_if(instructions(function), [&](Instruction& each) {
    return isa<LoadInst, StoreInst>(each) && components_of(getLoadStoreType(&each)) == length;
  });
}

}  // namespace lanepack::detail::transform
