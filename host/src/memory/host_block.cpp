#include <algorithm>
#include <list>
#include <mutex>
#include <new>

#include "base/system/pages.hpp"
#include "lanepack/host_array.hpp"
#include "memory/fork.hpp"
#include "numbers/rounding.hpp"

namespace lanepack {
namespace {

constexpr std::uint64_t huge_page = 2 << 20;

struct mapped_pages {
  explicit mapped_pages(size_t size) : first(detail::new_pages(size)), bytes(size) {}
  mapped_pages(const mapped_pages&) = delete;
  mapped_pages& operator=(const mapped_pages&) = delete;
  ~mapped_pages() { detail::delete_pages(first, bytes); }

  void* first;
  size_t bytes;
};

/// Pages travel in nodes of a list, so that giving them back allocates nothing.
class spare_pages {
 public:
  using list = std::list<mapped_pages>;

  static spare_pages& all() {
    static auto* const one = new spare_pages;
    return *one;
  }

  list take(size_t bytes) {
    list taken;
    if (const auto lock = locked()) {
      const auto waste = [&](const mapped_pages& each) { return each.bytes - bytes; };
      const auto best = std::min_element(spare_.begin(), spare_.end(),
                                         [&](auto& a, auto& b) { return waste(a) < waste(b); });
      if (best != spare_.end() && waste(*best) <= bytes / 4) move(best, taken);
    }
    if (taken.empty()) taken.emplace_back(bytes);
    return taken;
  }

  void give_back(list& taken) noexcept {
    const mapped_pages& pages = taken.front();
    if (pages.bytes > most_bytes || !detail::offer_pages(pages.first, pages.bytes)) return;
    if (const auto lock = locked()) {
      bytes_ += pages.bytes;
      spare_.splice(spare_.begin(), taken);
      while (bytes_ > most_bytes) move(std::prev(spare_.end()), taken);
    }
  }

  void clear() {
    if (const auto lock = locked()) {
      spare_.clear();
      bytes_ = 0;
    }
  }

 private:
  static constexpr size_t most_bytes = size_t{1} << 30;

  /// In a forked child, the mutex may belong to a thread that is gone.
  std::unique_lock<std::mutex> locked() {
    return detail::is_forked() ? std::unique_lock(mutex_, std::try_to_lock)
                               : std::unique_lock(mutex_);
  }

  void move(list::iterator pages, list& to) {
    bytes_ -= pages->bytes;
    to.splice(to.end(), spare_, pages);
  }

  std::mutex mutex_;
  list spare_;  // The newest first.
  size_t bytes_ = 0;
};

struct borrowed_pages {
  explicit borrowed_pages(size_t bytes) : taken(spare_pages::all().take(bytes)) {}
  borrowed_pages(const borrowed_pages&) = delete;
  borrowed_pages& operator=(const borrowed_pages&) = delete;
  ~borrowed_pages() { spare_pages::all().give_back(taken); }

  spare_pages::list taken;
};

}  // namespace

std::shared_ptr<void> host_block(std::uint64_t bytes) {
  if (bytes > SIZE_MAX / 2) throw std::bad_alloc();
  if (bytes >= huge_page * 3 / 4) {
    const auto pages = std::make_shared<borrowed_pages>(detail::round_up(bytes, huge_page));
    return {pages, pages->taken.front().first};
  }
  static constexpr std::align_val_t line{host_array::granule};
  return {::operator new(detail::round_up(bytes, host_array::granule), line),
          [](void* first) { ::operator delete(first, line); }};
}

void release_host_blocks() { spare_pages::all().clear(); }

}  // namespace lanepack
