// Scores answers, as `dlx check --prediction` does.
#include <dlx/sudoku/batch_size.hpp>
#include <map>

#include "columns.hpp"
#include "ops/check.hpp"
#include "single_solver.hpp"
#include "text/fields.hpp"

namespace dlx::python {
namespace {

/// What an f-puzzles object or link holds besides its puzzle.
struct Embedded {
  sudoku::Grid solution;  ///< Empty if there is none.
  bool has_prose_rules;
};

std::map<std::size_t, Embedded> embedded_by_row(const Batch& batch) {
  std::map<std::size_t, Embedded> found;
  if (std::ranges::none_of(batch.parts(), &Part::has_own_rules)) return found;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    if (!part.has_own_rules) return;
    const std::string_view string = text_of(batch.string(row));
    sudoku::Grid solution(part.rules->cells());
    if (!text::read_grid({text::FileFormat::lines, batch.symbols_of(part)}, string, solution)) {
      solution.clear();
    }
    found[row] = {std::move(solution), text::has_prose_rules(string)};
  });
  return found;
}

/// The inputs and the results of one call.
struct ScoreBatch {
  const Batch& batch;
  ExtraGrids answers;
  ExtraGrids solutions;  ///< Empty if none are stored.
  std::map<std::size_t, Embedded> embedded = embedded_by_row(batch);

  Column<Status> statuses{batch};
  Column<bool> right{batch};
  Column<std::int64_t> right_cells{batch};
  Column<std::int64_t> right_blanks{batch};
  Column<std::int64_t> blanks{batch};
};

class AnswerScorer {
 public:
  explicit AnswerScorer(const sudoku::Rules& rules) : solver_(rules), checker_(rules) {}

  void set_limits(const Limits& limits) { solver_.set_limits(limits); }

  void score_chunk(ScoreBatch& scores, const Part& part, parallel::Range chunk) {
    scores.batch.load(part, chunk, puzzles_);
    solve();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::size_t row = part.first + chunk.begin + index;
      ops::RecordToCheck record{puzzle_at(puzzles_, index), found_.outcomes[index].status,
                                found_.solutions[index]};
      if (const auto own = scores.embedded.find(row); own != scores.embedded.end()) {
        record.stored = own->second.solution;
        record.may_have_more_rules = own->second.has_prose_rules;
      }
      if (!scores.solutions.all().empty()) record.stored = part.grid(scores.solutions.all(), row);
      record.prediction = part.grid(scores.answers.all(), row);
      scores.statuses[row] = checker_.check(record);
      const sudoku::Score* score = checker_.prediction();
      scores.right[row] = score != nullptr && score->right();
      scores.right_cells[row] = score != nullptr ? static_cast<std::int64_t>(score->right_cells) : 0;
      scores.right_blanks[row] = score != nullptr ? static_cast<std::int64_t>(score->right_blanks) : 0;
      scores.blanks[row] = std::ranges::count(record.puzzle.givens, sudoku::blank);
    }
  }

 private:
  /// Skips a puzzle that was just solved: in training, several answers to one puzzle come in a row.
  void solve() {
    const bool is_one_grid = puzzles_.givens.size() == 1 && puzzles_.exclusions.empty();
    if (is_one_grid && std::ranges::equal(puzzles_.givens[0], last_solved_)) return;
    last_solved_.clear();
    solver_.solve(puzzles_, found_);
    if (is_one_grid && found_.outcomes[0].status != sudoku::Status::timeout) {
      last_solved_.assign(puzzles_.givens[0].begin(), puzzles_.givens[0].end());
    }
  }

  SingleSolver solver_;
  ops::Checker checker_;
  sudoku::Puzzles puzzles_;
  sudoku::Answers found_;
  sudoku::Grid last_solved_;
};

/// Returns false if the puzzle needs more than a brief try.
bool try_score_single(ScoreBatch& scores) {
  const WithoutGil released;
  const Part& part = scores.batch.parts()[0];
  auto& scorer = cached_for<AnswerScorer>(part.rules);
  scorer.set_limits({.timeout = scores.batch.brief_timeout()});
  scorer.score_chunk(scores, part, {0, 1});
  return scores.statuses[0] != Status::timeout;
}

py::tuple score(const BatchArguments& arguments, py::handle answers, py::handle solutions, bool extracts) {
  Batch batch(arguments);
  ScoreBatch scores{batch, batch.read_extra_grids(answers, "answers", extracts),
                    batch.read_extra_grids(solutions, "solutions")};
  if (!batch.is_single() || !try_score_single(scores)) {
    batch.run([&](const Part& part, int threads, const sudoku::SolverOptions& options) {
      const auto work = [&](parallel::Chunks& chunks) {
        AnswerScorer scorer(*part.rules);
        scorer.set_limits({options.timeout, options.stop});
        while (const auto chunk = chunks.next()) scorer.score_chunk(scores, part, *chunk);
      };
      const std::size_t grain = batch_size(*part.rules, options.engine).least;
      parallel::share_out(part.count, work, {threads, grain, options.stop});
    });
  }
  return py::make_tuple(status_result(scores.statuses, batch), scores.right.result(),
                        scores.right_cells.result(), scores.right_blanks.result(), scores.blanks.result());
}

}  // namespace

void bind_score(py::module_& module) { module.def("score", score); }

}  // namespace dlx::python
