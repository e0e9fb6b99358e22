// Running candidates in a child process, so that one which hangs or crashes costs only itself.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "common/clock.hpp"
#include "lanepack/tuner.hpp"

namespace lanepack::cli {

struct worker_job {
  std::string device;
  tuning_task task;
};

/// Starts a new worker after a failure, which may have damaged the last one's memory.
class worker_bed : public test_bed {
 public:
  /// Tuning began at `start`.
  worker_bed(worker_job job, moment start);
  ~worker_bed() override;

  double elapsed() override;
  std::uint64_t admit(const variant& tried, double patience) override;
  double time(const variant& tried, std::uint64_t items, double patience) override;
  std::uint64_t bytes_moved(std::uint64_t items) override { return bytes_moved_.at(items); }

 private:
  class connection;
  /// With no `items`, the request is to check the candidate.
  nlohmann::json ask(const variant& tried, std::uint64_t items, double patience);

  worker_job job_;
  moment start_;

  std::unique_ptr<connection> worker_;
  std::map<std::uint64_t, std::uint64_t> bytes_moved_;
};

/// `lanepack tune-worker`: the child process.
void serve_tuner();

}  // namespace lanepack::cli
