// Which format an output gets.
#pragma once

#include <string>

namespace lanepack::cli {

enum class output_format { npy, safetensors };

/// The one that is `asked` for by name, if any, or else the one that `path` names, or else .npy.
/// Warns if `path` promises another.
output_format choose_output_format(const std::string& path, const std::string& asked);

}  // namespace lanepack::cli
