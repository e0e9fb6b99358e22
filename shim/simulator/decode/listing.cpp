// A line is:  /* [OFFSET] */ (PREDICATE) OPCODE (SIZE|MFIRST) (TEST)FLAG OPERANDS {OPTIONS} // NOTE
#include "simulator/decode/listing.hpp"

#include <unordered_map>

#include "simulator/decode/bytes.hpp"
#include "simulator/decode/cursor.hpp"
#include "simulator/decode/operands.hpp"

namespace lanepack::simulator {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (end) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

/// With single spaces, and none after a comma.
std::string squeezed(std::string_view line) {
  std::string text;
  for (const std::string_view word : split(line, ' ')) {
    if (!text.empty() && text.back() != ',') text += ' ';
    text += word;
  }
  return text;
}

std::uint8_t parse_flag(cursor& text) {
  text.expect("f");
  const unsigned word = text.one_of({"0.0", "0.1", "1.0", "1.1"});
  return 16 * word;
}

void parse_predicate(cursor text, instruction& i) {
  i.no_mask = text.skip("W");
  if (text.skip(")")) return;
  text.skip("&");
  i.when.present = true;
  i.when.inverse = text.skip("~");
  i.when.first_bit = parse_flag(text);
  if (text.skip(".")) {
    i.when.all = text.one_of({"any", "all"});
    i.when.group = 2 << text.one_of({"2h", "4h", "8h", "16h", "32h"});
  }
  text.expect(")");
}

void parse_opcode(std::string_view word, instruction& i) {
#define LP_ENTRY(name, text) {text, opcode::name},
  static const std::unordered_map<std::string_view, opcode> named{
      LP_OPCODES(LP_ENTRY){"sends", opcode::send},
      {"smov", opcode::mov},
      {"goto.b", opcode::goto_},
      {"sync.bar", opcode::wait},
      // These wait for results, and every result is there at once.
      {"sync.nop", opcode::nop},
      {"sync.allrd", opcode::nop},
      {"sync.allwr", opcode::nop}};
#undef LP_ENTRY
  cursor text(word);
  if (text.skip("send.")) {
    i.op = opcode::send;
    i.unit = word.substr(5);
  } else if (text.skip("bfn.")) {
    i.op = opcode::bfn;
    i.truth_table = text.number();
  } else {
    const auto found = named.find(word);
    cursor::require(found != named.end());
    i.op = found->second;
  }
}

void parse_options(std::string_view list, instruction& i) {
  for (const std::string_view option : split(list, ',')) {
    if (option == "AccWrEn") {
      i.writes_accumulator = true;
    } else if (option == "EOT") {
      i.ends_thread = true;
    } else if (option.find_first_of("@$") == option.npos) {  // Those are the scoreboard's marks.
      // None of these bears on a result.
      cursor(option).one_of({"Compacted", "NoCompact", "Switch", "Atomic", "NoDDChk", "NoDDClr",
                             "NoPreempt", "NoSrcDepSet", "Serialize", "ExBSO"});
    }
  }
}

void parse_operands(const std::string_view* word, const std::string_view* end, instruction& i) {
  const bool is_call = i.op == opcode::call || i.op == opcode::calla;
  if (!is_branch(i.op) || is_call) {
    cursor::require(word != end);
    i.saturate = word->substr(0, 5) == "(sat)";
    i.destination = parse_operand(word++->substr(i.saturate ? 5 : 0), i);
    cursor::require(i.destination.is != operand::immediate &&
                    i.destination.is != operand::gathered);
  }
  cursor::require(end - word <= 4);
  if (i.op == opcode::send && end - word == 3) {  // Gen9's form with one payload.
    i.sources[i.source_count++] = parse_operand(*word++, i);
    ++i.source_count;
  }
  for (; word != end; ++word) {
    std::string_view text = *word;
    if (const size_t colon = text.find(':'); i.op == opcode::send && colon != text.npos) {
      if (cursor length(text.substr(colon + 1)); length.at_digit()) {
        i.second_length = int(length.number());
        text = text.substr(0, colon);
      }
    }
    i.sources[i.source_count++] = parse_operand(text, i);
  }
  if (i.op == opcode::mac && i.source_count == 2) {  // It adds the accumulator.
    operand& sum = i.sources[i.source_count++] = i.destination;
    sum.is = operand::direct;
    sum.offset = int(offset_of::accumulator + sum.offset % register_bytes);
  }
  cursor::require(i.op == opcode::send ? i.source_count == 4 : i.source_count < 4);
}

void parse_instruction(instruction& i) {
  std::string_view line = i.text;
  line = line.substr(0, line.find("//"));
  if (const size_t open = line.find('{'); open != line.npos) {
    parse_options(line.substr(open + 1, line.find('}') - open - 1), i);
    line = line.substr(0, open);
  }
  const std::vector<std::string_view> words = split(line, ' ');
  const std::string_view* word = words.data();
  const std::string_view* const end = word + words.size();
  const auto in_brackets = [&] { return word != end && word->front() == '('; };

  if (in_brackets()) parse_predicate(cursor(word++->substr(1)), i);
  cursor::require(word != end);
  const std::string_view name = *word++;
  parse_opcode(name, i);
  // This sets a counter for which the thread pauses, in a spin lock.
  if (name == "mov" && end - word > 1 && word[1] == "tm0.4<1>:ud") i.op = opcode::nop;
  if (i.op == opcode::nop || i.op == opcode::wait) return;
  if (in_brackets()) {
    cursor text(word++->substr(1));
    i.size = text.number();
    if (text.skip("|M")) i.first_lane = text.number();
    cursor::require(i.size && i.size + i.first_lane <= int(most_lanes));
  }
  if (in_brackets() && word->substr(0, 5) != "(sat)") {
    cursor text(word++->substr(1));
    i.test = condition(1 + text.one_of({"eq)", "ne)", "gt)", "ge)", "lt)", "le)", "un)", "eo)"}));
    i.flag_bit = parse_flag(text);
  }
  parse_operands(word, end, i);
  i.allowed = low_bits(i.size);
  if (name == "smov") {
    cursor::require(!i.when.present && i.sources[1].is == operand::immediate);
    i.allowed &= load<std::uint32_t>(&i.sources[--i.source_count].constant);
  }
}

/// Turns a branch's distances into indexes, and marks where it may leave lanes.
void link_branch(std::vector<instruction>& code, unsigned at) {
  instruction& i = code[at];
  const auto target = [&](const operand& o) {
    return index_at(code,
                    load<std::uint32_t>(&o.constant) + (i.op == opcode::calla ? 0 : i.offset));
  };
  code[at + 1].lanes_meet = true;
  if (i.sources[0].is != operand::immediate) {
    const bool follows_register = i.op >= opcode::jmpi;
    if (!follows_register || i.sources[0].is != operand::direct) i.op = opcode::unknown;
    return;
  }
  i.jump = target(i.sources[0]);
  i.rejoin = i.source_count > 1 ? target(i.sources[1]) : i.jump;
  code[i.jump].lanes_meet = code[i.rejoin].lanes_meet = true;
}

}  // namespace

unsigned index_at(const std::vector<instruction>& code, std::uint32_t offset) {
  const auto last = code.end() - 1;
  const auto found = std::partition_point(code.begin(), last,
                                          [&](const instruction& i) { return i.offset < offset; });
  return (found->offset == offset ? found : last) - code.begin();
}

std::vector<instruction> parse_listing(std::string_view listing) {
  std::vector<instruction> code;
  for (const std::string_view line : split(listing, '\n')) {
    cursor text(line);
    if (!text.skip("/* [")) continue;
    instruction& i = code.emplace_back();
    i.text = squeezed(line.substr(line.find("*/") + 2));
    try {
      i.offset = text.number(16);
      parse_instruction(i);
    } catch (const not_understood&) {
      i.op = opcode::unknown;
    }
  }
  instruction& last = code.emplace_back();
  last.offset = ~0u;
  last.text = "a jump to where there is no instruction";
  for (unsigned at = 0; at < code.size(); ++at) {
    if (is_branch(code[at].op)) link_branch(code, at);
  }
  return code;
}

}  // namespace lanepack::simulator
