// Building OpenCL C against files that are embedded in the library.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device/description.hpp"

namespace lanepack::detail {

/// File contents by the path that an `#include` names.
using source_files = std::map<std::string_view, std::string_view>;

/// Everything under shim/include, such as "lanepack/subgroup.h".
const source_files& shim_headers();

/// The path that `line` includes, if it is an `#include`. Empty if a macro gives the path.
std::optional<std::string_view> included_path(std::string_view line);

/// Replaces each `#include` of a shim header, or of a file in `others`, with that file's text.
/// `#line` directives keep the compiler's messages pointing into `name` and the included files.
/// A file with `#pragma once` goes where it is first named, even in a branch that is skipped. Any
/// other `#include` is left for the compiler.
std::string expand_includes(std::string_view name, std::string_view source,
                            const std::vector<const source_files*>& others = {});

/// An application's text, to follow a header of ours: with its own line numbers, that file name,
/// and no byte order mark.
std::string after_a_header(std::string_view source, const std::string& name = "source");

/// Applies the `#line` directives of `source` to its build log. The messages of NVIDIA's driver 580
/// and of Oclgrind 21.10 ignore them.
std::string with_presumed_places(std::string log, std::string_view source);

/// Build options, split at spaces, except between double quotes, which are dropped.
std::vector<std::string> words_of(std::string_view options);

/// Returns a built program for the caller to release, or throws `build_error`.
cl_program build_source(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                        const std::string& source, const std::string& options);

/// The same for a source that includes no file. A compiler that is slow to read its header of
/// built-ins is given just those that the source names.
cl_program build_with_few_declarations(const cl_icd_dispatch& api, cl_context context,
                                       cl_device_id device, const description& described,
                                       const std::string& source, const std::string& options);

}  // namespace lanepack::detail
