#include "lanepack/expression.hpp"

#include <algorithm>

#include "expression/tables.hpp"
#include "expression/tokens.hpp"
#include "expression/warnings.hpp"
#include "types/computation.hpp"
#include "types/type_facts.hpp"

namespace lanepack {

expression expression::verbatim(std::string text) {
  return expression(parts{std::move(text), {}, {}, true});
}

expression expression::with(const std::string& name, const value& bound) const {
  if (detail::facts_of(bound.item_type()).is_16_bit_float()) {
    throw error("expressions see " + bound.item_type().name() + " as float, so give '" + name +
                "' as a float");
  }
  return bind({name, bound});
}

expression expression::with(const std::string& name, const span& table) const {
  detail::require_stored(table, "the table '" + name + "'");
  if (detail::facts_of(table.item_type()).component == detail::number::bfloat16) {
    throw error("OpenCL C has no bfloat16, so give the table '" + name + "' as ushort");
  }
  return bind({name, table});
}

expression expression::with_source(const std::string& source) const {
  parts extended = *parts_;
  extended.sources.push_back(source);
  return expression(std::move(extended));
}

std::vector<std::string> expression::warnings(const type& item,
                                              const std::optional<type>& result) const {
  if (is_verbatim()) return {};
  const auto tree = detail::analyse(*this, item, {"x", "a", "b"});
  return tree ? detail::warnings_of(*tree, result) : std::vector<std::string>();
}

bool expression::uses_as_number(const std::string& name) const {
  if (text().find(name) == std::string::npos) return false;
  const auto tree = detail::analyse(*this, type_of<int>(), {});
  return tree && detail::uses_as_number(*tree, name);
}

expression expression::bind(binding added) const {
  const std::string& name = added.name;
  if (!detail::is_identifier(name) || name.rfind("lp_", 0) == 0 || name.rfind("lpk_", 0) == 0) {
    throw error("'" + name + "' cannot name a value: use a C identifier not starting lp_ or lpk_");
  }
  parts extended = *parts_;
  auto& all = extended.bindings;
  const auto same = std::find_if(all.begin(), all.end(), [&](auto& b) { return b.name == name; });
  if (same == all.end()) {
    all.push_back(std::move(added));
  } else {
    *same = std::move(added);
  }
  return expression(std::move(extended));
}

}  // namespace lanepack
