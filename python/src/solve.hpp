// The calls that solve each puzzle: solve, candidates, count and score.
#pragma once

#include <dlx/parallel/sudoku.hpp>

#include "columns.hpp"
#include "ops/candidates.hpp"
#include "ops/check.hpp"
#include "ops/clues.hpp"
#include "parallel/arrays.hpp"
#include "text/fields.hpp"

namespace dlx::python {

/// The default engine takes as long for one puzzle as for hundreds, so a single puzzle is first tried with
/// exact cover. Engines differ only in which of several solutions they return. Such puzzles go on to the
/// default engine, so the answers are always the same as that engine's.
class SingleSolver {
 public:
  explicit SingleSolver(const sudoku::Rules& rules) : default_(rules) {}

  void set_limits(const Limits& limits) { default_.set_limits(limits); }

  void solve(const sudoku::Puzzles& puzzles, sudoku::Answers& answers, std::uint64_t limit = 2) {
    const std::uint64_t few_guesses = default_.rules().size() > 9 ? 4096 : 32;
    if (puzzles.givens.size() == 1 && sudoku::batch_size(default_.rules(), {}).least > 1) {
      if (!cover_) {
        cover_.emplace(default_.rules(),
                       sudoku::SolverOptions{.engine = sudoku::Engine::dlx, .max_guesses = few_guesses});
      }
      cover_->solve(puzzles, answers);
      sudoku::Status& status = answers.outcomes[0].status;
      if (status == sudoku::Status::unique && limit == 1) status = sudoku::Status::solved;
      if (status != sudoku::Status::multiple && status != sudoku::Status::timeout) return;
    }
    default_.solve(puzzles, answers, limit);
  }

 private:
  sudoku::Solver default_;
  std::optional<sudoku::Solver> cover_;
};

/// Does for a single puzzle what `in_chunks` does, but briefly and on this thread. Returns false if the batch
/// is not one, or if `work` returns false because the puzzle needs more time.
template <class Engine, class Work>
bool try_single(const Batch& batch, Work work) {
  if (!batch.is_single()) return false;
  const WithoutGil released;
  const Part& part = batch.parts()[0];
  // Making an engine takes longer than solving one puzzle, so it is kept until the rules change.
  thread_local SharedRules made_for;
  thread_local std::optional<Engine> engine;
  if (!engine || (made_for != part.rules && *made_for != *part.rules)) engine.emplace(*part.rules);
  made_for = part.rules;
  engine->set_limits({.timeout = batch.brief_timeout()});
  sudoku::Puzzles puzzle;
  batch.load(part, {0, 1}, puzzle);
  return work(*engine, puzzle, part, 0);
}

inline py::tuple solve(const BatchArguments& arguments, std::uint64_t limit) {
  Batch batch(arguments);
  std::vector<sudoku::Status> outcomes(batch.size());
  GridColumn solutions(batch);
  const auto solve_single = [&](SingleSolver& solver, const sudoku::Puzzles& puzzle, const Part&,
                                std::size_t) {
    sudoku::Answers answers;
    solver.solve(puzzle, answers, limit);
    parallel::store_answers({0, 1}, answers, solutions.digits(), outcomes);
    return outcomes[0] != sudoku::Status::timeout;
  };
  if (!try_single<SingleSolver>(batch, solve_single)) {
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

/// For an array, the candidates are an array with one more axis, of a flag for each digit.
inline py::tuple candidates(const BatchArguments& arguments) {
  Batch batch(arguments);
  Column<Status> statuses(batch);
  std::vector<sudoku::Candidates> found(batch.size());
  const auto work = [&](sudoku::Solver& solver, const sudoku::Puzzles& chunk, const Part&, std::size_t row) {
    std::ranges::move(solver.candidates(chunk), &found[row]);
  };
  in_chunks(batch, make_engine<sudoku::Solver>, work);
  std::ranges::transform(found, statuses.values().begin(), ops::status_of, &sudoku::Candidates::status);
  if (const DigitArray* array = batch.array()) {
    const std::size_t size = batch.rules().size();
    const ArrayBuffer flags(
        empty_array<bool>(py::tuple(array->array().attr("shape")) + py::make_tuple(size)));
    bool* flag = flags.as<bool>().data();
    for (const sudoku::Candidates& one : found) {
      for (std::size_t mark = 0; mark < one.digits.size() * size; ++mark) {
        *flag++ = (one.digits[mark / size] >> mark % size & 1) != 0;
      }
    }
    return py::make_tuple(status_result(statuses, batch), flags.array());
  }
  py::list lines;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    const bool has_any = ops::has_solution(found[row].status) && !batch.is_malformed(row);
    lines.append(has_any ? ops::candidates_line(found[row].digits, batch.symbols_of(part)) : "");
  });
  return py::make_tuple(status_result(statuses, batch), batch.unwrap(lines));
}

inline py::tuple count(const BatchArguments& arguments, std::uint64_t limit) {
  Batch batch(arguments);
  Column<Status> statuses(batch);
  Column<std::uint64_t> counts(batch);
  const auto work = [&](sudoku::Solver& solver, const sudoku::Puzzles& chunk, const Part&, std::size_t row) {
    sudoku::Answers answers;
    solver.solve(chunk, answers, limit);
    std::ranges::transform(answers.outcomes, &statuses[row], ops::status_of, &sudoku::Outcome::status);
    std::ranges::transform(answers.outcomes, &counts[row], &sudoku::Outcome::solutions);
  };
  in_chunks(batch, make_engine<sudoku::Solver>, work);
  return py::make_tuple(status_result(statuses, batch), counts.result());
}

/// What one thread needs to score answers.
class AnswerScorer {
 public:
  explicit AnswerScorer(const sudoku::Rules& rules, const sudoku::SolverOptions& options = {})
      : checker(rules), solver_(rules) {
    set_limits({options.timeout, options.stop});
  }

  void set_limits(const Limits& limits) { solver_.set_limits(limits); }

  /// Skips a puzzle that was just solved: in training, several answers to one puzzle come in a row.
  const sudoku::Answers& solve(const sudoku::Puzzles& puzzles) {
    const bool is_one_grid = puzzles.givens.size() == 1 && puzzles.exclusions.empty();
    if (is_one_grid && std::ranges::equal(puzzles.givens[0], last_solved_)) return found_;
    last_solved_.clear();
    solver_.solve(puzzles, found_);
    if (is_one_grid && found_.outcomes[0].status != sudoku::Status::timeout) {
      last_solved_.assign(puzzles.givens[0].begin(), puzzles.givens[0].end());
    }
    return found_;
  }

  ops::Checker checker;

 private:
  SingleSolver solver_;
  sudoku::Answers found_;
  sudoku::Grid last_solved_;
};

/// Scores answers, as `dlx check --prediction` does.
inline py::tuple score(const BatchArguments& arguments, py::handle answers, py::handle solutions,
                       bool extracts) {
  Batch batch(arguments);
  const ExtraGrids predicted = batch.read_extra_grids(answers, extracts ? Extra::replies : Extra::answers);
  const ExtraGrids stored = batch.read_extra_grids(solutions);
  Column<Status> statuses(batch);
  Column<bool> right(batch);
  Column<std::uint64_t> right_cells(batch);
  Column<std::uint64_t> right_blanks(batch);
  Column<std::int64_t> blanks(batch);
  const auto work = [&](AnswerScorer& scorer, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    const sudoku::Answers& found = scorer.solve(chunk);
    sudoku::Grid embedded(part.has_own_rules ? part.rules->cells() : 0);
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      ops::RecordToCheck record{puzzle_at(chunk, index), found.outcomes[index].status,
                                found.solutions[index]};
      if (part.has_own_rules) {  // An f-puzzles object or link may also hold a solution, and rules in prose.
        const std::string_view string = part.variants[row - part.first];
        if (text::read_grid({text::FileFormat::lines, batch.symbols_of(part)}, string, embedded)) {
          record.stored = embedded;
        }
        record.may_have_more_rules = !text::unread_part(string).empty();
      }
      if (!stored.all().empty()) record.stored = part.grid(stored.all(), row);
      record.prediction = part.grid(predicted.all(), row);
      statuses[row] = scorer.checker.check(record);
      const sudoku::Score* scored = scorer.checker.prediction();
      right[row] = scored != nullptr && scored->right();
      right_cells[row] = scored != nullptr ? scored->right_cells : 0;
      right_blanks[row] = scored != nullptr ? scored->right_blanks : 0;
      blanks[row] = static_cast<std::int64_t>(ops::count_blanks(record.puzzle.givens));
    }
    return statuses[row - 1] != Status::timeout;
  };
  if (!try_single<AnswerScorer>(batch, work)) {
    in_chunks(batch, make_engine<AnswerScorer>, work, Grain::full_batch);
  }
  return py::make_tuple(status_result(statuses, batch), right.result(), right_cells.result(),
                        right_blanks.result(), blanks.result());
}

}  // namespace dlx::python
