#include "program/recipe.hpp"

#include <algorithm>

#include "types/computation.hpp"

namespace lanepack::detail {

namespace {

constexpr size_t key_bytes = 400;  // Enough for most.

}  // namespace

size_t common_word(size_t a, size_t b) {
  const size_t all = a | b | widest_word_bytes;
  return all & ~(all - 1);
}

std::string labelled_expression::quoted() const {
  constexpr size_t most = 200;
  const std::string& text = source.text();
  return std::string("the ") + label + " '" + text.substr(0, most) +
         (text.size() > most ? "...'" : "'");
}

bool recipe::expression_role::is_checked(size_t binding) const {
  return std::holds_alternative<span>(source.bindings()[binding].bound) &&
         (checked.empty() || checked[binding] == '1');
}

bool recipe::expression_role::has_checks() const {
  for (size_t k = 0; k < source.bindings().size(); ++k) {
    if (is_checked(k)) return true;
  }
  return !source.detail_failures().empty();
}

recipe::recipe(const char* file, const char* vector_file, const workload& work)
    : file_(file), vector_file_(vector_file), work_(work) {
  switches_.reserve(8);
  types_.reserve(4);
  expressions_.reserve(3);
}

void recipe::set(std::string_view name, bool on) {
  if (on) switches_.push_back(name);
}

bool recipe::is_on(std::string_view name) const {
  return name == "ALWAYS" || std::find(switches_.begin(), switches_.end(), name) != switches_.end();
}

void recipe::add_type(std::string role, const type& item, size_t alignment, bool seen) {
  types_.push_back({std::move(role), item, common_word(item.size(), alignment), seen, nullptr});
}

void recipe::add_source(const char* role, const span& items, size_t alignment, bool seen,
                        size_t written) {
  const computation* made = items.detail_computation();
  add_type(role, items.item_type(), (made != nullptr ? 0 : alignment) | written,
           seen || made != nullptr);
  const char* kind = made == nullptr ? "stored" : made->stored ? "transformed" : "generated";
  types_.back().kind = kind;
  if (made == nullptr) return;

  const std::string raw = types_.back().raw();
  const type& from = (made->stored ? *made->stored : items).item_type();
  if (made->stored) add_type(raw, from, alignment, true);
  expressions_.push_back({{made->stored ? "transform" : "generator", made->make},
                          "make_" + std::string(role),
                          from,
                          std::vector<variable>(made->stored ? 1 : 0, "x"),
                          items.item_type(),
                          "LPK_SIGNATURE_" + (kind + ("(" + (role + (", " + raw + ")")))),
                          numbering{first_computed(items), items.size()}});
}

void recipe::add_expression(const char* role, const expression& source, const type& item,
                            std::vector<variable> variables, const type& result,
                            const char* label) {
  expressions_.push_back(
      {{label != nullptr ? label : role, source}, role, item, std::move(variables), result, {}});
}

std::vector<const expression*> recipe::spare_checks(std::uint64_t first_index) {
  std::vector<const expression*> safe;
  for (auto& e : expressions_) {
    std::optional<numbering> indices = e.own_indices;
    if (!indices && e.role != "measure" && e.variables.back().name == "x")
      indices = {first_index, work_.size};
    e.checked = tables_to_check(e.source, e.item, e.variables, indices);
    if (!e.has_checks()) safe.push_back(&e.source);
  }
  return safe;
}

bool recipe::has_checks() const {
  return std::any_of(expressions_.begin(), expressions_.end(),
                     [](const expression_role& e) { return e.has_checks(); });
}

std::vector<const expression::binding*> recipe::bindings() const {
  std::vector<const expression::binding*> all;
  for (const auto& e : expressions_) {
    for (const auto& bound : e.source.bindings()) all.push_back(&bound);
  }
  return all;
}

std::string recipe::key(const plan& shape) const {
  std::string key;
  key.reserve(key_bytes);
  const auto numbers = [&](std::initializer_list<size_t> all) {
    key.append(reinterpret_cast<const char*>(all.begin()), all.size() * sizeof(size_t));
  };
  const auto text = [&](const std::string& part) { key.append(part.c_str(), part.size() + 1); };
  const auto named = [&](const type& item) {
    text(item.name());
    if (!item.definition().empty()) text(item.definition());
  };

  key.append(file_);
  text(shape.backend);
  numbers({shape.width, shape.work_group, shape.run, shape.rows, shape.window, shape.state_bytes,
           shape.counters, shape.registers});
  key += shape.tickets ? '1' : '0';
  for (const std::string_view name : switches_) key.append(name) += ' ';
  for (const auto& t : types_) {
    text(t.role);
    numbers({t.item.size(), t.word});
    key += t.seen ? 's' : 'm';
    if (t.seen) named(t.item);
  }
  for (const auto& e : expressions_) {
    numbers({e.source.text().size(), e.source.sources().size(), e.source.bindings().size(),
             e.checks()});
    key += e.source.is_verbatim() ? 'v' : 't';
    text(e.role);
    text(e.source.text());
    named(e.item);
    for (const std::string& source : e.source.sources()) text(source);
    for (size_t k = 0; k < e.source.bindings().size(); ++k) {
      const expression::binding& bound = e.source.bindings()[k];
      key += e.is_checked(k) ? '?' : std::holds_alternative<span>(bound.bound) ? '*' : '=';
      text(bound.name);
      named(type_of_binding(bound));
    }
  }
  return key;
}

}  // namespace lanepack::detail
