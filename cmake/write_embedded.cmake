# The build step behind lanepack_embed.
set(entries "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name "${ROOT}" "${path}")
  file(READ "${path}" text)
  string(APPEND entries "      {\"${name}\", R\"lp_embedded(${text})lp_embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <map>
#include <string_view>

namespace lanepack::detail {
const std::map<std::string_view, std::string_view>& ${FUNCTION}() {
  static const auto* files = new std::map<std::string_view, std::string_view>{
${entries}  };
  return *files;
}
}  // namespace lanepack::detail
")
