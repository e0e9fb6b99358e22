#include "files/recognise.hpp"

#include <algorithm>

#include "files/foreign.hpp"
#include "files/names.hpp"
#include "files/npy.hpp"
#include "files/text.hpp"

namespace lanepack::cli {
namespace {

constexpr std::uint64_t sample_bytes = 1 << 16;
constexpr const char* text_extensions[] = {".csv", ".tsv", ".txt", ".json", ".jsonl"};
// A member with a known version and method, or else the end of an archive that has none.
constexpr magic_number zip_starts[] = {{"PK\3\4", 0xff80'0000'00c0}, {"PK\5\6", ~std::uint64_t{0}}};

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// A file that is damaged or cut short still has its format, whose reader then says what is wrong.
std::optional<input_format> readable_format(const file& source, std::string_view start,
                                            bool magic_suffices) {
  const auto named = [&](const char* extension) { return has_extension(source.name(), extension); };
  if (magic_suffices && !start.empty() && starts_with(npy_magic, start)) return input_format::npy;
  if (starts_with(start, npy_magic) && (magic_suffices || named(".npy") || start.size() <= 12 ||
                                        start[10] == '{' || start[12] == '{'))
    return input_format::npy;
  if (start.size() > 8 && integer_at(start, 4, 4) == 0 && start[8] == '{') {
    const std::string_view header = start.substr(8, integer_at(start, 0, 4));
    if (magic_suffices || contains(header, "\"dtype\"") || contains(header, "\"__metadata__\""))
      return input_format::safetensors;
  }
  for (const magic_number& zip : zip_starts) {
    if (magic_suffices || named(".npz") ? starts_with(start, zip.start)
                                        : zip.matches(source, start))
      return input_format::npz;
  }
  if (starts_as_json_object(start) && (contains(start, "\"weight_map\"") || named(".index.json")))
    return input_format::shard_index;
  return std::nullopt;
}

/// Single bytes are the one type of item that text can be meant as.
bool is_refused_as_text(text_likeness likeness, const file& source,
                        const std::optional<dtype>& declared) {
  if (likeness == text_likeness::none || (declared && declared->size == 1)) return false;
  return !declared || likeness >= text_likeness::prose ||
         std::any_of(std::begin(text_extensions), std::end(text_extensions),
                     [&](const char* each) { return has_extension(source.name(), each); });
}

std::string describe_text(text_likeness likeness, std::string_view start) {
  if (starts_as_json_object(start))
    return "this is text: JSON, but with no \"weight_map\", so not an index of shards";
  return std::string("this is text") +
         (likeness == text_likeness::table ? " (a table, such as a CSV)" : "") +
         ", not a binary array; read it with numpy.loadtxt or pandas, and save it with numpy.save";
}

}  // namespace

recognised recognise(const file& source, const std::optional<dtype>& declared, bool could_be_raw) {
  const std::string start = source.read(0, std::min(source.size(), sample_bytes));
  if (const auto format = readable_format(source, start, !declared)) return {*format};

  const std::string or_raw = declared ? ". To take its bytes as items anyway, add --raw" : "";
  if (const foreign_format* foreign = find_foreign(source, start))
    source.fail("is " + (foreign->name + ("; " + (foreign->advice + or_raw))));
  const text_likeness likeness = judge_text(start, declared ? declared->size : 1);
  const bool named_safetensors = has_extension(source.name(), ".safetensors");
  // The first byte of a header's length is as likely to be printable as not.
  if (is_refused_as_text(likeness, source, declared) && !(named_safetensors && start.size() < 8))
    source.fail(describe_text(likeness, start) + or_raw);

  if (start.empty() && (!declared || named_safetensors)) source.fail("is empty");
  if (named_safetensors) return {input_format::safetensors};
  if (declared) {
    if (has_extension(source.name(), ".npz")) source.fail("is not a zip archive" + or_raw);
    return {input_format::raw, likeness == text_likeness::table};
  }
  source.fail(std::string("is not .npy, .npz or .safetensors") +
              (could_be_raw ? "; a raw binary input needs --dtype" : ""));
}

}  // namespace lanepack::cli
