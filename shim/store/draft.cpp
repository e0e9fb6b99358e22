#include "store/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;

/// An unnamed file is linked through its entry here.
constexpr const char* descriptors = "/proc/self/fd/";

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

std::string hidden_name(const fs::path& target) {
  std::random_device random;
  return target.parent_path() /
         (".lanepack-" + std::to_string(random()) + std::to_string(random()));
}

}  // namespace

draft::draft(fs::path target, unsigned mode) : target_(std::move(target)) {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces) mode = old.st_mode & ALLPERMS;
#ifdef O_TMPFILE
  if (::access(descriptors, X_OK) == 0)
    descriptor_ =
        ::open((target_.parent_path() / ".").c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
  if (descriptor_ < 0) {
    name_ = hidden_name(target_);
    descriptor_ = ::open(name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    if (descriptor_ < 0) throw_errno();
  }
  if (replaces) ::fchmod(descriptor_, mode);  // FAT has no permissions, which is no failure.
}

draft::~draft() {
  if (!name_.empty()) ::unlink(name_.c_str());
  ::close(descriptor_);
}

void draft::publish() {
  if (name_.empty()) {
    const std::string self = descriptors + std::to_string(descriptor_);
    const auto link = [&](const std::string& as) {
      return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, as.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link(target_)) return;
    // A link cannot replace a file, and only what has a name can be renamed.
    if (!link(name_ = hidden_name(target_))) throw_errno();
  }
  if (::rename(name_.c_str(), target_.c_str()) != 0) throw_errno();
  name_.clear();
}

}  // namespace lanepack::detail
