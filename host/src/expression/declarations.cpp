#include "expression/declarations.hpp"

#include "expression/tokens.hpp"

namespace lanepack::detail {
namespace {

constexpr size_t deepest = 32;

bool is_qualifier(const std::string& word) {
  return among(word,
               {"const", "volatile", "restrict", "static", "inline", "extern", "global", "__global",
                "constant", "__constant", "local", "__local", "private", "__private"});
}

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
  bool in_directive = false;
  std::string before;
  for (size_t at = 0, end = 0; at < source.size(); at = end) {
    end = at + 1;
    if (source.compare(at, 2, "//") == 0) {
      end = source.find('\n', at);
    } else if (source.compare(at, 2, "/*") == 0) {
      end = std::min(source.find("*/", at + 2), source.size()) + 2;
    } else if (source[at] == '\n') {
      in_directive &= before == "\\";
      before.clear();
    } else if (source[at] > ' ') {
      while (is_word(source[at]) && end < source.size() && is_word(source[end])) ++end;
      const std::string found = source.substr(at, end - at);
      in_directive |= found == "#";
      includes_files_ |= before == "#" && found == "include";
      has_vectors_ |= facts_named(found).components > 1;
      if (in_directive && before == "define") macros_.insert(found);
      if (!in_directive) words_.push_back(found);
      before = found;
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
  const std::string type_name = read_type(at, depth);
  std::vector<declared> all;
  do {
    all.push_back(read_declarator(at, type_name));
    if (word(at) == "(") read_function(at, all.back(), depth);
    while (!among(word(at), {",", ";", "{", ""})) at = after_bracket(at);
    at = word(at) == "{" ? after_bracket(at) : at + 1;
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

const std::vector<declared>* declarations::members(const std::string& type_name) const {
  return find_in(records_, type_name);
}

const std::vector<declared>* declarations::function(const std::string& name) const {
  return find_in(functions_, name);
}

}  // namespace lanepack::detail
