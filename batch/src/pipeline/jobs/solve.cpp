// The jobs that need only a puzzle's exact-cover problem or its solutions: `solve`, `count` and `export`.
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/text.hpp>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

#include "ops/candidates.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "text/fields.hpp"

namespace dlx::batch {
namespace {

/// Adds a result of `solve`. The solution is shown only if the outcome has one.
void add_outcome(sudoku::Status outcome, sudoku::GridView solution, const Chunk& chunk, std::size_t index,
                 Results& results) {
  const Status status = status_of(outcome);
  if (!ops::has_solution(outcome)) solution = {};
  const std::string cause = results.wants_cause(index) ? describe_failure(outcome, chunk, index) : "";
  results.add(index, {status, solution, is_success(status) ? "" : to_string(status), cause},
              {Value::cells(solution)});
}

void add_first_solutions(const sudoku::Answers& answers, std::uint64_t limit, const Chunk& chunk,
                         Results& results) {
  const sudoku::Status success = limit == 1 ? sudoku::Status::solved : sudoku::Status::unique;
  const std::size_t count = chunk.size();
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t begin = index;
    while (index < count && answers.outcomes[index].status == success) ++index;
    results.add_grids(begin, index, status_of(success), answers.solutions);
    if (index == count) return;
    add_outcome(answers.outcomes[index].status, answers.solutions[index], chunk, index, results);
  }
}

/// A count or a list of candidates does not fail with several solutions, so no message would say that a part
/// of the puzzle was not read.
void warn_of_unread_part(const Chunk& chunk, std::size_t index, Results& results) {
  const std::string_view written = chunk.record(index)->puzzle.in(chunk.bytes());
  if (!text::has_own_rules(written)) return;
  const std::string part(text::unread_part(variant_text(chunk.config().layout, written)));
  if (!part.empty()) results.warn(index, '"' + part + "\" may hold more rules, but dlx does not read it");
}

void add_counts(const sudoku::Answers& answers, std::uint64_t limit, const Chunk& chunk, Results& results) {
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const sudoku::Outcome& outcome = answers.outcomes[index];
    const Status status = status_of(outcome.status);
    if (!ops::is_counted(status)) {
      const std::string cause = describe_failure(outcome.status, chunk, index);
      results.add(index, {.verdict = status, .text = to_string(status), .cause = cause});
      continue;
    }
    if (status == Status::multiple) warn_of_unread_part(chunk, index, results);
    const std::string number = std::to_string(outcome.solutions);
    const std::string word = outcome.solutions == limit ? number + '+' : number;
    results.add(
        index,
        {.verdict = {status, true}, .text = word, .picture = chunk.givens(index), .status_field = word},
        {Value::raw(number)});
  }
}

/// Each worker looks for up to `limit` solutions of each puzzle, and hands the answers to `add`.
WorkerFactory solving_workers(const sudoku::SolverOptions& options, std::uint64_t limit,
                              decltype(&add_counts) add) {
  return [=](const sudoku::Rules& rules) -> Worker {
    const auto solver = std::make_shared<sudoku::Solver>(rules, options);
    return [=, answers = sudoku::Answers()](const Chunk& chunk, Results& results) mutable {
      solver->solve(chunk.puzzles(), answers, limit);
      add(answers, limit, chunk, results);
    };
  };
}

/// Lists the solutions of puzzles that have several. That runs in the serial step and writes straight to the
/// output, so that memory does not grow with their number.
class SolveAllWorker : public std::enable_shared_from_this<SolveAllWorker> {
 public:
  SolveAllWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options), options_(options), limit_(limit) {}

  void operator()(const Chunk& chunk, Results& results) {
    sudoku::Answers solved;
    solver_.solve(chunk.puzzles(), solved);
    results.in_order([self = shared_from_this(), answers = std::move(solved)](const Chunk& same,
                                                                              Results& out) {
      for (std::size_t index = 0; index < same.size(); ++index) {
        const sudoku::Status status = answers.outcomes[index].status;
        status == sudoku::Status::multiple ? self->add_solutions(same, index, out)
                                           : add_outcome(status, answers.solutions[index], same, index, out);
      }
    });
  }

 private:
  void add_solutions(const Chunk& chunk, std::size_t index, Results& results) {
    std::uint64_t listed = 0;
    try {
      if (!lister_) lister_.emplace(chunk.rules(), options_);
      lister_->for_each(chunk.puzzles(), index, [&](sudoku::GridView solution) {
        add_outcome(sudoku::Status::multiple, solution, chunk, index, results);
        return ++listed < limit_;
      });
    } catch (const Interrupted&) {
      add_outcome(sudoku::Status::timeout, {}, chunk, index, results);
    }
  }

  sudoku::Solver solver_;
  sudoku::SolverOptions options_;
  std::uint64_t limit_;
  std::optional<sudoku::Lister> lister_;  ///< Only for the serial step, which makes it when first needed.
};

/// The line of candidates as rows, in which each cell lists its digits.
std::string as_rows(std::string_view line, std::size_t size) {
  std::vector<std::string> cells;
  for (; !line.empty(); line.remove_prefix(size)) std::erase(cells.emplace_back(line.substr(0, size)), '.');
  const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size() + 1;
  std::string rows;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    rows += cells[cell];
    if (cell + 1 == cells.size()) break;
    (cell + 1) % size == 0 ? rows.append("\n") : rows.append(width - cells[cell].size(), ' ');
  }
  return rows;
}

class CandidatesWorker {
 public:
  CandidatesWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options)
      : solver_(rules, options) {}

  void operator()(const Chunk& chunk, Results& results) {
    std::size_t index = 0;
    for (const auto& [status, digits] : solver_.candidates(chunk.puzzles())) {
      if (ops::has_solution(status)) {
        if (status == sudoku::Status::multiple) warn_of_unread_part(chunk, index, results);
        const std::string line = ops::candidates_line(digits, chunk.symbols());
        const bool draws = chunk.config().style.format == Format::grid;
        results.add(index,
                    {.verdict = {status_of(status), true},
                     .text = draws ? as_rows(line, chunk.rules().size()) : line},
                    {Value::puzzle(line)});
      } else {
        add_outcome(status, {}, chunk, index, results);
      }
      ++index;
    }
  }

 private:
  sudoku::Solver solver_;
};

void refuse_several(std::uint64_t records) {
  if (records > 1) {
    throw std::runtime_error("export takes one puzzle, and the input has more than one record");
  }
}

}  // namespace

Job solve_job(const Options& options, const SolveOptions& solve) {
  check_argument(!solve.all || !solve.first, "--all and --first cannot be used together");
  check_argument(!solve.limit || solve.all, "--limit needs --all");
  check_argument(solve.limit != 0U, "the limit on solutions must be at least 1");
  if (solve.candidates) {
    check_argument(!solve.all && !solve.first, "--candidates cannot be used with --all or --first");
    return {.fields = {"dlx_candidates"},
            .min_chunk_size = 1,  // One puzzle with several solutions is a batch of trials by itself.
            .make_worker = workers_of<CandidatesWorker>(options.solver),
            .own_rules = OwnRules::any};
  }
  return {.fields = {"dlx_solution"},
          .make_worker = solve.all
                             ? workers_of<SolveAllWorker>(options.solver, solve.limit.value_or(UINT64_MAX))
                             : solving_workers(options.solver, solve.first ? 1 : 2, add_first_solutions),
          .own_rules = OwnRules::any};
}

Summary solve_files(const Options& options, const SolveOptions& solve) {
  return run(solve_job(options, solve), options);
}

Job count_job(const Options& options, const CountOptions& count) {
  return {.fields = {"dlx_count"},
          .min_chunk_size = 1,  // One long count fills the vector lanes by itself.
          .make_worker = solving_workers(options.solver, count.limit, add_counts),
          .own_rules = OwnRules::any};
}

Summary count_files(const Options& options, const CountOptions& count) {
  return run(count_job(options, count), options);
}

Job export_job(Options& options) {
  options.format = Format::line;
  options.threads = 1;
  const Worker write = [records = std::make_shared<std::uint64_t>()](const Chunk& chunk, Results& results) {
    refuse_several(*records += chunk.size() + chunk.found()->malformed.size());
    std::ostringstream out;
    write_problem(out, to_exact_cover(chunk.puzzles(), 0, chunk.rules()));
    std::string_view lines = out.view();
    lines.remove_suffix(1);  // The pipeline ends the last line.
    results.add(0, {.verdict = Status::exported, .text = lines});
  };
  // The minimum chunk size puts a second record in the first chunk, so it is refused before any output.
  return {.min_chunk_size = 256,
          .end = [](const Summary& summary) { refuse_several(summary.records); },
          .make_worker = [write](const sudoku::Rules&) { return Worker(write); },
          .own_rules = OwnRules::any};
}

Summary export_file(const Options& options) {
  Options plain = options;
  const Job job = export_job(plain);
  return run(job, plain);
}

}  // namespace dlx::batch
