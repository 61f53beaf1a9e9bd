// Lists every solution of each puzzle. Puzzles are sorted out in parallel; those with several solutions are
// then listed in input order, straight to the output, so that memory does not grow with their number.
#include <dlx/sudoku/lister.hpp>
#include <memory>
#include <stdexcept>

#include "jobs/jobs.hpp"
#include "jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

/// Only the serial step uses it.
struct Listing {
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
      : solver_(rules, options), listing_(new Listing{options, limit}) {}

  void operator()(const Chunk& chunk, Results& results) {
    sudoku::Answers solved;
    solver_.solve(chunk.puzzles(), solved);
    results.in_order([listing = listing_, answers = std::move(solved)](const Chunk& same, Results& out) {
      for (std::size_t index = 0; index < same.size(); ++index) {
        const sudoku::Status status = answers.outcomes[index].status;
        status == sudoku::Status::multiple ? listing->add_solutions(same, index, out)
                                           : add_outcome(status, answers.solutions[index], same, index, out);
      }
    });
  }

 private:
  sudoku::Solver solver_;
  std::shared_ptr<Listing> listing_;
};

}  // namespace

Job solve_all_job(const Options& options, const SolveOptions& solve) {
  if (solve.first) throw std::invalid_argument("--all and --first cannot be used together");
  if (solve.limit == 0U) throw std::invalid_argument("the limit on solutions must be at least 1");
  return {.fields = {"dlx_solution"},
          .make_worker =
              [solver = options.solver, limit = solve.limit.value_or(UINT64_MAX)](
                  const sudoku::Rules& rules) { return worker_of<SolveAllWorker>(rules, solver, limit); },
          .own_rules = OwnRules::any};
}

}  // namespace dlx::batch
