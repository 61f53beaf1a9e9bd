// Counts each puzzle's solutions, up to a limit.
#include <string>

#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

class CountWorker {
 public:
  CountWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options), limit_(limit) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_, limit_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::Outcome& outcome = answers_.outcomes[index];
      const Status status = status_of(outcome.status);
      if (!ops::is_counted(status)) {
        const std::string cause = describe_failure(outcome.status, chunk, index);
        results.add(index, {.verdict = status, .text = to_string(status), .cause = cause});
        continue;
      }
      const std::string number = std::to_string(outcome.solutions);
      const std::string word = outcome.solutions == limit_ ? number + '+' : number;
      results.add(
          index,
          {.verdict = {status, true}, .text = word, .picture = chunk.givens(index), .status_field = word},
          {Value::raw(number)});
    }
  }

 private:
  sudoku::Solver solver_;
  sudoku::Answers answers_;
  std::uint64_t limit_;
};

}  // namespace

Job count_job(const Options& options, const CountOptions& count) {
  return {.fields = {"dlx_count"},
          .min_chunk_size = 1,  // One long count fills the vector lanes by itself.
          .make_worker = workers_of<CountWorker>(options.solver, count.limit),
          .own_rules = OwnRules::any};
}

Summary count_files(const Options& options, const CountOptions& count) {
  return run(count_job(options, count), options);
}

}  // namespace dlx::batch
