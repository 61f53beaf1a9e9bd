// Reads files of puzzles, through the same pipeline as the command.
#pragma once

#include <algorithm>

#include "batch.hpp"
#include "pipeline/job.hpp"

namespace dlx::python {

/// The records of one file: as digits, back to back, or as strings, which can hold any record.
struct LoadedFile {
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
      has_solutions = has_solutions || !stored.empty();
      const sudoku::PuzzleView puzzle = chunk.puzzle(index);
      if (as_strings) {
        const std::string_view written = chunk.record(index)->puzzle.in(chunk.bytes());
        puzzles.strings.push_back(text::has_own_rules(written) ? variant_text(chunk.config().layout, written)
                                                               : to_line(puzzle, usual));
        solutions.strings.push_back(is_read ? to_line({solution, {}}, usual) : "");
      } else if (puzzle.exclusions.empty() && (index > 0 || chunk.rules() == rules)) {
        puzzles.digits.insert(puzzles.digits.end(), puzzle.givens.begin(), puzzle.givens.end());
        if (has_solutions) solutions.digits.resize(puzzles.digits.size());
        if (is_read) std::ranges::copy_backward(solution, solutions.digits.end());
      } else {
        const std::string what = chunk.rules() == rules ? "candidates" : "rules of its own";
        throw batch::RecordError(*chunk.record(index), "the puzzle has " + what + advice);
      }
      results.drop(index, {batch::Status::read, is_read || stored.empty()}, no_grid);
    }
  }

  /// A malformed record keeps its place, as an empty string.
  void pad_to(std::size_t records) {
    if (!as_strings) return;
    puzzles.strings.resize(records);
    solutions.strings.resize(records);
  }

  [[nodiscard]] py::object result(const Grids& column) const {
    if (as_strings) return decoded(column.strings);
    return array_of(column.digits, py::make_tuple(column.digits.size() / rules.cells(), rules.cells()));
  }

  bool as_strings;
  sudoku::Rules rules = sudoku::Rules();  ///< For the puzzles without rules of their own.
  Grids puzzles{};
  Grids solutions{};
  bool has_solutions = false;
};

inline py::tuple read_puzzles(const std::string& path, const OptionalRules& rules, const std::string& regions,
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
  LoadedFile file{as_strings};
  std::vector<std::string> warnings;
  options.on_warning = [&](std::string_view warning) { warnings.emplace_back(warning); };
  options.on_message = [&](std::string_view message) {
    if (!as_strings && !message.ends_with(LoadedFile::no_grid)) {
      throw std::invalid_argument(std::string(message) + LoadedFile::advice);
    }
    warnings.emplace_back(message);
  };
  batch::Job job{.own_rules = batch::OwnRules::any};
  job.begin_input = [&](const batch::InputConfig& config) { file.rules = config.rules; };
  job.make_worker = [&](const sudoku::Rules&) -> batch::Worker {
    return [&](const batch::Chunk&, batch::Results& results) {
      results.in_order(std::bind_front(&LoadedFile::take, &file));
    };
  };
  const auto load = [&](const std::stop_token& stop) {
    options.solver.stop = stop;
    const batch::Summary summary = run(job, without_output(options));
    if (!as_strings && summary.statuses.contains("malformed")) {
      throw std::invalid_argument(path + ": some record is malformed" + LoadedFile::advice);
    }
    file.pad_to(summary.records);
  };
  with_value_errors([&] { run_interruptibly(load); });
  return py::make_tuple(file.result(file.puzzles),
                        file.has_solutions ? file.result(file.solutions) : py::none(), file.rules.size(),
                        box_of(file.rules), decoded(warnings));
}

}  // namespace dlx::python
