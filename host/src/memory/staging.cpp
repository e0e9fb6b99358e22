#include "memory/staging.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <exception>
#include <list>
#include <thread>
#include <vector>

#include "device/api.hpp"
#include "memory/fork.hpp"
#include "numbers/rounding.hpp"

namespace lanepack::detail {

class pinned_chunk {
 public:
  pinned_chunk(cl_context context, cl_command_queue queue, size_t bytes)
      : queue_(queue),
        memory_(create("clCreateBuffer", clCreateBuffer, context, CL_MEM_ALLOC_HOST_PTR, bytes,
                       nullptr)),
        mapped_(create("clEnqueueMapBuffer", clEnqueueMapBuffer, queue, memory_.get(), CL_TRUE,
                       CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr)) {}
  pinned_chunk(const pinned_chunk&) = delete;
  pinned_chunk& operator=(const pinned_chunk&) = delete;
  ~pinned_chunk() {
    clEnqueueUnmapMemObject(queue_, memory_, mapped_, 0, nullptr, nullptr);
    clFinish(queue_);
  }

  void* data() const { return mapped_; }

 private:
  cl_command_queue queue_;
  buffer memory_;
  void* mapped_;
};

/// One thread's. It works on either while the other is on the bus.
struct pinned_pair {
  pinned_pair(cl_context context, cl_command_queue queue, size_t bytes)
      : chunks{{{context, queue, bytes}, {context, queue, bytes}}} {}

  std::array<pinned_chunk, 2> chunks;
};

struct staging::resources {
  handle<cl_context> context;
  cl_device_id device;
  /// The threads share it, because OpenCL leaves writing one buffer from two queues undefined.
  handle<cl_command_queue> queue;
  std::list<pinned_pair> pairs;
};

/// One copy, whose chunks go to whichever thread is free.
class staging::transfer {
 public:
  /// One of `from` and `to` is the host's end, and the other is null.
  transfer(cl_mem memory, std::uint64_t offset, std::uint64_t bytes, size_t chunk_bytes,
           const void* from, void* to)
      : memory_(memory),
        offset_(offset),
        bytes_(bytes),
        chunk_bytes_(chunk_bytes),
        from_(static_cast<const char*>(from)),
        to_(static_cast<char*>(to)) {}

  std::uint64_t chunks() const { return divide_up(bytes_, chunk_bytes_); }

  /// Moves chunks until none is left, or some thread has failed.
  void work(cl_command_queue queue, const pinned_pair& pinned) noexcept {
    try {
      flight current{pinned.chunks[0].data(), {}};
      flight previous{pinned.chunks[1].data(), {}};
      while (claim(current)) {
        start(queue, current);
        finish(previous);
        std::swap(current, previous);
      }
      finish(previous);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  /// The first, once every thread has ended. Null if there was none.
  const std::exception_ptr& failure() const { return failure_; }

 private:
  struct flight {
    void* pinned;
    handle<cl_event> done;
    std::uint64_t at = 0;
    size_t bytes = 0;
  };

  bool claim(flight& chunk) {
    chunk.at = next_.fetch_add(chunk_bytes_);
    if (failed_ || chunk.at >= bytes_) return false;
    chunk.bytes = std::min<std::uint64_t>(chunk_bytes_, bytes_ - chunk.at);
    return true;
  }

  void start(cl_command_queue queue, flight& chunk) const {
    cl_event done = nullptr;
    if (from_ != nullptr) {
      std::memcpy(chunk.pinned, from_ + chunk.at, chunk.bytes);
      check(clEnqueueWriteBuffer(queue, memory_, CL_FALSE, offset_ + chunk.at, chunk.bytes,
                                 chunk.pinned, 0, nullptr, &done),
            "clEnqueueWriteBuffer");
    } else {
      check(clEnqueueReadBuffer(queue, memory_, CL_FALSE, offset_ + chunk.at, chunk.bytes,
                                chunk.pinned, 0, nullptr, &done),
            "clEnqueueReadBuffer");
    }
    chunk.done = handle<cl_event>(done);
    check(clFlush(queue), "clFlush");
  }

  void finish(flight& chunk) const {
    cl_event done = chunk.done;
    if (done == nullptr) return;
    check(clWaitForEvents(1, &done), "clWaitForEvents");
    chunk.done = {};
    if (to_ != nullptr) std::memcpy(to_ + chunk.at, chunk.pinned, chunk.bytes);
  }

  cl_mem memory_;
  std::uint64_t offset_;
  std::uint64_t bytes_;
  size_t chunk_bytes_;
  const char* from_;
  char* to_;
  std::atomic<std::uint64_t> next_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

staging::staging(cl_context context, cl_device_id device)
    : most_threads(std::clamp(std::thread::hardware_concurrency(), 1U, 8U)),
      held_(new resources{handle<cl_context>::share(context), device, {}, {}}) {}

staging::~staging() {
  // Releasing them would call the driver.
  if (is_forked()) [[maybe_unused]]
    const resources* abandoned = held_.release();
}

buffer staging::allocate(const description& device, cl_mem_flags access, std::uint64_t bytes,
                         const void* contents) {
  cl_context context = held_->context;
  if (contents == nullptr || !suits(device, bytes)) {
    const cl_mem_flags flags = access | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
    return buffer(create("clCreateBuffer", clCreateBuffer, context, flags, bytes,
                         const_cast<void*>(contents)));
  }
  const cl_mem_flags flags = access & ~cl_mem_flags{CL_MEM_HOST_READ_ONLY};  // The host fills it.
  buffer made(create("clCreateBuffer", clCreateBuffer, context, flags, bytes, nullptr));
  write(made, 0, bytes, contents);
  return made;
}

void staging::write(cl_mem target, std::uint64_t offset, std::uint64_t bytes,
                    const void* contents) {
  transfer job(target, offset, bytes, chunk_bytes, contents, nullptr);
  run(job);
}

void staging::read(cl_mem source, std::uint64_t offset, std::uint64_t bytes, void* contents) {
  transfer job(source, offset, bytes, chunk_bytes, nullptr, contents);
  run(job);
}

void staging::run(transfer& job) {
  refuse_fork();
  const std::lock_guard lock(mutex_);
  if (held_->queue.get() == nullptr) {
    held_->queue = handle<cl_command_queue>(create("clCreateCommandQueue", clCreateCommandQueue,
                                                   held_->context.get(), held_->device, 0));
  }
  cl_command_queue queue = held_->queue;
  const size_t threads = std::clamp<std::uint64_t>(job.chunks(), 1, most_threads);
  while (held_->pairs.size() < threads)
    held_->pairs.emplace_back(held_->context, queue, chunk_bytes);

  // Threads last for one copy, so that an idle engine has none for a fork or an exit to strand.
  std::vector<std::thread> helpers;
  helpers.reserve(threads - 1);
  auto pinned = held_->pairs.cbegin();
  try {
    for (; helpers.size() < threads - 1; ++pinned)
      helpers.emplace_back([&job, queue, pinned] { job.work(queue, *pinned); });
  } catch (const std::exception&) {  // Fewer threads only take longer.
  }
  job.work(queue, *pinned);
  for (std::thread& helper : helpers) helper.join();

  if (job.failure()) {
    clFinish(queue);  // The thread that failed may have left chunks on the bus.
    std::rethrow_exception(job.failure());
  }
}

}  // namespace lanepack::detail
