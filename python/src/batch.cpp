#include "batch.hpp"

#include <dlx/sudoku/variants.hpp>
#include <mutex>

#include "parallel/arrays.hpp"
#include "text/records.hpp"
#include "text/write.hpp"

namespace dlx::python {
namespace {

/// After a stop, the engines still blank the rest of a part, and Ctrl-C must not wait long for that.
constexpr std::size_t largest_part = 1 << 20;

bool is_string(py::handle object) { return PyUnicode_Check(object.ptr()) || PyBytes_Check(object.ptr()); }

/// A copy, which no other thread or signal handler can change.
py::tuple strings_of(py::handle strings) {
  if (is_string(strings)) return py::make_tuple(strings);
  return py::reinterpret_borrow<py::object>(strings);
}

}  // namespace

Batch::Batch(py::handle puzzles, const GivenRules& rules)
    : rules_(rules.value_or(nullptr)), lone_(is_string(puzzles)) {
  if (!lone_ && !PyList_Check(puzzles.ptr())) {
    take_array(puzzles);
    return;
  }
  strings_ = strings_of(puzzles);
  size_ = strings_.size();
  Convention convention = convention_of(strings_, rules_);
  rules_ = std::move(convention.rules);
  layout_.symbols = std::move(convention.symbols);
  layout_is_given_ = rules && has_chosen_layout(*rules_);
  grid_.resize(rules_->cells());
  read_.reserve(size_ * grid_.size());
  for (std::size_t row = 0; row < size_; ++row) {
    check_signals();
    take_string(row);
  }
}

void Batch::take_array(py::handle array) {
  if (!rules_) rules_ = plain_rules(size_of_grids(array));
  const Digits::Shape shape = array_.emplace(array, "puzzles", rules_->size()).shape();
  lone_ = shape.lone;
  size_ = shape.count;
  if (lone_) array_->check();
  if (rules_->size() != 9) layout_.symbols = text::Symbols(rules_->size());
  for (std::size_t first = 0; first < size_; first += largest_part) {
    parts_.push_back({rules_, first, std::min(size_ - first, largest_part), first * rules_->cells()});
  }
}

void Batch::take_string(std::size_t row) {
  const std::string_view string = text_of(strings_[row]);
  if (layout_.symbols.read_word(string, grid_.data())) return append(rules_, {grid_, {}});
  if (take_unusual_string(string)) return;
  malformed_.push_back(row);
  std::ranges::fill(grid_, 1);
  append(rules_, {grid_, {}});
}

bool Batch::take_unusual_string(std::string_view string) {
  if (sudoku::is_variant(string)) {
    try {
      sudoku::VariantPuzzle puzzle = ops::read_own_rules(string, *rules_, layout_is_given_);
      append(puzzle.rules == *rules_ ? rules_ : std::make_shared<sudoku::Rules>(std::move(puzzle.rules)),
             puzzle_at(puzzle.clues, 0), true);
      return true;
    } catch (const std::invalid_argument&) {
      return false;
    }
  }
  if (read_any_grid(layout_, string, grid_)) {
    append(rules_, {grid_, {}});
    return true;
  }
  static const text::Layout marks{text::Form::lines, text::Symbols::marks()};
  if (rules_->size() != marks.symbols.size() || string.size() != marks.symbols.width()) return false;
  text::Records found;
  text::read_records(marks, string, {string.size(), {}}, found);
  if (found.records.size() == 1) append(rules_, puzzle_at(found.puzzles, 0));
  return found.records.size() == 1;
}

void Batch::append(const SharedRules& rules, sudoku::PuzzleView puzzle, bool is_carried) {
  // A job may refuse a whole part, so candidates that a puzzle carries spoil no neighbour.
  const bool joins = !parts_.empty() && parts_.back().rules == rules && parts_.back().count < largest_part &&
                     parts_.back().is_carried == is_carried &&
                     (!is_carried || (parts_.back().exclusions.empty() && puzzle.exclusions.empty()));
  if (!joins) {
    const std::size_t first = parts_.empty() ? 0 : parts_.back().first + parts_.back().count;
    parts_.push_back({rules, first, 0, read_.size(), is_carried});
  }
  Part& part = parts_.back();
  for (const auto& [number, cell, digit] : puzzle.exclusions) {
    part.exclusions.push_back({part.count, cell, digit});
  }
  read_.insert(read_.end(), puzzle.givens.begin(), puzzle.givens.end());
  ++part.count;
}

void Batch::load(const Part& part, parallel::Range chunk, sudoku::Puzzles& puzzles) const {
  if (puzzles.givens.cells() != part.rules->cells()) puzzles.givens = sudoku::Grids(part.rules->cells());
  parallel::load_chunk(chunk, part.cells(givens()), part.exclusions, puzzles);
}

const text::Symbols& Batch::symbols_of(const Part& part) const {
  static const std::vector<text::Symbols> usual = [] {
    std::vector<text::Symbols> by_size;
    for (int size = 0; size <= sudoku::Rules::max_size; ++size) by_size.emplace_back(size);
    return by_size;
  }();
  return part.rules->size() == rules_->size() ? layout_.symbols : usual[part.rules->size()];
}

Companions Batch::companions(py::handle grids, const char* name, bool extracts) const {
  if (grids.is_none()) return {};
  const auto check_count = [&](std::size_t count) {
    if (count != size_) refuse("there are {} puzzles but {} {}", size_, count, name);
  };
  if (!is_string(grids) && !PyList_Check(grids.ptr())) {
    const int size = parts_.empty() ? rules_->size() : parts_[0].rules->size();
    auto digits = std::make_unique<Digits>(grids, name, size);
    digits->check();
    check_count(digits->shape().count);
    if (std::ranges::any_of(parts_, [&](const Part& part) { return part.rules->size() != size; })) {
      refuse("the puzzles differ in size, so {} must be strings", name);
    }
    return {.array = std::move(digits)};
  }
  const py::tuple strings = strings_of(grids);
  check_count(strings.size());
  std::vector<Digit> all(givens().size());
  for (const Part& part : parts_) {
    text::Layout layout{text::Form::lines, symbols_of(part)};
    for (std::size_t row = part.first; row < part.first + part.count; ++row) {
      check_signals();
      const std::string_view string = text_of(strings[row]);
      const std::span<Digit> grid = part.grid(std::span(all), row);
      const bool is_read = extracts ? text::read_answer(layout, string, part.grid(givens(), row), grid)
                                    : text::read_grid(layout, text::trim(string, " \t\r\n"), grid);
      if (!is_read) std::ranges::fill(grid, sudoku::blank);
    }
  }
  return {.read = std::move(all)};
}

void Batch::run(const Effort& effort, const Work& work) {
  std::mutex refusing;
  std::vector<std::size_t> refused;
  const auto work_on = [&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    try {
      work(part, threads, options);
    } catch (const std::invalid_argument&) {
      if (!part.is_carried) throw;
      const std::lock_guard lock(refusing);
      for (std::size_t row = part.first; row < part.first + part.count; ++row) refused.push_back(row);
    }
  };
  const auto is_large = [&](const Part& part) { return parts_.size() == 1 || part.count >= 1024; };
  try {
    run_interruptibly([&](const std::stop_token& stop) {
      const sudoku::SolverOptions options{.timeout = effort.timeout, .stop = stop};
      std::vector<const Part*> small;
      for (const Part& part : parts_) {
        if (stop.stop_requested()) return;
        is_large(part) ? work_on(part, effort.threads, options) : small.push_back(&part);
      }
      const auto do_small = [&](parallel::Chunks& chunks) {
        while (const auto chunk = chunks.next()) {
          for (std::size_t index = chunk->begin; index < chunk->end; ++index) {
            work_on(*small[index], 1, options);
          }
        }
      };
      parallel::share_out(small.size(), do_small, {.threads = effort.threads, .stop = stop});
    });
  } catch (const std::invalid_argument&) {
    if (array_) array_->check();
    throw;
  }
  malformed_.insert(malformed_.end(), refused.begin(), refused.end());
  if (!refused.empty()) std::ranges::sort(malformed_);
}

void Batch::refuse_candidates(const char* why) const {
  for (const Part& part : parts_) {
    if (part.is_carried || part.exclusions.empty()) continue;
    refuse("puzzles[{}] has candidates: {}", part.first + part.exclusions[0].puzzle, why);
  }
}

py::str Batch::write(const Part& part, sudoku::GridView grid) const {
  return to_word({grid, {}}, symbols_of(part));
}

py::str Batch::rewrite(const Part& part, std::size_t row, sudoku::GridView givens) const {
  const std::string_view string = text_of(strings_[row]);
  if (part.is_carried) return sudoku::with_givens(string, givens);
  sudoku::Puzzles puzzle;
  load(part, {row - part.first, row - part.first + 1}, puzzle);
  return to_word({givens, puzzle.exclusions}, layout_.symbols);
}

py::object Batch::unwrap(const py::list& results) const {
  if (lone_) return results[0];
  return results;
}

sudoku::Grids grids_at(const Part& part, std::span<const Digit> all, std::size_t row, std::size_t count) {
  sudoku::Grids grids(part.rules->cells());
  for (std::size_t index = 0; index < count && !all.empty(); ++index) {
    grids.push_back(part.grid(all, row + index));
  }
  return grids;
}

std::string to_word(sudoku::PuzzleView puzzle, const text::Symbols& symbols) {
  thread_local text::Buffer line;
  line.clear();
  text::write_puzzle(puzzle, symbols, line);
  return std::string(line.view());
}

}  // namespace dlx::python
