#include "pipeline/jobs/difficulty.hpp"

#include <cmath>
#include <utility>

#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {

Job difficulty_job(decltype(Job::make_worker) make_worker) {
  return {.fields = {"dlx_rating", "dlx_technique", "dlx_grade"},
          .min_chunk_size = 1,  // Rating one hard puzzle takes longer than solving a whole batch.
          .make_worker = std::move(make_worker),
          .own_rules = OwnRules::any};
}

std::string rating_text(double rating) {
  const long tenths = std::lround(rating * 10);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10);
}

std::string describe_difficulty(const sudoku::Difficulty& difficulty) {
  const bool is_bound = difficulty.technique == sudoku::Technique::nested_chains;
  return rating_text(difficulty.rating).append(is_bound ? "+ " : " ").append(to_string(difficulty.technique));
}

void add_difficulty(const sudoku::Difficulty& difficulty, DifficultyText words, const Chunk& chunk,
                    std::size_t index, Results& results) {
  const Status status = status_of(difficulty.status);
  if (!is_success(status)) {
    const std::string cause = results.wants_cause() ? describe_failure(difficulty.status, chunk, index) : "";
    return results.add(
        index,
        {.verdict = status, .text = to_string(status), .cause = cause, .picture = chunk.givens(index)});
  }
  results.add(index, {.verdict = status, .text = words.text, .picture = chunk.givens(index)},
              {Value::raw(rating_text(difficulty.rating)), Value::string(to_string(difficulty.technique)),
               Value::string(to_string(sudoku::grade_of(difficulty.rating))), Value::raw(words.steps)});
}

}  // namespace dlx::batch
