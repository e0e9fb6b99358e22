#include "base/system/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/system/posix/errors.hpp"

namespace lanepack::detail {
namespace {

/// An unnamed file is linked through its entry here.
constexpr const char* descriptors = "/proc/self/fd/";

}  // namespace

draft::draft(std::filesystem::path target, unsigned mode) : target_(std::move(target)) {
  struct stat old {};
  const bool replaces = ::stat(target_.c_str(), &old) == 0;
  if (replaces) mode = old.st_mode & ALLPERMS;
#ifdef O_TMPFILE
  if (::access(descriptors, X_OK) == 0) {
    contents_ = descriptor(
        ::open((target_.parent_path() / ".").c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  }
#endif
  if (contents_.number() < 0) {
    leftover_ = target_.parent_path() / hidden_name();
    contents_ = descriptor(
        or_errno(::open(leftover_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode)));
  }
  if (replaces) ::fchmod(contents_.number(), mode);  // FAT has no permissions, which is no failure.
}

draft::~draft() {
  if (!leftover_.empty()) ::unlink(leftover_.c_str());
}

void draft::publish() {
  if (leftover_.empty()) {
    const std::string self = descriptors + std::to_string(contents_.number());
    const auto link = [&](const std::filesystem::path& as) {
      return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, as.c_str(), AT_SYMLINK_FOLLOW);
    };
    if (link(target_) == 0) return;
    // A link cannot replace a file, and only what has a name can be renamed.
    or_errno(link(leftover_ = target_.parent_path() / hidden_name()));
  }
  or_errno(::rename(leftover_.c_str(), target_.c_str()));
  leftover_.clear();
}

}  // namespace lanepack::detail
