#include "base/system/memory_file.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/system/child.hpp"

namespace lanepack::detail {
namespace {

template <class Result>
Result checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

}  // namespace

memory_file::memory_file(std::string_view contents)
    : descriptor_(checked(memfd_create("lanepack", MFD_CLOEXEC), "memfd_create")) {
  for (size_t done = 0; done < contents.size();) {
    done += checked(
        pwrite(descriptor_, &contents[done], contents.size() - done, static_cast<off_t>(done)),
        "write");
  }
}

memory_file::~memory_file() { close(descriptor_); }

std::string memory_file::path() const {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_);
}

std::string memory_file::contents() const {
  std::string text(checked(lseek(descriptor_, 0, SEEK_END), "lseek"), '\0');
  text.resize(checked(pread(descriptor_, text.data(), text.size(), 0), "read"));
  return text;
}

finished run_process(std::vector<std::string> command, std::string_view input) {
  const memory_file streams[] = {memory_file(input), memory_file(), memory_file()};
  child running(std::move(command), {},
                {streams[0].descriptor(), streams[1].descriptor(), streams[2].descriptor()});
  return {running.wait().empty(), streams[1].contents(), streams[2].contents()};
}

}  // namespace lanepack::detail
