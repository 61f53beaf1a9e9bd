// Scores answers, as `dlx check --prediction` does.
#include <dlx/sudoku/batch_size.hpp>
#include <map>

#include "columns.hpp"
#include "kept.hpp"
#include "ops/check.hpp"
#include "strings.hpp"
#include "text/fields.hpp"

namespace dlx::python {
namespace {

/// What an object or link of f-puzzles holds besides its puzzle.
struct Embedded {
  sudoku::Grid solution;  ///< Empty if there is none.
  bool has_prose_rules;
};

std::map<std::size_t, Embedded> embedded_by_row(const Batch& batch) {
  std::map<std::size_t, Embedded> found;
  if (std::ranges::none_of(batch.parts(), &Part::is_carried)) return found;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    if (!part.is_carried) return;
    const std::string_view string = text_of(batch.string(row));
    sudoku::Grid solution(part.rules->cells());
    if (!text::read_grid({text::Form::lines, batch.symbols_of(part)}, string, solution)) solution.clear();
    found[row] = {std::move(solution), text::has_prose_rules(string)};
  });
  return found;
}

struct Exam {
  const Batch& batch;
  Companions answers;
  Companions solutions;  ///< Empty if none are stored.
  std::map<std::size_t, Embedded> embedded = embedded_by_row(batch);

  Column<Status> statuses{batch};
  Column<bool> right{batch};
  Column<std::int64_t> right_cells{batch};
  Column<std::int64_t> right_blanks{batch};
  Column<std::int64_t> blanks{batch};
};

class Examiner {
 public:
  explicit Examiner(const sudoku::Rules& rules) : solver_(rules), checker_(rules) {}

  void set_limits(const Limits& limits) { solver_.set_limits(limits); }

  void mark(Exam& exam, const Part& part, parallel::Range chunk) {
    exam.batch.load(part, chunk, puzzles_);
    solve();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::size_t row = part.first + chunk.begin + index;
      ops::Submission record{puzzle_at(puzzles_, index), found_.outcomes[index].status,
                             found_.solutions[index]};
      if (const auto own = exam.embedded.find(row); own != exam.embedded.end()) {
        record.stored = own->second.solution;
        record.may_have_more_rules = own->second.has_prose_rules;
      }
      if (!exam.solutions.all().empty()) record.stored = part.grid(exam.solutions.all(), row);
      record.prediction = part.grid(exam.answers.all(), row);
      exam.statuses[row] = checker_.check(record);
      const sudoku::Score* score = checker_.prediction();
      exam.right[row] = score != nullptr && score->right();
      exam.right_cells[row] = score != nullptr ? static_cast<std::int64_t>(score->right_cells) : 0;
      exam.right_blanks[row] = score != nullptr ? static_cast<std::int64_t>(score->right_blanks) : 0;
      exam.blanks[row] = std::ranges::count(record.puzzle.givens, sudoku::blank);
    }
  }

 private:
  /// In training, several answers to one puzzle come in a row.
  void solve() {
    const bool is_one_grid = puzzles_.givens.size() == 1 && puzzles_.exclusions.empty();
    if (is_one_grid && std::ranges::equal(puzzles_.givens[0], last_solved_)) return;
    last_solved_.clear();
    solver_.solve(puzzles_, found_);
    if (is_one_grid && found_.outcomes[0].status != sudoku::Status::timeout) {
      last_solved_.assign(puzzles_.givens[0].begin(), puzzles_.givens[0].end());
    }
  }

  NimbleSolver solver_;
  ops::Checker checker_;
  sudoku::Puzzles puzzles_;
  sudoku::Answers found_;
  sudoku::Grid last_solved_;
};

bool mark_at_once(Exam& exam, const Effort& effort) {
  const WithoutGil released;
  const Part& part = exam.batch.parts()[0];
  auto& examiner = kept_for<Examiner>(part.rules);
  examiner.set_limits({.timeout = effort.brief_timeout()});
  examiner.mark(exam, part, {0, 1});
  return exam.statuses[0] != Status::timeout;
}

py::tuple score(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
                std::optional<double> timeout, py::handle answers, py::handle solutions, bool extracts) {
  const Effort effort(threads, timeout);
  Batch batch(puzzles, rules);
  Exam exam{batch, batch.companions(answers, "answers", extracts), batch.companions(solutions, "solutions")};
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
