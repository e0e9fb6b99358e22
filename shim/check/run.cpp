#include "check/run.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <map>
#include <sstream>

#include "check/inputs.hpp"
#include "device/quirks.hpp"

namespace lanepack::detail::checking {
namespace {

/// The results that every kernel starts with.
enum { backend_row, id_row, lane_row, first_operation_row };

std::string options_for(const description& device, const job& todo) {
  const char* forms[] = {"PLAIN_FORM", "IF_FORM", "NON_UNIFORM_FORM"};
  std::ostringstream options;
  options << build_options(device, todo.built_for) << " -Werror -DT=" << todo.type.name()
          << " -DSCALAR=" << todo.type.scalar << " -DLENGTH=" << todo.type.length
          << " -DINTEGER=" << (todo.type.kind != item_type::floating) << " -D"
          << forms[static_cast<int>(todo.called_as)];
  if (todo.promised) options << " -DLP_WORK_GROUP_SIZE=" << todo.shapes.front().x;
  return options.str();
}

std::string title(const job& todo) {
  const char* forms[] = {"plain", "_if", "non-uniform"};
  return to_string(todo.built_for) + ", " + todo.type.name() + ", " +
         forms[static_cast<int>(todo.called_as)] + " form";
}

/// One launch of one kernel, and what it wrote.
class launch {
 public:
  launch(const trial& program, const job& todo, family kernel, const shape& group, size_t rows)
      : job_(todo),
        type_(todo.type),
        width_(todo.built_for.width),
        group_(group),
        items_(work_groups * group.items()),
        result_bytes_(std::max(type_.bytes(), sizeof(bits))),
        in_(make_inputs(kernel, type_, width_, group.items(), todo.called_as == form::plain)),
        out_((first_operation_row + rows) * items_ * result_bytes_, '\xCD') {
    std::vector<char> values(in_.scalars.size() * type_.scalar_bytes);
    for (size_t k = 0; k < in_.scalars.size(); ++k) {
      std::memcpy(&values[k * type_.scalar_bytes], &in_.scalars[k], type_.scalar_bytes);
    }
    std::vector<trial::argument> arguments{in_.controls, values, out_};
    const size_t most_subgroups = (group.x + width_ - 1) / width_ * group.y * group.z;
    std::vector<char> lists(work_groups * most_subgroups * width_ * type_.bytes());
    std::vector<cl_uint> lengths(work_groups * most_subgroups);
    if (kernel == family::memory) {
      arguments.insert(arguments.end(),
                       {lists, lengths, trial::argument(group.items() * type_.bytes()),
                        trial::argument(most_subgroups * sizeof(cl_uint))});
    }
    program.run(family_names[static_cast<int>(kernel)], group, work_groups, arguments);
  }

  /// Groups the work-items as they reported themselves. Throws unless that is a lawful mapping.
  void find_subgroups(bool any_may_be_short) {
    for (size_t start = 0; start < items_; start += group_.items()) {
      std::map<bits, std::map<bits, size_t>> reported;
      for (size_t item = start; item < start + group_.items(); ++item) {
        if (word(backend_row, item) != backend_number(job_.built_for.backend))
          throw error("another back end ran, or none");
        if (!reported[word(id_row, item)].emplace(word(lane_row, item), item).second)
          throw error("two work-items share a lane");
      }
      size_t first_item = 0;
      for (const auto& [id, lanes] : reported) {
        const bool may_be_short = any_may_be_short || id + 1 == reported.size();
        if (id >= reported.size() || lanes.rbegin()->first >= lanes.size())
          throw error("subgroups or lanes are numbered with gaps");
        if (lanes.size() > width_ || (lanes.size() < width_ && !may_be_short)) {
          throw error("subgroup " + std::to_string(id) + " has " + std::to_string(lanes.size()) +
                      " lanes");
        }
        for (size_t component = 0; component < type_.length; ++component) {
          seen found{{type_, width_, first_item, reported.size(), {}}, id, component, {}};
          for (const auto& [k, item] : lanes) {
            found.items.push_back(item);
            found.lanes.push_back({in_.controls[item],
                                   in_.scalars[item * type_.stride() + component],
                                   in_.scalars[(items_ + item) * type_.stride() + component],
                                   in_.scalars[id + k + component * width_]});
          }
          subgroups_.push_back(std::move(found));
        }
        first_item += lanes.size();
      }
    }
  }

  /// A table of the first subgroup that is wrong; empty if none is.
  std::string compare(const operation& op, size_t index) const {
    for (const seen& s : subgroups_) {
      for (size_t k = 0; k < s.size(); ++k) {
        if (!right(op, index, s, k)) return table(op, index, s);
      }
    }
    return {};
  }

 private:
  struct seen : subgroup {
    bits id;
    size_t component;
    std::vector<size_t> items;  // By lane.
  };

  bits read(size_t row, size_t item, size_t offset, size_t bytes) const {
    bits value = 0;
    std::memcpy(&value, &out_[(row * items_ + item) * result_bytes_ + offset], bytes);
    return value;
  }
  bits word(size_t row, size_t item) const { return read(row, item, 0, sizeof(bits)); }

  bits actual(const operation& op, size_t index, const seen& s, size_t k) const {
    const size_t row = first_operation_row + index;
    if (op.gives == operation::word) return word(row, s.items[k]);
    return read(row, s.items[k], s.component * type_.scalar_bytes, type_.scalar_bytes);
  }

  bool called(const operation& op, const seen& s, size_t k) const {
    return !op.collective || job_.called_as != form::non_uniform || s.active(k);
  }

  bool right(const operation& op, size_t index, const seen& s, size_t k) const {
    if (!called(op, s, k)) return true;
    const bits a = op.expected(s, k);
    const bits b = actual(op, index, s, k);
    if (op.gives != operation::number || type_.kind != item_type::floating) return a == b;
    return type_.to_real(a) == type_.to_real(b) ||
           (std::isnan(type_.to_real(a)) && std::isnan(type_.to_real(b)));
  }

  std::string table(const operation& op, size_t index, const seen& s) const {
    const item_type words{item_type::unsigned_integer, "ulong", 8};
    const item_type& result = op.gives == operation::word ? words : type_;
    std::ostringstream text;
    const auto row = [&](const auto& k, const auto& active, const auto& p, const auto& argument,
                         const auto&... wide) {
      text << std::setw(6) << k << std::setw(7) << active << std::setw(2) << p << std::setw(6)
           << argument;
      ((text << ' ' << std::setw(20) << wide), ...);
    };
    text << "subgroup " << s.id << ", component " << s.component << ", shared argument "
         << s.lanes[0].shared << "\n";
    row("lane", "active", "p", "index", "mask", "input", "expected", "actual");
    for (size_t k = 0; k < s.size(); ++k) {
      if (!called(op, s, k)) continue;
      const lane& me = s.lanes[k];
      text << "\n";
      row(k, me.active != 0, me.p != 0, me.index, words.format(me.mask), type_.format(me.v),
          result.format(op.expected(s, k)), result.format(actual(op, index, s, k)));
      if (!right(op, index, s, k)) text << "  <- wrong";
    }
    return text.str();
  }

  const job& job_;
  const item_type& type_;
  size_t width_;
  shape group_;
  size_t items_;
  size_t result_bytes_;
  inputs in_;
  std::vector<char> out_;
  std::vector<seen> subgroups_;
};

void run_family(const trial& program, const description& device, const job& todo, family kernel,
                shape group, outcome& total) {
  const auto index = static_cast<size_t>(kernel);
  const size_t limit = program.max_work_group(family_names[index]);
  if (!todo.promised) group = fitted(group, limit, todo.built_for.width);

  const std::vector<operation> list = operations(kernel, todo.type);
  const std::string where = title(todo) + ", work-group " + to_string(group);
  tally& cases = total.by_family[index];
  try {
    launch done(program, todo, kernel, group, list.size());
    done.find_subgroups(subgroups_end_with_rows(device, todo.built_for));
    for (size_t k = 0; k < list.size(); ++k) {
      const std::string table = done.compare(list[k], k);
      ++(table.empty() ? cases.passed : cases.failed);
      if (!table.empty())
        total.failures.push_back(
            ("lp_" + list[k].name).append(" on ").append(where).append(", ").append(table));
    }
  } catch (const error& failure) {
    cases.failed += list.size();
    total.failures.push_back(where + ", " + family_names[index] + ": " + failure.what());
  }
}

}  // namespace

void run(cl_context context, cl_device_id device, const description& described,
         const std::string& source, const job& todo, outcome& total) {
  try {
    const trial program(loader_api(), context, device, source, options_for(described, todo));
    for (const shape& group : todo.shapes) {
      // The lanes kernel takes no items, so one type is enough for it.
      if (todo.type.name() == "uint" || todo.promised)
        run_family(program, described, todo, family::lanes, group, total);
      for (const family kernel : {family::movement, family::arithmetic, family::memory}) {
        run_family(program, described, todo, kernel, group, total);
      }
    }
  } catch (const error& failure) {
    for (tally& cases : total.by_family) ++cases.failed;
    total.failures.push_back(title(todo) + ": " + failure.what());
  }
}

}  // namespace lanepack::detail::checking
