// Rates each puzzle and counts the ratings, or lists each puzzle's steps as numbered sentences or as JSON.
#include <algorithm>
#include <cmath>
#include <dlx/sudoku/rater.hpp>
#include <functional>
#include <mutex>

#include "pipeline/jobs/jobs.hpp"
#include "text/json.hpp"
#include "text/write.hpp"

namespace dlx::batch {
namespace {

/// A job with the fields that `add_difficulty` fills, except for the steps. Each worker has its own rater.
Job difficulty_job(const Options& options,
                   const std::function<void(sudoku::Rater&, const Chunk&, Results&)>& work) {
  Job job{.fields = {"dlx_rating", "dlx_technique", "dlx_grade", "dlx_rating_exact"},
          .own_rules = OwnRules::any};
  job.min_chunk_size = 1;  // Rating one hard puzzle takes longer than solving a whole batch.
  job.make_worker = [work, solver = options.solver](const sudoku::Rules& rules) -> Worker {
    const auto rater = std::make_shared<sudoku::Rater>(rules, solver);
    return [work, rater](const Chunk& chunk, Results& results) { work(*rater, chunk, results); };
  };
  return job;
}

/// "3.2 x-wing", or "9.1+ nested-chains".
std::string describe_difficulty(const sudoku::Difficulty& difficulty) {
  return rating_text(difficulty.rating)
      .append(difficulty.is_exact() ? " " : "+ ")
      .append(to_string(difficulty.technique));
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
               Value::string(to_string(sudoku::grade_of(difficulty.rating))),
               Value::boolean(difficulty.is_exact()), Value::raw(words)});
}

void rate_chunk(RatingReport& report, sudoku::Rater& rater, const Chunk& chunk, Results& results) {
  std::vector<sudoku::Difficulty> difficulties;
  rater.rate(chunk.puzzles(), difficulties);
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    add_difficulty(difficulties[index], describe_difficulty(difficulties[index]), chunk, index, results);
  }
  const std::lock_guard lock(report.mutex);
  for (const sudoku::Difficulty& difficulty : difficulties) {
    if (difficulty.status != sudoku::Status::unique) continue;
    ++report.tenths[std::lround(difficulty.rating * 10)];
    if (!difficulty.is_exact()) ++report.lower_bounds;
  }
}

using sudoku::Step;

/// Returns false if no step places a digit.
bool drop_after_first_placement(std::vector<Step>& steps) {
  const auto placing = std::ranges::find_if(steps, [](const Step& step) { return !step.place.empty(); });
  if (placing == steps.end()) return false;
  steps.erase(placing + 1, steps.end());
  return true;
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
void write_numbered_steps(const sudoku::Explanation& explanation, bool has_hint, text::Buffer& out) {
  std::size_t number = 0;
  for (const Step& step : explanation.steps) {
    out << std::to_string(++number) << ". " << to_string(step.technique) << " (" << rating_text(step.rating)
        << "): " << step.text << '\n';
  }
  if (!explanation.is_exact() && !has_hint) out << "The techniques go no further.\n";
  out << "Rating: " << describe_difficulty(explanation);
}

void explain_chunk(bool next_only, sudoku::Rater& rater, const Chunk& chunk, Results& results) {
  std::vector<sudoku::Explanation> explanations;
  rater.explain(chunk.puzzles(), explanations, chunk.symbols().characters());
  const Format format = chunk.config().style.format;
  text::Buffer words;
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    sudoku::Explanation& explanation = explanations[index];
    const bool has_hint = next_only && drop_after_first_placement(explanation.steps);
    words.clear();
    if (format == Format::line || format == Format::grid) {
      write_numbered_steps(explanation, has_hint, words);
    } else {
      write_json_list(explanation.steps, words,
                      [&](const Step& step) { write_step_as_json(step, chunk.rules().size(), words); });
    }
    add_difficulty(explanation, words.view(), chunk, index, results);
  }
}

}  // namespace

std::string rating_text(double rating) {
  const long tenths = std::lround(rating * 10);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10);
}

Job rate_job(const Options& options, RatingReport& report) {
  return difficulty_job(options, std::bind_front(rate_chunk, std::ref(report)));
}

Job explain_job(const Options& options, bool next_only) {
  Job job = difficulty_job(options, std::bind_front(explain_chunk, next_only));
  job.fields.emplace_back("dlx_steps");
  return job;
}

}  // namespace dlx::batch
