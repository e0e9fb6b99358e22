// The two sides talk over pipes, a line of JSON each way for each request.
#include "tuner/worker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <nlohmann/json.hpp>

#include "base/system/child.hpp"
#include "system/self.hpp"
#include "tuner/messages.hpp"

namespace lanepack::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(worker_job, device, task)

namespace {

constexpr size_t longest_failure = 300;

void send_line(const detail::descriptor& pipe, const nlohmann::json& message) {
  pipe.write_all(message.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

/// Null once the other side has gone. It sends nothing more until it has an answer.
nlohmann::json receive_line(const detail::descriptor& pipe) {
  std::string line;
  for (std::array<char, 512> piece{}; line.empty() || line.back() != '\n';) {
    const size_t step = pipe.read(piece.data(), piece.size());
    if (step == 0) return {};
    line.append(piece.data(), step);
  }
  return nlohmann::json::parse(line);
}

nlohmann::json answer(test_bed& bed, const variant& tried, std::uint64_t items) {
  // It is the other side that runs out of patience.
  if (items == 0) return {{"spill_bytes", bed.admit(tried, HUGE_VAL)}};
  const double seconds = bed.time(tried, items, HUGE_VAL);
  return {{"seconds", seconds}, {"bytes", bed.bytes_moved(items)}};
}

}  // namespace

void serve_tuner() {
  be_expendable();
  const detail::descriptor requests = detail::descriptor::copy_of(standard_input);
  const detail::descriptor replies = divert_standard_output();  // A driver may chatter there.
  std::unique_ptr<test_bed> bed;
  for (nlohmann::json request; !(request = receive_line(requests)).is_null();) {
    try {
      if (!bed) {
        const worker_job job = request["job"];
        bed = make_test_bed(engine(find_device(job.device)), job.task);
      }
      send_line(replies, answer(*bed, request["variant"], request["items"]));
    } catch (const std::exception& failure) {
      send_line(replies, {{"failure", std::string(failure.what()).substr(0, longest_failure)}});
    }
  }
}

class worker_bed::connection {
 public:
  connection()
      : process_({own_program(), "tune-worker"}, {},
                 {requests_.reader.number(), replies_.writer.number(), standard_error}) {
    replies_.writer.close();
  }

  nlohmann::json exchange(const nlohmann::json& request, double patience) {
    send_line(requests_.writer, request);
    auto awaited = std::async(std::launch::async, [&] { return receive_line(replies_.reader); });
    const std::chrono::duration<double> longest(std::clamp(patience, 0.0, 1e6));
    if (awaited.wait_for(longest) != std::future_status::ready) {
      process_.kill();  // Which ends the reading.
      throw no_answer("gave no answer in " + std::to_string(std::lround(patience)) + " s");
    }
    nlohmann::json reply = awaited.get();
    if (reply.is_null()) throw error("crashed: " + process_.wait());
    if (reply.contains("failure")) throw error(reply["failure"].get<std::string>());
    return reply;
  }

 private:
  detail::pipe_ends requests_ =
      detail::make_pipe();  // With its reader open here, writing never fails.
  detail::pipe_ends replies_ = detail::make_pipe();
  detail::child process_;
};

worker_bed::worker_bed(worker_job job, moment start) : job_(std::move(job)), start_(start) {}

worker_bed::~worker_bed() = default;

double worker_bed::elapsed() { return seconds_since(start_); }

nlohmann::json worker_bed::ask(const variant& tried, std::uint64_t items, double patience) try {
  if (!worker_) worker_ = std::make_unique<connection>();
  return worker_->exchange({{"job", job_}, {"variant", tried}, {"items", items}}, patience);
} catch (const error&) {
  worker_.reset();
  throw;
}

std::uint64_t worker_bed::admit(const variant& tried, double patience) {
  return ask(tried, 0, patience)["spill_bytes"];
}

double worker_bed::time(const variant& tried, std::uint64_t items, double patience) {
  const nlohmann::json reply = ask(tried, items, patience);
  bytes_moved_[items] = reply["bytes"];
  return reply["seconds"];
}

}  // namespace lanepack::cli
