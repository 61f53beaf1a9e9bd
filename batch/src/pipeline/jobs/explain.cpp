// Lists each puzzle's steps, as numbered sentences or as JSON.
#include <algorithm>

#include "pipeline/jobs/difficulty.hpp"
#include "text/json.hpp"
#include "text/write.hpp"

namespace dlx::batch {
namespace {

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
    rater_.explain(chunk.puzzles(), explanations_, text::digit_characters(chunk.symbols()));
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
      add_difficulty(explanation, {words_.view(), words_.view()}, chunk, index, results);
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

Job explain_job(const Options& options, bool next_only) {
  Job job = difficulty_job([solver = options.solver, next_only](const sudoku::Rules& rules) {
    return worker_of<ExplainWorker>(rules, solver, next_only);
  });
  job.fields.emplace_back("dlx_steps");
  return job;
}

}  // namespace dlx::batch
