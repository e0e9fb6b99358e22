#include "commands/compile.hpp"

#include <iostream>

#include "files/output_file.hpp"
#include "files/streams.hpp"
#include "lanepack/kernel.hpp"
#include "system/self.hpp"

namespace lanepack::cli {

void compile(const compile_options& options) try {
  reserve_standard_descriptors();
  output_file output(options.output);
  const auto require_small = [](const file& source) {
    if (source.size() > most_source_bytes)
      source.fail("a source may have " + std::to_string(most_source_bytes >> 20) + " MiB at most");
  };
  const file input = open_file_or_stream(
      options.input, [&] { return output.make_scratch(); }, require_small);
  require_small(input);
  if (output.existing() == input.id()) input.fail("the output would replace this source");

  // A compiler looks beside a file for what it includes.
  const std::string folder = std::filesystem::u8path(options.input).parent_path().u8string();
  const bool is_named = !folder.empty() && folder.find('"') == std::string::npos;
  const transformed_source made =
      transform_source(input.read(0, input.size()),
                       (is_named ? "-iquote \"" + folder + "\" " : "") + options.build_options,
                       options.width, options.input);
  std::cerr << made.log;
  output.contents().write(0, made.text.data(), made.text.size());
  output.commit();
} catch (const build_error& failure) {
  throw error(failure.what());  // No driver has built it, so advice on drivers would mislead.
}

}  // namespace lanepack::cli
