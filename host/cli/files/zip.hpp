// The zip container, as far as reading one member needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "files/file.hpp"

namespace lanepack::cli {

constexpr std::string_view zip_member_magic = "PK\x03\x04";
constexpr std::string_view zip_end_magic = "PK\x05\x06";

struct zip_member {
  std::string name;
  bool encrypted = false;
  std::uint64_t method = 0;
  std::uint64_t crc = 0;
  std::uint64_t packed_bytes = 0;
  std::uint64_t bytes = 0;
  std::uint64_t header_offset = 0;
};

/// Whether a file that starts like a zip archive is one, be it whole or cut short.
bool has_zip_structure(const file& source);

std::vector<zip_member> list_zip(const file& archive);

/// The member's contents: in place if it is stored, and in a scratch file if it is compressed.
file open_zip_member(const file& archive, const zip_member& member,
                     const scratch_maker& make_scratch);

}  // namespace lanepack::cli
