// serial_share INPUT OUTPUT: solves a file on one thread, and prints the microseconds of the whole run and of
// the two stages in it that only one thread at a time can do.
#include <chrono>
#include <iostream>
#include <stdexcept>

#include "pipeline/input/slicer.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace {

using namespace dlx::batch;
using Clock = std::chrono::steady_clock;

/// Times the last serial stage, which starts when the worker returns and ends by calling the observer.
class Stopwatch final : public ProgressObserver {
 public:
  void start() { start_ = Clock::now(); }
  void advance(std::uint64_t /*records*/, std::optional<double> /*fraction*/) override {
    total += Clock::now() - start_;
    ++chunks;
  }
  void hide() override {}

  Clock::duration total{};
  std::size_t chunks = 0;

 private:
  Clock::time_point start_;
};

/// Times the first serial stage by itself.
Clock::duration time_to_cut(const std::string& path, std::size_t chunks) {
  const Clock::time_point start = Clock::now();
  InputSlicer slicer(path, {});
  const std::size_t size = slicer.remaining().value_or(0) / chunks + 1;
  for (Slice slice; slicer.next(slice, size, std::nullopt);) {
  }
  return Clock::now() - start;
}

void measure(const Options& options) {
  Stopwatch stopwatch;
  Job job = solve_job(options, {});
  job.make_worker = [&, make_worker = job.make_worker](const dlx::sudoku::Rules& rules) -> Worker {
    return [&, worker = make_worker(rules)](const Chunk& chunk, Results& results) {
      worker(chunk, results);
      stopwatch.start();
    };
  };
  const Clock::time_point start = Clock::now();
  run(job, options, &stopwatch);
  const Clock::duration whole = Clock::now() - start;
  const Clock::duration serial = stopwatch.total + time_to_cut(options.inputs[0], stopwatch.chunks);
  constexpr std::chrono::microseconds unit{1};
  std::cout << whole / unit << ' ' << serial / unit << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: serial_share INPUT OUTPUT");
  measure({.inputs = {argv[1]}, .output = argv[2], .threads = 1});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
