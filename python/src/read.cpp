// Reads files of puzzles, through the same pipeline as the command.
#include <algorithm>

#include "batch.hpp"
#include "pipeline/job.hpp"

namespace dlx::python {
namespace {

/// The records of one file: as digits, back to back, or as strings, which can hold any record.
class PuzzleLoader {
 public:
  explicit PuzzleLoader(bool as_strings) : as_strings_(as_strings) {}

  void load(batch::Options options) {
    options.on_warning = [&](std::string_view warning) { warnings_.emplace_back(warning); };
    options.on_message = [&](std::string_view message) {
      if (!as_strings_ && !message.ends_with(no_grid)) {
        throw std::invalid_argument(std::string(message) + advice);
      }
      warnings_.emplace_back(message);
    };
    batch::Job job{.own_rules = batch::OwnRules::any};
    job.begin_input = [&](const batch::InputConfig& config) { rules_ = config.rules; };
    job.make_worker = [&](const sudoku::Rules&) -> batch::Worker {
      return [&](const batch::Chunk&, batch::Results& results) {
        results.in_order(std::bind_front(&PuzzleLoader::take, this));
      };
    };
    const batch::Summary summary = run(job, without_output(options));
    if (!as_strings_ && summary.statuses.contains("malformed")) {
      throw std::invalid_argument(options.inputs[0] + ": some record is malformed" + advice);
    }
    pad_to(summary.records);
  }

  [[nodiscard]] py::tuple result() const {
    return py::make_tuple(grids(puzzles_), has_solutions_ ? grids(solutions_) : py::none(), rules_.size(),
                          box_of(rules_), decoded(warnings_));
  }

 private:
  struct Grids {
    std::vector<Digit> digits;
    std::vector<std::string> strings;
  };

  static constexpr std::string_view no_grid = "the stored solution is not a grid of its puzzle's size";
  static constexpr const char* advice = "; pass strings=True to read such records too";

  void take(const batch::Chunk& chunk, batch::Results& results) {
    const text::Symbols usual(chunk.rules().size());
    sudoku::Grid solution(chunk.rules().cells());
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      pad_to(results.record_number(index));
      const std::string_view stored = chunk.solution(index);
      const bool is_read = !stored.empty() && chunk.read_grid(stored, solution);
      has_solutions_ = has_solutions_ || !stored.empty();
      const sudoku::PuzzleView puzzle = chunk.puzzle(index);
      if (as_strings_) {
        const std::string_view written = chunk.record(index)->puzzle.in(chunk.bytes());
        puzzles_.strings.push_back(text::has_own_rules(written) ? variant_text(chunk.config().layout, written)
                                                                : to_line(puzzle, usual));
        solutions_.strings.push_back(is_read ? to_line({solution, {}}, usual) : "");
      } else if (puzzle.exclusions.empty() && (index > 0 || chunk.rules() == rules_)) {
        puzzles_.digits.insert(puzzles_.digits.end(), puzzle.givens.begin(), puzzle.givens.end());
        if (has_solutions_) solutions_.digits.resize(puzzles_.digits.size());
        if (is_read) std::ranges::copy_backward(solution, solutions_.digits.end());
      } else {
        const std::string what = chunk.rules() == rules_ ? "candidates" : "rules of its own";
        throw batch::RecordError(*chunk.record(index), "the puzzle has " + what + advice);
      }
      results.drop(index, {batch::Status::read, is_read || stored.empty()}, no_grid);
    }
  }

  /// A malformed record keeps its place, as an empty string.
  void pad_to(std::size_t records) {
    if (!as_strings_) return;
    puzzles_.strings.resize(records);
    solutions_.strings.resize(records);
  }

  [[nodiscard]] py::object grids(const Grids& column) const {
    if (as_strings_) return decoded(column.strings);
    const std::size_t cells = rules_.cells();
    py::object array = empty_array<Digit>(py::make_tuple(column.digits.size() / cells, cells));
    std::ranges::copy(column.digits, ArrayBuffer(array).as<Digit>().begin());
    return array;
  }

  bool as_strings_;
  sudoku::Rules rules_;  ///< For the puzzles without rules of their own.
  Grids puzzles_;
  Grids solutions_;
  bool has_solutions_ = false;
  std::vector<std::string> warnings_;
};

py::tuple read_puzzles(const std::string& path, const OptionalRules& rules, const std::string& regions,
                       const std::string& column, bool as_strings) {
  batch::Options options;
  options.inputs = {path};
  options.threads = 1;  // More would use TBB, which does not survive a fork.
  options.column = column;
  options.regions = regions;
  if (rules) {
    options.size = (*rules)->size();
    if (has_chosen_layout(**rules)) options.box = (*rules)->box();
    options.variant = ops::variants_of(**rules);
  }
  PuzzleLoader loader(as_strings);
  with_value_errors([&] {
    run_interruptibly([&](const std::stop_token& stop) {
      options.solver.stop = stop;
      loader.load(options);
    });
  });
  return loader.result();
}

}  // namespace

void bind_read(py::module_& module) { module.def("read_puzzles", read_puzzles); }

}  // namespace dlx::python
