// The calls that say what makes a puzzle hard or wrong: rate, explain and typo.
#pragma once

#include <cmath>
#include <dlx/parallel/difficulty.hpp>

#include "columns.hpp"
#include "ops/typo.hpp"

namespace dlx::python {

/// The fields of a Rated. `Result` is a Difficulty or an Explanation.
template <class Result>
inline py::list rated_fields(const Batch& batch, const std::vector<Result>& results) {
  Column<Status> statuses(batch);
  Column<double> ratings(batch);
  Column<bool> are_exact(batch);
  py::list techniques;
  py::list grades;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const sudoku::Difficulty& difficulty = results[row];
    const bool is_rated = difficulty.status == sudoku::Status::unique;
    statuses[row] = ops::status_of(difficulty.status);
    ratings[row] = is_rated ? difficulty.rating : std::nan("");
    are_exact[row] = is_rated && difficulty.is_exact();
    techniques.append(is_rated ? to_string(difficulty.technique) : "");
    grades.append(is_rated ? to_string(sudoku::grade_of(difficulty.rating)) : "");
  }
  const auto names = [&](const py::list& words) -> py::object {
    if (batch.is_single()) return words[0];
    return py::module_::import("numpy").attr("array")(words, "object");
  };
  return py::make_tuple(status_result(statuses, batch), ratings.result(), names(techniques), names(grades),
                        are_exact.result());
}

inline py::list rate(const BatchArguments& arguments) {
  Batch batch(arguments);
  std::vector<sudoku::Difficulty> difficulties(batch.size());
  batch.run([&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    parallel::rate(part.cells(batch.givens()), part.rows(std::span(difficulties)),
                   {*part.rules, options, threads, part.exclusions});
  });
  return rated_fields(batch, difficulties);
}

inline py::list steps_of(const sudoku::Explanation& explanation, int size, const py::object& make_step) {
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

inline py::list explain(const BatchArguments& arguments, const py::object& make_step) {
  Batch batch(arguments);
  std::vector<sudoku::Explanation> explanations(batch.size());
  const auto work = [&](sudoku::Rater& rater, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    std::vector<sudoku::Explanation> found;
    rater.explain(chunk, found, batch.array() != nullptr ? "" : batch.symbols_of(part).characters());
    std::ranges::move(found, &explanations[row]);
  };
  in_chunks(batch, make_engine<sudoku::Rater>, work);
  py::list fields = rated_fields(batch, explanations);
  py::list steps;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    steps.append(steps_of(explanations[row], part.rules->size(), make_step));
  });
  fields.append(batch.unwrap(steps));
  return fields;
}

inline py::list changes_of(std::span<const sudoku::Change> changes, int size, const py::object& make_change) {
  py::list list;
  for (const auto& [cell, from, to] : changes) list.append(make_change(cell / size, cell % size, from, to));
  return list;
}

/// What `typo` finds in one puzzle.
struct TypoFindings {
  sudoku::Diagnosis diagnosis{};
  std::vector<sudoku::Change> disagreements{};
  std::vector<sudoku::Change> key_typos{};
  std::vector<sudoku::RuleChange> rule_typos{};
  std::string variant{};  ///< With `rule_typos`, the puzzle's text after any repair.
};

inline py::tuple typo(const BatchArguments& arguments, py::handle solutions, bool guesses,
                      std::optional<int> max_typos, const std::optional<std::vector<std::string>>& slip_names,
                      const py::object& make_change, const py::object& make_rule_change) {
  sudoku::Slips slips = slip_names ? sudoku::Slips{.digit = false} : ops::all_slips;
  for (const std::string& name : slip_names.value_or(std::vector<std::string>())) {
    slips.*value_named(name, batch::slip_choices, "a slip") = true;
  }
  const bool needs_moves = slip_names && slips.move;
  Batch batch(arguments);
  if (needs_moves) batch.reject_candidates(ops::moves_need_givens);
  const ExtraGrids stored = batch.read_extra_grids(solutions);

  std::vector<TypoFindings> findings(batch.size());
  Column<Status> statuses(batch);
  Column<bool> mended(batch);
  std::ranges::fill(mended.values(), false);
  GridColumn fixed(batch);
  const auto make = [&](const Part& part, const sudoku::SolverOptions& options) {
    return ops::TypoChecker(*part.rules,
                            {{max_typos, options, slips}, ops::Keys::stored, guesses, needs_moves});
  };
  const auto work = [&](ops::TypoChecker& checker, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    checker.check(chunk, stored.of_chunk(part, row, chunk.givens.size()));
    sudoku::Grid grid;
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      statuses[row] = checker.status(index);
      const bool is_puzzle = statuses[row] != Status::malformed && !batch.is_malformed(row);
      if (is_puzzle) findings[row] = {checker.diagnosis(index), checker.disagreements(index)};
      if (const ops::KeyTypos* typos = checker.key_typos(index); is_puzzle && typos != nullptr) {
        findings[row].key_typos = typos->changes;
      }
      if (const std::span typos = checker.rule_typos(index); is_puzzle && !typos.empty()) {
        findings[row].rule_typos.assign(typos.begin(), typos.end());
        findings[row].variant = part.variants[row - part.first];
      }
      mended[row] = is_puzzle && checker.fix(index, grid, findings[row].variant) == Status::fixed;
      std::ranges::copy(mended[row] ? grid : chunk.givens[index], part.grid(fixed.digits(), row).begin());
    }
  };
  in_chunks(batch, make, work);

  py::list repairs;
  py::dict disagreements;
  py::dict key_typos;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    const TypoFindings& found = findings[row];
    const int size = part.rules->size();
    py::list smallest;
    for (std::size_t index = 0; index < found.diagnosis.repair_count(); ++index) {
      smallest.append(changes_of(found.diagnosis.repair(index), size, make_change));
    }
    for (const auto& [before, after, from, to] : found.rule_typos) {
      const sudoku::Cell cell = before.cells.front();
      smallest.append(
          py::list(py::make_tuple(make_rule_change(cell / size, cell % size, from, to, plain_name(before)))));
    }
    repairs.append(smallest);
    if (!found.disagreements.empty()) {
      disagreements[py::int_(row)] = changes_of(found.disagreements, size, make_change);
    }
    if (!found.key_typos.empty()) key_typos[py::int_(row)] = changes_of(found.key_typos, size, make_change);
  });
  const auto write = [&](const Part& part, std::size_t row, sudoku::GridView grid) -> py::object {
    if (mended[row] && !findings[row].variant.empty()) return py::str(findings[row].variant);
    if (mended[row]) return batch.rewrite(part, row, grid);
    return py::reinterpret_borrow<py::object>(batch.string(row));
  };
  return py::make_tuple(status_result(statuses, batch), fixed.result(write), batch.unwrap(repairs),
                        mended.result(), disagreements, key_typos);
}

}  // namespace dlx::python
