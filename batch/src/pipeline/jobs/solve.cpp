// Solves each puzzle: by default with a proof that the solution is unique, and with --all listing every one.
#include <dlx/sudoku/lister.hpp>
#include <memory>
#include <stdexcept>

#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outcomes.hpp"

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

/// Lists the solutions of puzzles that have several. It runs in the serial step and writes straight to the
/// output, so that memory does not grow with their number.
struct SolutionLister {
  sudoku::SolverOptions options;
  std::uint64_t limit;
  std::optional<sudoku::Lister> lister{};  ///< Made when it is first needed.

  void add_solutions(const Chunk& chunk, std::size_t index, Results& results) {
    std::uint64_t listed = 0;
    try {
      if (!lister) lister.emplace(chunk.rules(), options);
      lister->for_each(chunk.puzzles(), index, [&](sudoku::GridView solution) {
        add_outcome(sudoku::Status::multiple, solution, chunk, index, results);
        return ++listed < limit;
      });
    } catch (const Interrupted&) {
      add_outcome(sudoku::Status::timeout, {}, chunk, index, results);
    }
  }
};

class SolveAllWorker {
 public:
  SolveAllWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options), lister_(new SolutionLister{options, limit}) {}

  void operator()(const Chunk& chunk, Results& results) {
    sudoku::Answers solved;
    solver_.solve(chunk.puzzles(), solved);
    results.in_order([lister = lister_, answers = std::move(solved)](const Chunk& same, Results& out) {
      for (std::size_t index = 0; index < same.size(); ++index) {
        const sudoku::Status status = answers.outcomes[index].status;
        status == sudoku::Status::multiple ? lister->add_solutions(same, index, out)
                                           : add_outcome(status, answers.solutions[index], same, index, out);
      }
    });
  }

 private:
  sudoku::Solver solver_;
  std::shared_ptr<SolutionLister> lister_;
};

Job solve_all_job(const Options& options, const SolveOptions& solve) {
  if (solve.first) throw std::invalid_argument("--all and --first cannot be used together");
  if (solve.limit == 0U) throw std::invalid_argument("the limit on solutions must be at least 1");
  return {.fields = {"dlx_solution"},
          .make_worker = workers_of<SolveAllWorker>(options.solver, solve.limit.value_or(UINT64_MAX)),
          .own_rules = OwnRules::any};
}

}  // namespace

Job solve_job(const Options& options, const SolveOptions& solve) {
  if (solve.all) return solve_all_job(options, solve);
  if (solve.limit) throw std::invalid_argument("--limit needs --all");
  return {.fields = {"dlx_solution"},
          .make_worker = workers_of<SolveWorker>(options.solver, solve.first ? 1U : 2U),
          .own_rules = OwnRules::any};
}

Summary solve_files(const Options& options, const SolveOptions& solve) {
  return run(solve_job(options, solve), options);
}

}  // namespace dlx::batch
