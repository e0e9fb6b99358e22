// The two sides talk over pipes, a line of JSON each way for each request.
#include "tuner/worker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <nlohmann/json.hpp>

#include "base/system/child.hpp"
#include "call/engine_state.hpp"
#include "system/self.hpp"
#include "tune/rounds.hpp"
#include "tuner/tune.hpp"

namespace lanepack {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(variant, backend, width, work_group, run, rows, window)
namespace cli {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(worker_job, device, timed.algorithm, timed.item_bytes, lengths)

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

/// The device, the sample, and an engine for each candidate so far.
class workshop {
 public:
  explicit workshop(worker_job job)
      : job_(std::move(job)),
        owner_(find_device(job_.device)),
        sample_(owner_, job_.timed, job_.lengths.front()) {}

  nlohmann::json answer(const variant& tried, std::uint64_t items) {
    if (items == 0) return check(engine_for(tried));
    const engine* on = tried.backend.empty() ? nullptr : &engine_for(tried);
    const auto run = [&] { on != nullptr ? sample_.run(*on, items) : sample_.copy(items); };
    // A new worker has yet to build the program, and PoCL builds again for a much longer launch.
    if (warm_.insert(nlohmann::json{tried, items}.dump()).second) run();
    return {{"seconds", detail::seconds_of(run)}, {"bytes", sample_.bytes_moved(items)}};
  }

 private:
  const engine& engine_for(const variant& tried) {
    const engine& found =
        engines_.try_emplace(nlohmann::json(tried).dump(), owner_.queue(), tried).first->second;
    found.detail_state().programs.uses_disk = false;
    return found;
  }

  nlohmann::json check(const engine& on) {
    sample_.check(on, job_.lengths.back() / 3 + 1);  // Its last tile is ragged.
    for (const std::uint64_t items : job_.lengths) sample_.check(on, items);
    return {{"spill_bytes", on.detail_state().programs.spill_bytes()}};
  }

  worker_job job_;
  engine owner_;
  detail::sample sample_;
  std::map<std::string, engine> engines_;
  std::set<std::string> warm_;
};

}  // namespace

void serve_tuner() {
  be_expendable();
  const detail::descriptor requests = detail::descriptor::copy_of(standard_input);
  const detail::descriptor replies = divert_standard_output();  // A driver may chatter there.
  std::optional<workshop> shop;
  for (nlohmann::json request; !(request = receive_line(requests)).is_null();) {
    try {
      if (!shop) shop.emplace(request["job"].get<worker_job>());
      send_line(replies, shop->answer(request["variant"], request["items"]));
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
      throw detail::no_answer("gave no answer in " + std::to_string(std::lround(patience)) + " s");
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

worker_bed::worker_bed(worker_job job, double start) : job_(std::move(job)), start_(start) {}

worker_bed::~worker_bed() = default;

double worker_bed::elapsed() { return detail::now() - start_; }

nlohmann::json worker_bed::ask(const variant& tried, std::uint64_t items, double patience) try {
  if (!worker_) worker_ = std::make_unique<connection>();
  return worker_->exchange({{"job", job_}, {"variant", tried}, {"items", items}}, patience);
} catch (const error&) {
  worker_.reset();
  throw;
}

void worker_bed::admit(const variant& tried, double patience) {
  const nlohmann::json reply = ask(tried, 0, patience);
  if (reply["spill_bytes"] != 0) throw error("spills " + reply["spill_bytes"].dump() + " bytes");
}

double worker_bed::time(const variant& tried, std::uint64_t items, double patience) {
  const nlohmann::json reply = ask(tried, items, patience);
  bytes_moved_[items] = reply["bytes"];
  return reply["seconds"];
}

}  // namespace cli
}  // namespace lanepack
