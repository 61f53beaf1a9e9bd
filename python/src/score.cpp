// Scores answers. A puzzle is solved only if neither its answer nor a stored solution is right.
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/scorer.hpp>

#include "columns.hpp"
#include "kept.hpp"

namespace dlx::python {
namespace {

struct Exam {
  const Batch& batch;
  Companions answers;
  Companions solutions;  ///< Empty if none are stored.

  Column<sudoku::Status> statuses{batch};
  Column<bool> right{batch};
  Column<std::int64_t> right_cells{batch};
  Column<std::int64_t> right_blanks{batch};
  Column<std::int64_t> blanks{batch};
};

class Examiner {
 public:
  explicit Examiner(const sudoku::Rules& rules)
      : solver_(rules), scorer_(rules), open_{sudoku::Grids(rules.cells())} {}

  void set_limits(const Limits& limits) { solver_.set_limits(limits); }

  void mark(Exam& exam, const Part& part, parallel::Range chunk) {
    exam.batch.load(part, chunk, puzzles_);
    open_.givens.clear();
    open_.exclusions.clear();
    open_rows_.clear();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::size_t row = part.first + chunk.begin + index;
      const sudoku::PuzzleView puzzle = puzzle_at(puzzles_, index);
      if (const sudoku::GridView known = known_solution(exam, part, row, puzzle); !known.empty()) {
        record(exam, part, row, {puzzle, known, true}, sudoku::Status::unique);
      } else {
        puzzle.append_to(open_);
        open_rows_.push_back(row);
      }
    }
    if (open_rows_.empty()) return;
    solve_open();
    for (std::size_t index = 0; index < open_rows_.size(); ++index) {
      const sudoku::Status status = found_.outcomes[index].status;
      record(exam, part, open_rows_[index],
             {puzzle_at(open_, index), found_.solutions[index], status == sudoku::Status::unique}, status);
    }
  }

 private:
  [[nodiscard]] sudoku::GridView known_solution(const Exam& exam, const Part& part, std::size_t row,
                                                sudoku::PuzzleView puzzle) const {
    for (const auto grids : {exam.answers.all(), exam.solutions.all()}) {
      if (grids.empty()) continue;
      const sudoku::GridView grid = part.grid(grids, row);
      if (puzzle.allows(grid) && !part.rules->find_clash(grid) && !part.rules->find_breach(grid)) return grid;
    }
    return {};
  }

  /// In training, several answers to one puzzle come in a row.
  void solve_open() {
    const bool is_one_grid = open_rows_.size() == 1 && open_.exclusions.empty();
    if (is_one_grid && std::ranges::equal(open_.givens[0], last_solved_)) return;
    last_solved_.clear();
    solver_.solve(open_, found_);
    if (is_one_grid && found_.outcomes[0].status != sudoku::Status::timeout) {
      last_solved_.assign(open_.givens[0].begin(), open_.givens[0].end());
    }
  }

  void record(Exam& exam, const Part& part, std::size_t row, const sudoku::Scorer::Question& question,
              sudoku::Status status) {
    const bool has_solution = status == sudoku::Status::unique || status == sudoku::Status::multiple;
    if (has_solution) scorer_.score(question, part.grid(exam.answers.all(), row), score_);
    exam.statuses[row] = has_solution ? sudoku::Status::solved : status;
    exam.right[row] = has_solution && score_.right();
    exam.right_cells[row] = has_solution ? static_cast<std::int64_t>(score_.right_cells) : 0;
    exam.right_blanks[row] = has_solution ? static_cast<std::int64_t>(score_.right_blanks) : 0;
    exam.blanks[row] = std::ranges::count(question.puzzle.givens, sudoku::blank);
  }

  NimbleSolver solver_;
  sudoku::Scorer scorer_;
  sudoku::Score score_;
  sudoku::Puzzles puzzles_;

  // The puzzles that have to be solved, and what was found for them.
  sudoku::Puzzles open_;
  std::vector<std::size_t> open_rows_;
  sudoku::Answers found_;
  sudoku::Grid last_solved_;
};

bool mark_at_once(Exam& exam, const Effort& effort) {
  const WithoutGil released;
  const Part& part = exam.batch.parts()[0];
  auto& examiner = kept_for<Examiner>(part.rules);
  examiner.set_limits({.timeout = effort.brief_timeout()});
  examiner.mark(exam, part, {0, 1});
  return exam.statuses[0] != sudoku::Status::timeout;
}

py::tuple score(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
                std::optional<double> timeout, py::handle answers, py::handle solutions, bool extracts) {
  const Effort effort(threads, timeout);
  const Batch batch(puzzles, rules);
  Exam exam{batch, batch.companions(answers, "answers", extracts),
            solutions.is_none() ? Companions() : batch.companions(solutions, "solutions")};
  if (!batch.lone() || !mark_at_once(exam, effort)) {
    batch.run(effort, [&](const Part& part, int part_threads, const sudoku::SolverOptions& options) {
      const auto work = [&](parallel::Chunks& chunks) {
        Examiner examiner(*part.rules);
        examiner.set_limits({options.timeout, options.stop});
        while (const auto chunk = chunks.next()) examiner.mark(exam, part, *chunk);
      };
      const std::size_t grain = batch_size(*part.rules, options.engine).least;
      parallel::share_out(part.count, work, {part_threads, grain, options.stop});
    });
  }
  return py::make_tuple(finish(exam.statuses, batch), exam.right.result(), exam.right_cells.result(),
                        exam.right_blanks.result(), exam.blanks.result());
}

}  // namespace

void bind_score(py::module_& module) { module.def("score", score); }

}  // namespace dlx::python
