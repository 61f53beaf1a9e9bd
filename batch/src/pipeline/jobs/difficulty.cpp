// Rates each puzzle and counts the ratings, or lists each puzzle's steps as numbered sentences or as JSON.
#include <algorithm>
#include <cmath>
#include <dlx/sudoku/rater.hpp>
#include <functional>
#include <mutex>
#include <utility>

#include "pipeline/jobs/jobs.hpp"
#include "text/json.hpp"
#include "text/write.hpp"

namespace dlx::batch {
namespace {

/// A job with the fields that `add_difficulty` fills, except for the steps.
Job difficulty_job(WorkerFactory make_worker) {
  return {.fields = {"dlx_rating", "dlx_technique", "dlx_grade"},
          .min_chunk_size = 1,  // Rating one hard puzzle takes longer than solving a whole batch.
          .make_worker = std::move(make_worker),
          .own_rules = OwnRules::any};
}

/// "3.2 x-wing", or "9.1+ nested-chains".
std::string describe_difficulty(const sudoku::Difficulty& difficulty) {
  const bool is_bound = difficulty.technique == sudoku::Technique::nested_chains;
  return rating_text(difficulty.rating).append(is_bound ? "+ " : " ").append(to_string(difficulty.technique));
}

/// Adds a record's result. `words` are its text in the line and grid formats, and its steps in the
/// others, if the job has that field. A puzzle without exactly one solution gets only its status.
void add_difficulty(const sudoku::Difficulty& difficulty, std::string_view words, const Chunk& chunk,
                    std::size_t index, Results& results) {
  const Status status = status_of(difficulty.status);
  if (!is_success(status)) {
    const std::string cause = results.wants_cause() ? describe_failure(difficulty.status, chunk, index) : "";
    return results.add(
        index,
        {.verdict = status, .text = to_string(status), .cause = cause, .picture = chunk.givens(index)});
  }
  results.add(index, {.verdict = status, .text = words, .picture = chunk.givens(index)},
              {Value::raw(rating_text(difficulty.rating)), Value::string(to_string(difficulty.technique)),
               Value::string(to_string(sudoku::grade_of(difficulty.rating))), Value::raw(words)});
}

class RateWorker {
 public:
  RateWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, RatingReport& report)
      : rater_(rules, options), report_(report) {}

  void operator()(const Chunk& chunk, Results& results) {
    rater_.rate(chunk.puzzles(), difficulties_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::Difficulty& difficulty = difficulties_[index];
      add_difficulty(difficulty, describe_difficulty(difficulty), chunk, index, results);
    }
    count_ratings();
  }

 private:
  void count_ratings() {
    const std::lock_guard lock(report_.mutex);
    for (const sudoku::Difficulty& difficulty : difficulties_) {
      if (difficulty.status != sudoku::Status::unique) continue;
      ++report_.tenths[std::lround(difficulty.rating * 10)];
      if (difficulty.technique == sudoku::Technique::nested_chains) ++report_.lower_bounds;
    }
  }

  sudoku::Rater rater_;
  std::vector<sudoku::Difficulty> difficulties_;
  RatingReport& report_;
};

using sudoku::Step;

void drop_after_first_placement(std::vector<Step>& steps) {
  const auto placing = std::ranges::find_if(steps, [](const Step& step) { return !step.place.empty(); });
  if (placing != steps.end()) steps.erase(placing + 1, steps.end());
}

template <class Item, class Write>
void write_json_list(const std::vector<Item>& items, text::Buffer& out, Write write) {
  out << '[';
  for (const Item& item : items) {
    if (&item != items.data()) out << ',';
    write(item);
  }
  out << ']';
}

void write_step_as_json(const Step& step, int size, text::Buffer& out) {
  const auto write_cell = [&](sudoku::Cell cell) {
    text::write_cell_name(cell, size, out << '"');
    out << '"';
  };
  const auto write_candidate = [&](sudoku::Candidate candidate) {
    out << R"({"cell":)";
    write_cell(candidate.cell);
    out << R"(,"digit":)" << std::to_string(candidate.digit) << '}';
  };
  out << R"({"technique":")" << to_string(step.technique) << R"(","rating":)" << rating_text(step.rating);
  write_json_list(step.place, out << R"(,"place":)", write_candidate);
  write_json_list(step.eliminate, out << R"(,"eliminate":)", write_candidate);
  write_json_list(step.because, out << R"(,"because":)", write_cell);
  text::write_json_string(step.text, out << R"(,"text":)");
  out << '}';
}

/// The last line, which has no line end, gives the rating.
void write_numbered_steps(const sudoku::Explanation& explanation, bool is_stuck, text::Buffer& out) {
  std::size_t number = 0;
  for (const Step& step : explanation.steps) {
    out << std::to_string(++number) << ". " << to_string(step.technique) << " (" << rating_text(step.rating)
        << "): " << step.text << '\n';
  }
  if (is_stuck) out << "The techniques go no further.\n";
  out << "Rating: " << describe_difficulty(explanation);
}

class ExplainWorker {
 public:
  ExplainWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, bool next_only)
      : rater_(rules, options), next_only_(next_only) {}

  void operator()(const Chunk& chunk, Results& results) {
    rater_.explain(chunk.puzzles(), explanations_, chunk.symbols().characters());
    const Format format = chunk.config().style.format;
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      sudoku::Explanation& explanation = explanations_[index];
      if (next_only_) drop_after_first_placement(explanation.steps);
      words_.clear();
      if (format == Format::line || format == Format::grid) {
        write_numbered_steps(explanation, is_stuck_at_end(explanation), words_);
      } else {
        write_json_list(explanation.steps, words_,
                        [&](const Step& step) { write_step_as_json(step, chunk.rules().size(), words_); });
      }
      add_difficulty(explanation, words_.view(), chunk, index, results);
    }
  }

 private:
  [[nodiscard]] bool is_stuck_at_end(const sudoku::Explanation& explanation) const {
    const bool has_hint = next_only_ && !explanation.steps.empty() && !explanation.steps.back().place.empty();
    return explanation.technique == sudoku::Technique::nested_chains && !has_hint;
  }

  sudoku::Rater rater_;
  bool next_only_;
  std::vector<sudoku::Explanation> explanations_;
  text::Buffer words_;
};

}  // namespace

std::string rating_text(double rating) {
  const long tenths = std::lround(rating * 10);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10);
}

Job rate_job(const Options& options, RatingReport& report) {
  return difficulty_job(workers_of<RateWorker>(options.solver, std::ref(report)));
}

Job explain_job(const Options& options, bool next_only) {
  Job job = difficulty_job(workers_of<ExplainWorker>(options.solver, next_only));
  job.fields.emplace_back("dlx_steps");
  return job;
}

}  // namespace dlx::batch
