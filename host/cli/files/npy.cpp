#include "files/npy.hpp"

#include <cctype>
#include <nlohmann/json.hpp>

namespace lanepack::cli {
namespace {

constexpr std::uint64_t max_npy_header = 1 << 20;

/// Respells the Python literal of a header as JSON. Strings keep only their plain ASCII.
std::string as_json(std::string_view python) {
  std::string json;
  char quote = 0;
  for (size_t at = 0; at < python.size(); ++at) {
    const char c = python[at];
    const auto code = static_cast<unsigned char>(c);
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      if (quote == 0 && at != 0 && python[at - 1] == 'u') json.pop_back();  // Python 2's u'text'.
      quote = quote == 0 ? c : '\0';
      json += '"';
    } else if (quote != 0) {
      at += c == '\\' ? 1 : 0;
      json += std::isprint(code) != 0 && c != '\\' && c != '"' ? c : '?';
    } else if (c == ')' || c == ']' || c == '}') {
      if (!json.empty() && json.back() == ',') json.pop_back();
      json += c == ')' ? ']' : c;
    } else if (std::isspace(code) == 0 && c != 'L') {  // Python 2 wrote long integers as 10L.
      json += c == '(' ? '[' : static_cast<char>(std::tolower(code));
    }
  }
  return json;
}

const char* kind_name(const std::string& descr) {
  switch (descr[std::min(descr.find_first_not_of("<>|="), descr.size())]) {
    case 'O':
      return "pickled Python objects";
    case 'c':
      return "complex numbers";
    case 'S':
    case 'U':
      return "strings";
    case 'M':
    case 'm':
      return "datetime or timedelta values";
    case 'f':
      return "floats of an unsupported size";
    case 'V':
      return "opaque items";
    default:
      return "items of an unknown type";
  }
}

dtype parse_descr(const file& source, const nlohmann::json& descr, bool type_declared) {
  if (!descr.is_string()) source.fail("holds a structured array; save each field as its own .npy");
  const auto text = descr.get<std::string>();
  const auto item = dtype::find(text);
  if (!item) {
    source.fail("holds " + std::string(kind_name(text)) + " (dtype '" + text.substr(0, 32) +
                "'); lanepack reads " + dtype::list());
  }
  if (item->name == "bfloat16" && !type_declared) {
    source.fail("holds opaque 2-byte items; if they are bfloat16, pass --dtype bfloat16");
  }
  return *item;
}

}  // namespace

array_layout read_npy_header(const file& source, const std::optional<dtype>& declared) {
  const std::uint64_t major = source.read_integer(6, 1);
  const std::uint64_t minor = source.read_integer(7, 1);
  if (major < 1 || major > 3 || minor != 0) {
    source.fail("has .npy format version " + std::to_string(major) + "." + std::to_string(minor) +
                "; lanepack reads 1.0, 2.0 and 3.0");
  }
  const size_t start = major == 1 ? 10 : 12;
  const std::uint64_t length = source.read_integer(8, start - 8);
  if (length > max_npy_header) source.fail("the .npy header is over the limit of 1 MiB");

  auto header = nlohmann::json::parse(as_json(source.read(start, length)), nullptr, false);
  if (!header.is_object() || header["descr"].is_null() || !header["fortran_order"].is_boolean()) {
    source.fail("the .npy header is damaged");
  }
  return {parse_descr(source, header["descr"], declared.has_value()),
          parse_shape(source, header["shape"]), start + length,
          header["fortran_order"].get<bool>()};
}

std::string npy_header(const array_layout& layout) {
  const dtype& item = layout.item;
  const char* order = item.size == 1 ? "|" : item.big_endian ? ">" : "<";
  std::string text = "{'descr': '" + (order + std::string(item.code)) +
                     "', 'fortran_order': False, 'shape': " + shape_text(layout.shape) + ", }";
  // NumPy leaves room for 21 digits on the first axis.
  text.append(21 - std::to_string(layout.shape[0]).size(), ' ');
  text.append(64 - (10 + text.size() + 1) % 64, ' ') += '\n';
  const char version_and_length[] = {1, 0, static_cast<char>(text.size() % 256),
                                     static_cast<char>(text.size() / 256)};
  return std::string(npy_magic).append(version_and_length, 4) + text;
}

}  // namespace lanepack::cli
