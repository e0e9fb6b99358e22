#include "files/text.hpp"

#include <algorithm>
#include <bitset>
#include <cctype>
#include <string>
#include <vector>

#include "files/names.hpp"

namespace lanepack::cli {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::string_view separators = ",;\t|";
constexpr size_t npos = std::string_view::npos;
/// Fewer characters than these come about by chance in raw items.
constexpr size_t min_table = 8, min_unmarked_utf16 = 16, min_prose = 32;

bool is_ascii(unsigned char c) { return c < 0x80; }

bool is_control(unsigned char c) { return (c < ' ' && std::isspace(c) == 0) || c == 0x7f; }

/// Whether at least this share of the characters is ASCII, and none is a control character.
bool is_readable(std::string_view text, double share) {
  const auto ascii = std::count_if(text.begin(), text.end(), is_ascii);
  return std::none_of(text.begin(), text.end(), is_control) &&
         static_cast<double>(ascii) >= share * static_cast<double>(text.size());
}

/// The last character may be cut short.
bool is_utf8(std::string_view text) {
  int awaited = 0;
  for (const unsigned char c : text) {
    if (((c & 0xc0) == 0x80) != (awaited > 0) || c == 0xc0 || c == 0xc1 || c > 0xf4) return false;
    awaited = awaited > 0 ? awaited - 1 : c >= 0xf0 ? 3 : c >= 0xe0 ? 2 : c >= 0xc0 ? 1 : 0;
  }
  return true;
}

/// A byte for each unit of UTF-16, and 0x80 for all that are not ASCII.
std::string narrowed(std::string_view wide, bool big_endian) {
  std::string text;
  for (size_t at = 0; at + 1 < wide.size(); at += 2) {
    const char low = wide[big_endian ? at + 1 : at], high = wide[big_endian ? at : at + 1];
    text += high == 0 && is_ascii(low) ? low : '\x80';
  }
  return text;
}

/// Those that are not blank.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t at = 0; (at = text.find_first_not_of(" \r\n", at)) != npos; at += lines.back().size())
    lines.push_back(text.substr(at, text.find_first_of("\r\n", at) - at));
  return lines;
}

bool is_numbers(std::string_view line) {
  return line.find_first_not_of("0123456789+-.eE \t,;naNif") == npos &&
         line.find_first_of("0123456789nN") != npos;
}

bool is_table(std::string_view text) {
  if (text.size() < min_table) return false;
  std::vector<std::string_view> lines = lines_of(text);
  if (lines.size() == 1) return is_numbers(lines[0]) && text.back() == '\n';
  if (lines.size() > 2 && text.back() != '\n') lines.pop_back();  // It may be cut short.
  if (lines.empty()) return false;
  if (std::all_of(lines.begin() + 1, lines.end(), is_numbers)) return true;  // After a heading.
  return std::any_of(separators.begin(), separators.end(), [&](char separator) {
    const auto count = [&](auto line) { return std::count(line.begin(), line.end(), separator); };
    const auto fits = [&](auto line) { return count(line) == count(lines[0]); };
    return count(lines[0]) > 0 && std::all_of(lines.begin(), lines.end(), fits);
  });
}

/// Numbers of one magnitude share their top byte: float32 0.54 is "q=\n?", and 0.7 is "333?". Text
/// varies at every place in an item.
bool varies_like_text(std::string_view text, size_t item_bytes) {
  const size_t enough = std::min<size_t>(4, text.size() / item_bytes / 2);
  for (const size_t place : {size_t{0}, item_bytes - 1}) {
    std::bitset<256> seen;
    for (size_t at = place; at < text.size(); at += item_bytes)
      seen.set(static_cast<unsigned char>(text[at]));
    if (seen.count() < enough) return false;
  }
  return true;
}

text_likeness judge_readable(std::string_view text, size_t item_bytes) {
  if (is_table(text)) return text_likeness::table;
  const auto breaks = std::count_if(
      text.begin(), text.end(), [](unsigned char c) { return std::isspace(c) != 0 || c == ','; });
  // A code page allows any byte above ASCII, so chance goes further there.
  const bool long_enough = text.size() >= (is_utf8(text) ? min_prose : 4 * min_prose);
  return long_enough && breaks >= 3 && varies_like_text(text, item_bytes) ? text_likeness::prose
                                                                          : text_likeness::possible;
}

}  // namespace

text_likeness judge_text(std::string_view start, size_t item_bytes) {
  if (start.empty()) return text_likeness::none;
  if (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff")) {
    const std::string text = narrowed(start.substr(2), start[0] == '\xfe');
    if (is_readable(text, 0.1) && lines_of(text).size() > 1 && is_table(text))
      return text_likeness::table;
    return is_readable(text, 0.5) ? judge_readable(text, 1) : text_likeness::none;
  }
  if (starts_with(start, utf8_mark)) start.remove_prefix(utf8_mark.size());
  if (is_readable(start, is_utf8(start) ? 0 : 0.8)) return judge_readable(start, item_bytes);
  // Without its mark, UTF-16 is also what small 16-bit numbers look like.
  for (const bool big_endian : {false, true}) {
    const std::string text = narrowed(start, big_endian);
    if (text.size() >= min_unmarked_utf16 && is_readable(text, 0.8) && lines_of(text).size() > 2 &&
        is_table(text))
      return text_likeness::table;
  }
  return text_likeness::none;
}

bool starts_as_json_object(std::string_view start) {
  if (starts_with(start, utf8_mark)) start.remove_prefix(utf8_mark.size());
  const size_t first = start.find_first_not_of(" \t\r\n");
  return first != npos && start[first] == '{';
}

}  // namespace lanepack::cli
