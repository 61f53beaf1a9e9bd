// Rates and explains puzzles.
#include <cmath>
#include <dlx/parallel/difficulty.hpp>

#include "columns.hpp"

namespace dlx::python {
namespace {

/// Fills `results` by `judge`, and gives the fields of a rating.
template <class Result, class Judge>
py::list judge_batch(const Batch& batch, const Effort& effort, std::vector<Result>& results, Judge judge) {
  results.resize(batch.size());
  batch.run(effort, [&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    const std::span<Result> judged = part.rows(std::span(results));
    try {
      judge(part.cells(batch.givens()), judged,
            parallel::RateOptions{*part.rules, options, threads, part.exclusions});
    } catch (const std::invalid_argument&) {
      // A puzzle whose own rules cannot be rated is malformed, as for the command, and spoils no other.
      if (part.rules.get() == &batch.rules()) throw;
      for (sudoku::Difficulty& difficulty : judged) difficulty.status = malformed_status;
    }
  });
  Column<sudoku::Status> statuses(batch);
  Column<double> ratings(batch);
  py::list techniques;
  py::list grades;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const sudoku::Difficulty& difficulty = results[row];
    const bool is_rated = difficulty.status == sudoku::Status::unique;
    statuses[row] = difficulty.status;
    ratings[row] = is_rated ? difficulty.rating : std::nan("");
    techniques.append(is_rated ? to_string(difficulty.technique) : "");
    grades.append(is_rated ? to_string(sudoku::grade_of(difficulty.rating)) : "");
  }
  return py::make_tuple(finish(statuses, batch), ratings.result(), batch.unwrap(techniques),
                        batch.unwrap(grades));
}

py::list rate(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
              std::optional<double> timeout) {
  std::vector<sudoku::Difficulty> difficulties;
  return judge_batch(Batch(puzzles, rules), {threads, timeout}, difficulties, parallel::rate);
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

py::list explain(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
                 std::optional<double> timeout, const py::object& make_step) {
  const Batch batch(puzzles, rules);
  std::vector<sudoku::Explanation> explanations;
  py::list fields = judge_batch(batch, {threads, timeout}, explanations, parallel::explain);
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
