// Rates and explains puzzles.
#include <cmath>
#include <dlx/parallel/difficulty.hpp>

#include "columns.hpp"

namespace dlx::python {
namespace {

/// The fields of a Rated. `Result` is a Difficulty or an Explanation.
template <class Result>
py::list rated_fields(const Batch& batch, const std::vector<Result>& results) {
  Column<Status> statuses(batch);
  Column<double> ratings(batch);
  py::list techniques;
  py::list grades;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const sudoku::Difficulty& difficulty = results[row];
    const bool is_rated = difficulty.status == sudoku::Status::unique;
    statuses[row] = ops::status_of(difficulty.status);
    ratings[row] = is_rated ? difficulty.rating : std::nan("");
    techniques.append(is_rated ? to_string(difficulty.technique) : "");
    grades.append(is_rated ? to_string(sudoku::grade_of(difficulty.rating)) : "");
  }
  return py::make_tuple(status_result(statuses, batch), ratings.result(), batch.unwrap(techniques),
                        batch.unwrap(grades));
}

py::list rate(const BatchArguments& arguments) {
  Batch batch(arguments);
  std::vector<sudoku::Difficulty> difficulties(batch.size());
  batch.run([&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    parallel::rate(part.cells(batch.givens()), part.rows(std::span(difficulties)),
                   {*part.rules, options, threads, part.exclusions});
  });
  return rated_fields(batch, difficulties);
}

py::list steps_of(const sudoku::Explanation& explanation, int size, const py::object& make_step) {
  const auto listed = [&](const std::vector<sudoku::Candidate>& candidates) {
    py::list list;
    for (const auto& [cell, digit] : candidates) list.append(py::make_tuple(cell / size, cell % size, digit));
    return list;
  };
  py::list steps;
  for (const sudoku::Step& step : explanation.steps) {
    py::list because;
    for (const sudoku::Cell cell : step.because) because.append(py::make_tuple(cell / size, cell % size));
    steps.append(make_step(to_string(step.technique), step.rating, listed(step.place), listed(step.eliminate),
                           because, step.text));
  }
  return steps;
}

py::list explain(const BatchArguments& arguments, const py::object& make_step) {
  Batch batch(arguments);
  std::vector<sudoku::Explanation> explanations(batch.size());
  const auto make = [](const Part& part, const sudoku::SolverOptions& options) {
    return sudoku::Rater(*part.rules, options);
  };
  const auto work = [&](sudoku::Rater& rater, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    std::vector<sudoku::Explanation> found;
    rater.explain(chunk, found, batch.array() != nullptr ? "" : batch.symbols_of(part).characters());
    std::ranges::move(found, &explanations[row]);
  };
  in_chunks(batch, make, work);
  py::list fields = rated_fields(batch, explanations);
  py::list steps;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    steps.append(steps_of(explanations[row], part.rules->size(), make_step));
  });
  fields.append(batch.unwrap(steps));
  return fields;
}

}  // namespace

void bind_rate(py::module_& module) {
  module.def("rate", rate);
  module.def("explain", explain);
}

}  // namespace dlx::python
