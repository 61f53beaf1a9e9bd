// Solves each puzzle, and by default proves the solution unique.
#include <stdexcept>

#include "jobs/jobs.hpp"
#include "jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

class SolveWorker {
 public:
  SolveWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options),
        limit_(limit),
        success_(limit == 1 ? sudoku::Status::solved : sudoku::Status::unique) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_, limit_);
    const Status success = status_of(success_);
    const std::size_t count = chunk.size();
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t begin = index;
      while (index < count && answers_.outcomes[index].status == success_) ++index;
      results.add_grids(begin, index, success, answers_.solutions);
      if (index == count) return;
      add_outcome(answers_.outcomes[index].status, answers_.solutions[index], chunk, index, results);
    }
  }

 private:
  sudoku::Solver solver_;
  sudoku::Answers answers_;
  std::uint64_t limit_;
  sudoku::Status success_;
};

}  // namespace

Job solve_job(const Options& options, const SolveOptions& solve) {
  if (solve.all) return solve_all_job(options, solve);
  if (solve.limit) throw std::invalid_argument("--limit needs --all");
  return {
      .fields = {"dlx_solution"},
      .make_worker = [solver = options.solver, limit = solve.first ? 1U : 2U](
                         const sudoku::Rules& rules) { return worker_of<SolveWorker>(rules, solver, limit); },
      .own_rules = OwnRules::any};
}

Summary solve_files(const Options& options, const SolveOptions& solve) {
  return run(solve_job(options, solve), options);
}

}  // namespace dlx::batch
