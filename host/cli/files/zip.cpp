#include "files/zip.hpp"

#include <algorithm>
#include <optional>

#include "files/inflate.hpp"
#include "files/names.hpp"
#include "files/tensor_choice.hpp"

// The offsets of fields are those of PKWARE's APPNOTE.TXT, section 4.3.

namespace lanepack::cli {
namespace {

constexpr std::uint64_t local_header_bytes = 30, entry_bytes = 46, end_bytes = 22;
constexpr std::uint64_t zip64_locator_bytes = 20, zip64_end_bytes = 56;
constexpr std::uint64_t max_comment_bytes = 0xffff, max_directory_bytes = 100'000'000;
constexpr std::uint64_t see_zip64 = 0xffffffff;
constexpr std::uint64_t stored = 0, deflated = 8;

[[noreturn]] void fail_damaged(const file& archive) {
  archive.fail("the zip archive's directory is damaged");
}

/// The offset of the record that ends an archive, and that only its comment follows.
std::optional<std::uint64_t> find_end(const file& archive) {
  const std::uint64_t size = archive.size();
  const std::uint64_t first = size - std::min(size, end_bytes + max_comment_bytes);
  const std::string tail = archive.read(first, size - first);
  std::optional<std::uint64_t> padded;
  for (size_t at = tail.size(); at > 0 && (at = tail.rfind(zip_end_magic, at - 1)) < tail.size();) {
    const std::uint64_t end = at + end_bytes + integer_at(tail, at + 20, 2);
    if (end == tail.size()) return first + at;
    if (end < tail.size() && !padded) padded = first + at;
  }
  return padded;
}

std::string read_directory(const file& archive) {
  const auto end = find_end(archive);
  if (!end) archive.fail("is truncated: the zip archive has no directory at its end");
  std::uint64_t bytes = archive.read_integer(*end + 12, 4);
  std::uint64_t offset = archive.read_integer(*end + 16, 4);
  if (*end >= zip64_locator_bytes && archive.read(*end - zip64_locator_bytes, 4) == "PK\x06\x07") {
    const std::string record =
        archive.read(archive.read_integer(*end - zip64_locator_bytes + 8, 8), zip64_end_bytes);
    if (!starts_with(record, "PK\x06\x06")) fail_damaged(archive);
    bytes = integer_at(record, 40, 8);
    offset = integer_at(record, 48, 8);
  }
  if (offset > *end || bytes > *end - offset) fail_damaged(archive);
  if (bytes > max_directory_bytes)
    archive.fail("the zip archive's directory is over the limit of 100 MB");
  return archive.read(offset, bytes);
}

/// Replaces the fields that were too small for their values with those in the zip64 extra field.
void widen(zip_member& member, std::string_view extras, const file& archive) {
  while (extras.size() >= 4 && integer_at(extras, 0, 2) != 1)
    extras.remove_prefix(std::min<size_t>(extras.size(), 4 + integer_at(extras, 2, 2)));
  size_t at = 4;
  for (std::uint64_t* field : {&member.bytes, &member.packed_bytes, &member.header_offset}) {
    if (*field != see_zip64) continue;
    if (at + 8 > extras.size()) fail_damaged(archive);
    *field = integer_at(extras, at, 8);
    at += 8;
  }
}

}  // namespace

bool has_zip_structure(const file& source) {
  const std::string start = source.read(0, std::min<std::uint64_t>(source.size(), 1024));
  const auto end = find_end(source);
  if (!starts_with(start, zip_member_magic))
    return end == 0U && source.size() == end_bytes && integer_at(start, 4, 8) == 0;
  if (end) return true;
  if (start.size() < local_header_bytes) return false;
  const std::string first_member = start.substr(local_header_bytes, integer_at(start, 26, 2));
  return ends_with(first_member, ".npy") || ends_with(first_member, ".pkl");
}

std::vector<zip_member> list_zip(const file& archive) {
  const std::string directory = read_directory(archive);
  std::vector<zip_member> members;
  for (std::string_view rest = directory; !rest.empty();) {
    const auto field = [&](size_t offset, size_t bytes) { return integer_at(rest, offset, bytes); };
    const size_t name_bytes = field(28, 2), extra_bytes = field(30, 2);
    const size_t whole = entry_bytes + name_bytes + extra_bytes + field(32, 2);
    if (!starts_with(rest, "PK\x01\x02") || whole > rest.size()) fail_damaged(archive);
    members.push_back({std::string(rest.substr(entry_bytes, name_bytes)), (field(8, 2) & 1) != 0,
                       field(10, 2), field(16, 4), field(20, 4), field(24, 4), field(42, 4)});
    widen(members.back(), rest.substr(entry_bytes + name_bytes, extra_bytes), archive);
    rest.remove_prefix(whole);
  }
  return members;
}

file open_zip_member(const file& archive, const zip_member& member,
                     const scratch_maker& make_scratch) {
  // A local header's own sizes may be placeholders, so only its length is taken from it.
  const std::string header = archive.read(member.header_offset, local_header_bytes);
  const std::uint64_t name_offset = member.header_offset + local_header_bytes;
  const size_t name_bytes = integer_at(header, 26, 2);
  if (!starts_with(header, zip_member_magic) ||
      archive.read(name_offset, name_bytes) != member.name)
    fail_damaged(archive);
  file packed = archive.part(name_offset + name_bytes + integer_at(header, 28, 2),
                             member.packed_bytes, archive.name() + ": " + in_quotes(member.name));
  if (member.encrypted) packed.fail("is encrypted; unpack it first");
  if (member.method == deflated)
    return inflate_checked(packed, member.bytes, member.crc, make_scratch());
  if (member.method != stored) {
    packed.fail("is compressed by zip method " + std::to_string(member.method) +
                ", not by deflate as NumPy does it; unpack it first");
  }
  if (member.bytes != member.packed_bytes) fail_damaged(archive);
  check_crc(packed, member.crc);
  return packed;
}

}  // namespace lanepack::cli
