#include "expression/declarations.hpp"

namespace lanepack::detail {
namespace {

constexpr size_t deepest = 32;

/// A name that is declared in two ways, as under #if and #else, is unknown.
void declare(std::map<std::string, std::vector<declared>>& all, const std::string& name,
             const std::vector<declared>& parts) {
  const auto same = [](const declared& a, const declared& b) {
    return a.type_name == b.type_name && a.pointers == b.pointers;
  };
  auto& kept = all.emplace(name, parts).first->second;
  if (!std::equal(kept.begin(), kept.end(), parts.begin(), parts.end(), same)) kept.clear();
}

template <class Map>
const typename Map::mapped_type* find_in(const Map& all, const std::string& name) {
  const auto found = all.find(name);
  return found == all.end() ? nullptr : &found->second;
}

/// `words`, and what any of `uses` has under one of them, and so on.
std::set<std::string> closure(tokens words,
                              std::initializer_list<const std::map<std::string, tokens>*> uses) {
  std::set<std::string> found;
  while (!words.empty()) {
    const auto [word, is_new] = found.insert(words.back());
    words.pop_back();
    for (const auto* each : uses) {
      const tokens* more = is_new ? find_in(*each, *word) : nullptr;
      if (more != nullptr) words.insert(words.end(), more->begin(), more->end());
    }
  }
  return found;
}

}  // namespace

declarations::declarations(const std::string& source) {
  split(source);
  for (size_t at = 0; !word(at).empty();) {
    const bool is_typedef = word(at) == "typedef";
    at += is_typedef ? 1 : 0;
    for (const declared& each : read_declaration(at, 0)) {
      if (!is_typedef) continue;
      declared& kept = aliases_.emplace(each.name, each).first->second;
      if (kept.type_name != each.type_name || kept.pointers != each.pointers) kept = {};
    }
  }
}

void declarations::split(const std::string& source) {
  const std::vector<source_token> all = scan_source(source);
  for (size_t at = 0; at < all.size(); ++at) {
    const std::string found(all[at].text);
    has_vectors_ |= facts_named(found).components > 1;
    includes_files_ |= all[at].in_directive == 2 && found == "include";
    if (all[at].in_directive == 0) words_.push_back(found);
    if (all[at].in_directive != 3 || all[at - 1].text != "define") continue;

    tokens& body = macros_[found];
    std::set<std::string_view> parameters;
    bool in_parameters =
        source.compare(all[at].text.data() + found.size() - source.data(), 1, "(") == 0;
    for (size_t k = at + 1; k < all.size() && all[k].in_directive > 3; ++k) {
      if (in_parameters) parameters.insert(all[k].text);
      if (parameters.count(all[k].text) == 0) body.emplace_back(all[k].text);
      in_parameters &= all[k].text != ")";
    }
  }
  words_.emplace_back();
}

size_t declarations::after_bracket(size_t at) const {
  size_t open = 0;
  do {
    if (among(word(at), {"(", "[", "{"})) ++open;
    if (among(word(at), {")", "]", "}"}) && open != 0) --open;
  } while (!word(++at).empty() && open != 0);
  return at;
}

std::string declarations::read_type(size_t& at, size_t depth) {
  const auto skip_qualifiers = [&] {
    while (is_qualifier(word(at)) || word(at) == "__attribute__")
      at = is_qualifier(word(at)) ? at + 1 : after_bracket(at + 1);
  };
  skip_qualifiers();
  std::string name;
  if (among(word(at), {"struct", "union"})) {
    ++at;
    skip_qualifiers();
    name = "struct " + (is_identifier(word(at)) ? word(at++) : std::to_string(at));
    if (word(at) == "{") {
      const size_t end = after_bracket(at);
      std::vector<declared> all;
      for (++at; at + 1 < end && depth < deepest;) {
        for (const declared& member : read_declaration(at, depth + 1)) all.push_back(member);
      }
      declare(records_, name, all);
      at = end;
    }
  } else if (among(word(at), {"unsigned", "signed"})) {
    name = word(at++) == "unsigned" ? "u" : "";
    name += among(word(at), {"char", "short", "int", "long"}) ? word(at++) : "int";
  } else if (is_identifier(word(at))) {
    name = word(at++);
  }
  if (word(at) == "int") ++at;
  skip_qualifiers();
  return name;
}

declared declarations::read_declarator(size_t& at, const std::string& type_name) const {
  declared made{{}, type_name, 0};
  for (; word(at) == "*" || is_qualifier(word(at)); ++at) made.pointers += word(at) == "*" ? 1 : 0;
  if (is_identifier(word(at))) made.name = word(at++);
  for (; word(at) == "["; at = after_bracket(at)) ++made.pointers;
  // An attribute may make a vector of it.
  if (!among(word(at), {",", ";", "(", ")", "="})) made.type_name.clear();
  return made;
}

std::vector<declared> declarations::read_declaration(size_t& at, size_t depth) {
  const size_t begin = at;
  const std::string type_name = read_type(at, depth);
  std::vector<declared> all;
  do {
    all.push_back(read_declarator(at, type_name));
    if (word(at) == "(") read_function(at, all.back(), depth);
    while (!among(word(at), {",", ";", "{", ""})) at = after_bracket(at);
    at = word(at) == "{" ? after_bracket(at) : at + 1;
    const bool by_macro = is_macro(type_name) && all.back().name.empty();
    if (by_macro || word(at - 1) == "}") {
      tokens& body = bodies_[by_macro ? "" : all.back().name];
      for (size_t k = begin; k < at; ++k) body.push_back(word(k));
    }
  } while (word(at - 1) == ",");
  return all;
}

void declarations::read_function(size_t at, const declared& result, size_t depth) {
  std::vector<declared> parts{result};
  while (among(word(at), {"(", ","})) {
    const std::string type_name = read_type(++at, depth + 1);
    parts.push_back(read_declarator(at, type_name));
  }
  declare(functions_, result.name, parts);
}

meaning declarations::any_of(const std::string& type_name, unsigned pointers) const {
  declared found{{}, type_name, pointers};
  for (size_t step = 0; step < deepest; ++step) {
    const declared* alias = find_in(aliases_, found.type_name);
    if (alias == nullptr) break;
    found = {{}, alias->type_name, found.pointers + alias->pointers};
  }
  const std::string& name = found.type_name;
  const bool is_known =
      facts_named(name).components != 0 || name == "bool" || members(name) != nullptr;
  return any_of_type(is_known && !is_macro(name) ? name : "", found.pointers);
}

std::set<std::string> declarations::expansion_of(const std::string& macro) const {
  return closure({macro}, {&macros_});
}

std::set<std::string> declarations::reached_from(const tokens& words) const {
  tokens roots = words;
  roots.emplace_back();
  return closure(roots, {&macros_, &bodies_});
}

const std::vector<declared>* declarations::members(const std::string& type_name) const {
  return find_in(records_, type_name);
}

const std::vector<declared>* declarations::function(const std::string& name) const {
  return find_in(functions_, name);
}

}  // namespace lanepack::detail
