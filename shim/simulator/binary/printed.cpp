// The buffer starts with a word that counts its bytes in use. A record is a format, and then for
// each value a word for its type, a count if it is a vector, and its items, padded to a word each.
#include "simulator/binary/printed.hpp"

#include <algorithm>
#include <cstdio>
#include <regex>

#include "simulator/binary/bytes.hpp"

namespace lanepack::simulator::binary {
namespace {

struct printed_type {
  unsigned bytes;
  bool is_vector = false;
};

/// By their numbers in the buffer: none, char, short, int, float, string, long, pointer, double;
/// then vectors of char, short, int, long, float and double.
// clang-format off
constexpr std::array<printed_type, 15> printed_types{{
    {0}, {1}, {2}, {4}, {4}, {0}, {8}, {8}, {8},
    {1, true}, {2, true}, {4, true}, {8, true}, {4, true}, {8, true}}};
// clang-format on

/// Text, and then a conversion, unless it ends the format.
struct format_piece {
  std::string text;
  std::string style;   // The percent sign, flags, width and precision.
  unsigned bytes = 4;  // Of an integer.
  char letter = 0;
};

std::vector<format_piece> pieces_of(const std::string& format) {
  static const auto& conversion = *new std::regex(
      R"(%%|(%[-+ #0]*\d{0,6}(?:\.\d{0,6})?)(?:v\d\d?)?(hh|hl|h|ll|l|z|)([diouxXfFeEgGaAcsp]))");
  std::vector<format_piece> pieces(1);
  std::smatch found;
  auto rest = format.begin();
  for (; std::regex_search(rest, format.end(), found, conversion); rest = found[0].second) {
    format_piece& piece = pieces.back();
    piece.text += found.prefix().str() + (found[3].matched ? "" : "%");
    if (!found[3].matched) continue;
    const std::string length = found[2];
    piece.style = found[1];
    piece.bytes = length == "hh" ? 1 : length == "h" ? 2 : length.empty() || length == "hl" ? 4 : 8;
    piece.letter = *found[3].first;
    pieces.emplace_back();
  }
  pieces.back().text.append(rest, format.end());
  return pieces;
}

template <class T>
std::string by_printf(const std::string& conversion, T value) {
  std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

std::string item_text(const format_piece& piece, const printed_type& type, byte_reader& record) {
  const std::string_view bytes = record.take(type.bytes);
  if (std::string_view("fFeEgGaA").find(piece.letter) != std::string_view::npos) {
    byte_reader real(bytes);
    return by_printf(piece.style + piece.letter, type.bytes == 8   ? real.number<double>()
                                                 : type.bytes == 4 ? real.number<float>()
                                                                   : 0.0);
  }
  std::uint64_t bits = 0;
  bytes.copy(reinterpret_cast<char*>(&bits), sizeof(bits));
  if (piece.letter == 'c') return by_printf(piece.style + 'c', static_cast<int>(bits & 0xff));
  if (piece.letter == 'p') return by_printf(piece.style + 's', by_printf("%#lx", bits).c_str());
  const unsigned unused = 64 - 8 * std::min(piece.bytes, type.bytes);
  const std::string conversion = piece.style + 'l' + piece.letter;
  if (piece.letter == 'd' || piece.letter == 'i')
    return by_printf(conversion, static_cast<std::int64_t>(bits << unused) >> unused);
  return by_printf(conversion, bits << unused >> unused);
}

class record_printer {
 public:
  record_printer(std::string_view records, const std::map<std::uint32_t, std::string>& numbered,
                 const std::vector<buffer>& memory)
      : rest_(records), numbered_(numbered), memory_(memory) {}

  bool is_done() const { return rest_.is_empty(); }

  /// Throws `error` for one that is not whole.
  std::string next_record() {
    const auto [format, is_new] = formats_.try_emplace(next_string());
    if (is_new) format->second = pieces_of(format->first);
    std::string text;
    for (const format_piece& piece : format->second)
      text += piece.text + (piece.letter == 0 ? "" : next_value(piece));
    return text;
  }

 private:
  std::string next_string() {
    if (numbered_.empty()) return next_pointed_to();
    const auto found = numbered_.find(rest_.number());
    if (found == numbered_.end()) throw error("no such string");
    return found->second;
  }

  std::string next_pointed_to() {
    const auto address = rest_.number<std::uint64_t>();
    for (const buffer& each : memory_) {
      if (const std::uint64_t at = address - address_of(each.data); at < each.size) {
        const char* start = reinterpret_cast<const char*>(each.data) + at;
        return {start, strnlen(start, each.size - at)};
      }
    }
    throw error("no such string");
  }

  std::string next_value(const format_piece& piece) {
    const std::uint32_t number = rest_.number();
    if (number == 0 || number >= printed_types.size()) throw error("no such type");
    const printed_type& type = printed_types[number];
    if (type.bytes == 0) return by_printf(piece.style + 's', next_string().c_str());
    // The compiler passes an empty string as a pointer.
    if (piece.letter == 's') return by_printf(piece.style + 's', next_pointed_to().c_str());
    const size_t count = type.is_vector ? rest_.number() : 1;
    std::string text;
    for (size_t k = 0; k < count; ++k) text += (k == 0 ? "" : ",") + item_text(piece, type, rest_);
    rest_.take(count * (round_up(type.bytes, 4) - type.bytes));
    return text;
  }

  byte_reader rest_;
  const std::map<std::uint32_t, std::string>& numbered_;
  const std::vector<buffer>& memory_;
  std::map<std::string, std::vector<format_piece>> formats_;
};

}  // namespace

void start_printing(const buffer& records) {
  const std::uint32_t used = 4;
  std::memcpy(records.data, &used, sizeof(used));
}

printed_output printed_text(const buffer& records,
                            const std::map<std::uint32_t, std::string>& numbered,
                            const std::vector<buffer>& memory) {
  const std::string_view all(reinterpret_cast<const char*>(records.data), records.size);
  const size_t wanted = byte_reader(all).number();
  record_printer printer(all.substr(4, wanted - 4), numbered, memory);
  printed_output printed{{}, wanted <= all.size()};
  try {
    while (!printer.is_done()) printed.text += printer.next_record();
  } catch (const error&) {
    printed.is_whole = false;
  }
  return printed;
}

}  // namespace lanepack::simulator::binary
