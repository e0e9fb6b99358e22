#include "files/streams.hpp"

#include <algorithm>
#include <vector>

#include "system/self.hpp"

namespace lanepack::cli {
namespace {

constexpr size_t transfer_bytes = 1 << 20;

file open_stream(const std::string& path) {
  using detail::descriptor;
  if (path == standard_stream)
    return {[] { return descriptor::copy_of(standard_input); }, "standard input"};
  return {[&] { return descriptor::open_to_read(std::filesystem::u8path(path), true); }, path};
}

std::optional<file_id> pipe_at(const std::string& path) {
  const auto facts = path == standard_stream ? open_stream(path).opened().facts()
                                             : detail::facts_at(std::filesystem::u8path(path));
  return facts && facts->kind == detail::file_kind::pipe ? std::optional(facts->id) : std::nullopt;
}

file spool(const file& pipe, const file& copy,
           const std::function<void(const file&)>& check_start) {
  std::vector<char> piece(transfer_bytes);
  std::uint64_t size = 0;
  while (const size_t step =
             pipe.named([&] { return pipe.opened().read(piece.data(), piece.size()); })) {
    copy.write(size, piece.data(), step);
    if (size < transfer_bytes && size + step >= transfer_bytes)
      check_start(copy.part(0, size + step, pipe.name()));
    size += step;
  }
  return copy.part(0, size, pipe.name());
}

}  // namespace

bool are_one_stream(const std::string& path, const std::string& other) {
  if (path == standard_stream && other == standard_stream) return true;
  const auto pipe = pipe_at(path);
  return pipe && pipe == pipe_at(other);
}

file open_file_or_stream(const std::string& path, const scratch_maker& make_scratch,
                         const std::function<void(const file&)>& check_start) {
  const bool piped = pipe_at(path).has_value();
  if (path != standard_stream && !piped) return file::open_to_read(std::filesystem::u8path(path));
  const file stream = open_stream(path);
  if (piped) return spool(stream, make_scratch(), check_start);
  if (is_terminal(stream.opened().number()))
    stream.fail("is a terminal; pipe or redirect a file in");
  // An earlier reader of a redirected file may have taken its start.
  const std::uint64_t size = stream.size();
  const std::uint64_t taken = std::min(stream.opened().position(), size);
  return stream.part(taken, size - taken, stream.name());
}

file take_standard_output() {
  file stream(divert_standard_output, "standard output");
  if (is_terminal(stream.opened().number()))
    stream.fail("is a terminal, and the result is binary; pipe or redirect it");
  return stream;
}

void send(const file& contents, const file& stream) {
  survive_failed_writes(true);
  std::vector<char> piece(transfer_bytes);
  const std::uint64_t size = contents.size();
  for (std::uint64_t first = 0; first < size; first += piece.size()) {
    const size_t count = std::min<std::uint64_t>(piece.size(), size - first);
    contents.read(first, piece.data(), count);
    stream.named([&] { stream.opened().write_all({piece.data(), count}); });
  }
}

}  // namespace lanepack::cli
