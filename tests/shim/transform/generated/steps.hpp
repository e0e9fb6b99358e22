// The steps of a kernel that is generated to meet every shape of value and of access.
#pragma once

#include <map>
#include <memory>
#include <random>

#include "shim/generated/program.hpp"

namespace lanepack::test::generated {

/// The variables that generated.cl adds. The loops' counters come before them.
enum : size_t { in_range = counter + 4, local_x, local_rest, global_x };

constexpr size_t group_count = 3;
constexpr size_t most_items = 256;
constexpr size_t table_bytes = 16384;

struct scalar_type {
  std::string name;
  unsigned bytes;
  bool is_signed;
  bool is_float = false;

  /// The unsigned type of its size.
  std::string bits() const;
  /// A small or an integral number, converted to this type and then to 64 bits.
  std::int64_t wrap(std::int64_t number) const;
};

/// What the reference has of the kernel's memory, beside `out`.
struct memory {
  std::vector<std::uint8_t> table;
  std::vector<std::uint8_t> field;  // Each step that stores has a part of it.
  /// The cells of private and local arrays, by a name and two indices.
  std::map<std::tuple<char, word, word>, std::uint64_t> cells;
};

/// Braces order the draws, so that a seed gives the same kernel under every compiler.
class dice {
 public:
  explicit dice(unsigned seed) : random_(seed) {}

  word below(size_t limit) { return random_() % limit; }
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }
  scalar_type any_type();

 private:
  std::mt19937 random_;
};

/// What a step is made from.
struct makings {
  dice& luck;
  unsigned width;
  bool sees_subgroups;
  bool has_locals;
  std::shared_ptr<memory> held;
  size_t target;
  value given;
  value other;
  value condition;
  value uniform;  // Small.
};

statement arithmetic_step(const makings& from);
statement load_step(const makings& from);
statement store_step(const makings& from);
/// From a load of a vector to a store of it, with no component taken out.
statement vector_step(const makings& from);
statement private_step(const makings& from);
statement atomic_step(const makings& from);
/// For any lanes of a subgroup.
statement subgroup_step(const makings& from);
/// For a whole work-group.
statement work_group_step(const makings& from);

struct mixed_kernel {
  statement body;
  std::string cold;  // What follows its return.
  std::shared_ptr<memory> held;
};

mixed_kernel generate_mixed(unsigned seed, unsigned width);

/// `text` with each $1, $2... replaced.
std::string filled(std::string text, const std::vector<std::string>& words);

}  // namespace lanepack::test::generated
