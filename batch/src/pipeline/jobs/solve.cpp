// The jobs that need only a puzzle's exact-cover problem or its solutions: `solve`, `count` and `export`.
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/text.hpp>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>

#include "pipeline/jobs/jobs.hpp"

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

class SolveWorker {
 public:
  SolveWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options),
        limit_(limit),
        success_(limit == 1 ? sudoku::Status::solved : sudoku::Status::unique) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_, limit_);
    const Status success = status_of(success_);
    const std::size_t count = chunk.size();
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t begin = index;
      while (index < count && answers_.outcomes[index].status == success_) ++index;
      results.add_grids(begin, index, success, answers_.solutions);
      if (index == count) return;
      add_outcome(answers_.outcomes[index].status, answers_.solutions[index], chunk, index, results);
    }
  }

 private:
  sudoku::Solver solver_;
  sudoku::Answers answers_;
  std::uint64_t limit_;
  sudoku::Status success_;
};

/// Lists the solutions of puzzles that have several. It runs in the serial step and writes straight to the
/// output, so that memory does not grow with their number.
struct SolutionLister {
  sudoku::SolverOptions options;
  std::uint64_t limit;
  std::optional<sudoku::Lister> lister{};  ///< Made when it is first needed.

  void add_solutions(const Chunk& chunk, std::size_t index, Results& results) {
    std::uint64_t listed = 0;
    try {
      if (!lister) lister.emplace(chunk.rules(), options);
      lister->for_each(chunk.puzzles(), index, [&](sudoku::GridView solution) {
        add_outcome(sudoku::Status::multiple, solution, chunk, index, results);
        return ++listed < limit;
      });
    } catch (const Interrupted&) {
      add_outcome(sudoku::Status::timeout, {}, chunk, index, results);
    }
  }
};

class SolveAllWorker {
 public:
  SolveAllWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options), lister_(new SolutionLister{options, limit}) {}

  void operator()(const Chunk& chunk, Results& results) {
    sudoku::Answers solved;
    solver_.solve(chunk.puzzles(), solved);
    results.in_order([lister = lister_, answers = std::move(solved)](const Chunk& same, Results& out) {
      for (std::size_t index = 0; index < same.size(); ++index) {
        const sudoku::Status status = answers.outcomes[index].status;
        status == sudoku::Status::multiple ? lister->add_solutions(same, index, out)
                                           : add_outcome(status, answers.solutions[index], same, index, out);
      }
    });
  }

 private:
  sudoku::Solver solver_;
  std::shared_ptr<SolutionLister> lister_;
};

class CountWorker {
 public:
  CountWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, std::uint64_t limit)
      : solver_(rules, options), limit_(limit) {}

  void operator()(const Chunk& chunk, Results& results) {
    solver_.solve(chunk.puzzles(), answers_, limit_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::Outcome& outcome = answers_.outcomes[index];
      const Status status = status_of(outcome.status);
      if (!ops::is_counted(status)) {
        const std::string cause = describe_failure(outcome.status, chunk, index);
        results.add(index, {.verdict = status, .text = to_string(status), .cause = cause});
        continue;
      }
      const std::string number = std::to_string(outcome.solutions);
      const std::string word = outcome.solutions == limit_ ? number + '+' : number;
      results.add(
          index,
          {.verdict = {status, true}, .text = word, .picture = chunk.givens(index), .status_field = word},
          {Value::raw(number)});
    }
  }

 private:
  sudoku::Solver solver_;
  sudoku::Answers answers_;
  std::uint64_t limit_;
};

void refuse_several(std::uint64_t records) {
  if (records > 1) {
    throw std::runtime_error("export takes one puzzle, and the input has more than one record");
  }
}

void export_puzzle(const Chunk& chunk, Results& results) {
  std::ostringstream out;
  write_problem(out, to_exact_cover(chunk.puzzles(), 0, chunk.rules()));
  std::string_view lines = out.view();
  lines.remove_suffix(1);  // The pipeline ends the last line.
  results.add(0, {.verdict = Status::exported, .text = lines});
}

}  // namespace

Job solve_job(const Options& options, const SolveOptions& solve) {
  if (solve.all && solve.first) throw std::invalid_argument("--all and --first cannot be used together");
  if (solve.limit && !solve.all) throw std::invalid_argument("--limit needs --all");
  if (solve.limit == 0U) throw std::invalid_argument("the limit on solutions must be at least 1");
  return {.fields = {"dlx_solution"},
          .make_worker = solve.all
                             ? workers_of<SolveAllWorker>(options.solver, solve.limit.value_or(UINT64_MAX))
                             : workers_of<SolveWorker>(options.solver, solve.first ? 1U : 2U),
          .own_rules = OwnRules::any};
}

Summary solve_files(const Options& options, const SolveOptions& solve) {
  return run(solve_job(options, solve), options);
}

Job count_job(const Options& options, const CountOptions& count) {
  return {.fields = {"dlx_count"},
          .min_chunk_size = 1,  // One long count fills the vector lanes by itself.
          .make_worker = workers_of<CountWorker>(options.solver, count.limit),
          .own_rules = OwnRules::any};
}

Summary count_files(const Options& options, const CountOptions& count) {
  return run(count_job(options, count), options);
}

Job export_job(Options& options) {
  options.format = Format::line;
  options.threads = 1;
  // The minimum chunk size puts a second record in the first chunk, so it is refused before any output.
  return {.min_chunk_size = 256,
          .end = [](const Summary& summary) { refuse_several(summary.records); },
          .make_worker = [records = std::make_shared<std::uint64_t>()](const sudoku::Rules&) -> Worker {
            return [records](const Chunk& chunk, Results& results) {
              refuse_several(*records += chunk.size() + chunk.found()->malformed.size());
              export_puzzle(chunk, results);
            };
          },
          .own_rules = OwnRules::any};
}

Summary export_file(const Options& options) {
  Options plain = options;
  const Job job = export_job(plain);
  return run(job, plain);
}

}  // namespace dlx::batch
