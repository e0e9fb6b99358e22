#include "report/step.hpp"

#include <cmath>
#include <future>

#include "base/system/child.hpp"
#include "base/system/draft.hpp"
#include "system/self.hpp"

namespace lanepack::cli {
namespace {

std::future<std::string> collect(detail::pipe_ends& pipe) {
  pipe.writer.close();
  return std::async(std::launch::async, [&pipe] {
    std::string text;
    std::array<char, 4096> piece{};
    while (const size_t step = pipe.reader.read(piece.data(), piece.size()))
      text.append(piece.data(), step);
    return text;
  });
}

}  // namespace

step_result run_step(std::vector<std::string> arguments, double seconds) {
  arguments.insert(arguments.begin(), own_program());
  detail::pipe_ends output = detail::make_pipe();
  detail::pipe_ends messages = detail::make_pipe();
  detail::child running(std::move(arguments), {"LANEPACK_TUNING_FILE=" + detail::hidden_name()},
                        {standard_input, output.writer.number(), messages.writer.number()});
  auto printed = collect(output);
  auto said = collect(messages);
  const bool late =
      printed.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready;
  if (late) running.kill();
  const std::string ending = running.wait();
  return {printed.get(), said.get(),
          late             ? "It was stopped after " + std::to_string(std::lround(seconds)) + " s."
          : ending.empty() ? ""
                           : "It failed: " + ending + "."};
}

}  // namespace lanepack::cli
