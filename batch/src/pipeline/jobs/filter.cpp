// Keeps the records that have a wanted verdict, number of clues and rating. The cheapest test comes first.
#include <algorithm>
#include <map>

#include "pipeline/jobs/record_checker.hpp"

namespace dlx::batch {
namespace {

class FilterWorker {
 public:
  FilterWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, FilterOptions filter)
      : checker_(rules, options, filter.check), filter_(std::move(filter)) {
    if (filter_.ranges.rating) rater_.emplace(rules, options);
  }

  void operator()(const Chunk& chunk, Results& results) {
    check(chunk, results);
    if (const auto range = filter_.ranges.rating; range && rater_) rate(chunk, *rater_, *range);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const Status status = statuses_[index];
      if (is_wanted(status)) {
        results.copy(index, {{status, true}});
      } else {
        const auto cause = causes_.find(index);
        results.divert(index, {.verdict = status,
                               .cause = cause != causes_.end() ? std::string_view(cause->second) : ""});
      }
    }
  }

 private:
  [[nodiscard]] bool is_wanted(Status status) const {
    return std::ranges::count(filter_.statuses, status) > 0;
  }

  void check(const Chunk& chunk, const Results& results) {
    checker_.solve(chunk);
    statuses_.clear();
    causes_.clear();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const bool wants_cause = results.wants_cause() && causes_.size() < Results::max_messages;
      const Result checked = checker_.check(chunk, index, wants_cause);
      Status status = results.earlier_failure(index).value_or(checked.verdict.status);
      if (is_wanted(status)) {
        if (!filter_.ranges.allows_clues(chunk.givens(index))) status = Status::out_of_range;
      } else if (wants_cause && !is_success(status) && status == checked.verdict.status) {
        causes_.emplace(index, checked.cause);
      }
      statuses_.push_back(status);
    }
  }

  /// Rates only the records that are still wanted.
  void rate(const Chunk& chunk, sudoku::Rater& rater, sudoku::RatingRange range) {
    sudoku::Puzzles wanted{sudoku::Grids(chunk.rules().cells())};
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (is_wanted(statuses_[index])) chunk.puzzle(index).append_to(wanted);
    }
    std::vector<sudoku::Difficulty> difficulties;
    rater.rate(wanted, difficulties, ops::deciding_rating(range));
    auto next = difficulties.begin();
    for (Status& status : statuses_) {
      if (!is_wanted(status)) continue;
      const sudoku::Difficulty& difficulty = *next++;
      if (difficulty.is_within(range)) continue;
      status = difficulty.status == sudoku::Status::timeout ? Status::timeout : Status::out_of_range;
    }
  }

  RecordChecker checker_;
  FilterOptions filter_;
  std::optional<sudoku::Rater> rater_;

  // By index in the current chunk.
  std::vector<Status> statuses_;
  std::map<std::size_t, std::string> causes_;
};

}  // namespace

Job filter_job(const Options& options, const FilterOptions& filter) {
  Job job = RecordChecker::make_job(filter.check);
  job.writes = Writes::records;
  job.diverts_malformed = std::ranges::count(filter.statuses, Status::malformed) == 0;
  check_argument(job.diverts_malformed || (!filter.ranges.clues && !filter.ranges.rating),
                 "a malformed record has no clues or rating: leave out --clues, --rating and --grade");
  if (filter.ranges.rating) job.min_chunk_size = 1;
  job.make_worker = workers_of<FilterWorker>(options.solver, filter);
  return job;
}

}  // namespace dlx::batch
