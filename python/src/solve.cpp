// Solves puzzles, or counts their solutions.
#include <dlx/parallel/sudoku.hpp>

#include "columns.hpp"
#include "single_solver.hpp"

namespace dlx::python {
namespace {

/// Returns false if the puzzle needs more than a brief try.
bool try_solve_single(const Batch& batch, std::uint64_t limit, std::span<Digit> solution,
                      sudoku::Status& status) {
  const WithoutGil released;
  const Part& part = batch.parts()[0];
  auto& solver = cached_for<SingleSolver>(part.rules);
  solver.set_limits({.timeout = batch.brief_timeout()});
  sudoku::Puzzles puzzle;
  batch.load(part, {0, 1}, puzzle);
  sudoku::Answers answers;
  solver.solve(puzzle, answers, limit);
  std::ranges::copy(answers.solutions[0], solution.begin());
  status = answers.outcomes[0].status;
  return status != sudoku::Status::timeout;
}

py::tuple solve(const BatchArguments& arguments, std::uint64_t limit) {
  Batch batch(arguments);
  std::vector<sudoku::Status> outcomes(batch.size());
  GridColumn solutions(batch);
  if (!batch.is_single() || !try_solve_single(batch, limit, solutions.digits(), outcomes[0])) {
    batch.run([&](const Part& part, int threads, const sudoku::SolverOptions& options) {
      parallel::solve(part.cells(batch.givens()), part.cells(solutions.digits()),
                      part.rows(std::span(outcomes)),
                      {*part.rules, options, limit, threads, part.exclusions});
    });
  }
  Column<Status> statuses(batch);
  std::ranges::transform(outcomes, statuses.values().begin(), ops::status_of);
  const auto write = [&](const Part& part, std::size_t /*row*/, sudoku::GridView grid) {
    return grid[0] == sudoku::blank ? py::str() : py::str(to_line({grid, {}}, batch.symbols_of(part)));
  };
  return py::make_tuple(status_result(statuses, batch), solutions.result(write));
}

py::tuple count(const BatchArguments& arguments, std::uint64_t limit) {
  Batch batch(arguments);
  Column<Status> statuses(batch);
  Column<std::uint64_t> counts(batch);
  const auto make = [](const Part& part, const sudoku::SolverOptions& options) {
    return sudoku::Solver(*part.rules, options);
  };
  const auto work = [&](sudoku::Solver& solver, const sudoku::Puzzles& chunk, const Part&, std::size_t row) {
    sudoku::Answers answers;
    solver.solve(chunk, answers, limit);
    std::ranges::transform(answers.outcomes, &statuses[row], ops::status_of, &sudoku::Outcome::status);
    std::ranges::transform(answers.outcomes, &counts[row], &sudoku::Outcome::solutions);
  };
  in_chunks(batch, make, work);
  return py::make_tuple(status_result(statuses, batch), counts.result());
}

}  // namespace

void bind_solve(py::module_& module) {
  module.def("is_fine", [](std::uint8_t status) { return is_success(Status{status}); });
  module.def("is_counted", [](std::uint8_t status) { return is_counted(Status{status}); });
  module.def("solve", solve);
  module.def("count", count);
}

}  // namespace dlx::python
