// Rates and explains puzzles.
#include <cmath>
#include <dlx/sudoku/rater.hpp>

#include "columns.hpp"
#include "text/write.hpp"

namespace dlx::python {
namespace {

/// Fills `results` by `rate_chunk(rater, puzzles, part, found)`, and returns the fields of a Rated.
template <class Result, class RateChunk>
py::list rate_batch(Batch& batch, const CallOptions& call_options, std::vector<Result>& results,
                    RateChunk rate_chunk) {
  results.resize(batch.size());
  const auto make = [](const Part& part, const sudoku::SolverOptions& options) {
    return sudoku::Rater(*part.rules, options);
  };
  const auto work = [&](sudoku::Rater& rater, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    std::vector<Result> found;
    rate_chunk(rater, chunk, part, found);
    std::ranges::move(found, &results[row]);
  };
  in_chunks(batch, call_options, make, work);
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

py::list rate(py::handle puzzles, const OptionalRules& rules, std::optional<int> threads,
              std::optional<double> timeout) {
  std::vector<sudoku::Difficulty> difficulties;
  Batch batch(puzzles, rules);
  return rate_batch(batch, {threads, timeout}, difficulties,
                    [](sudoku::Rater& rater, const sudoku::Puzzles& chunk, const Part&, auto& found) {
                      rater.rate(chunk, found);
                    });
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

py::list explain(py::handle puzzles, const OptionalRules& rules, std::optional<int> threads,
                 std::optional<double> timeout, const py::object& make_step) {
  Batch batch(puzzles, rules);
  std::vector<sudoku::Explanation> explanations;
  const auto rate_chunk = [&](sudoku::Rater& rater, const sudoku::Puzzles& chunk, const Part& part,
                              auto& found) {
    rater.explain(chunk, found, batch.array() != nullptr ? "" : batch.symbols_of(part).characters());
  };
  py::list fields = rate_batch(batch, {threads, timeout}, explanations, rate_chunk);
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
