#include "batch.hpp"

#include <array>
#include <dlx/sudoku/variants.hpp>

#include "parallel/arrays.hpp"
#include "text/prediction.hpp"
#include "text/write.hpp"

namespace dlx::python {
namespace {

/// After a stop, the engines still clear the results of the rest of a part. This bounds how long Ctrl-C
/// waits.
constexpr std::size_t max_part_size = 1 << 20;

bool is_string(py::handle object) { return PyUnicode_Check(object.ptr()) || PyBytes_Check(object.ptr()); }

/// Copies the list, so that no other thread or signal handler can change it during the call.
py::tuple strings_of(py::handle strings) {
  if (is_string(strings)) return py::make_tuple(strings);
  return py::reinterpret_borrow<py::object>(strings);
}

/// Joins the first strings without rules of their own, as if they were the start of a file.
std::string sample_of(const py::tuple& strings) {
  constexpr std::size_t max_bytes = 64 << 10;
  std::string file;
  for (std::size_t row = 0; row < strings.size() && file.size() < max_bytes; ++row) {
    const std::string_view string = text_of(strings[row]);
    if (!string.empty() && string.size() <= max_bytes && !text::has_own_rules(string)) {
      file.append(string).append("\n\n");
    }
  }
  return file;
}

/// The usual case, 81 characters for a 9x9 grid, needs no detection.
bool starts_with_classic_line(const py::tuple& strings) {
  std::array<sudoku::Digit, text::classic_cells> grid;
  const std::string_view first = strings.empty() ? "" : text_of(strings[0]);
  return first.size() == grid.size() && text::read_usual(first.data(), 9, grid.data());
}

/// Reads a grid on one line, as a list, or drawn. It changes the format in `layout`.
bool read_any_grid(text::Layout& layout, std::string_view string, std::span<sudoku::Digit> grid) {
  if (string.size() > text::max_record_bytes) return false;
  for (const text::FileFormat format : {text::FileFormat::drawn, text::FileFormat::lines}) {
    layout.format = format;
    if (text::read_grid(layout, text::trim(string, " \t\r\n"), grid)) return true;
  }
  return false;
}

}  // namespace

std::string_view text_of(py::handle object) {
  if (PyBytes_Check(object.ptr())) return py::reinterpret_borrow<py::bytes>(object);
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
  if (bytes != nullptr) return {bytes, static_cast<std::size_t>(size)};
  PyErr_Clear();
  return {};
}

Batch::Batch(const BatchArguments& arguments, const char* name)
    : name_(name), call_options_(std::get<2>(arguments), std::get<3>(arguments)) {
  const auto& [puzzles, rules, threads, timeout] = arguments;
  rules_ = rules.value_or(nullptr);
  is_single_ = is_string(puzzles);
  if (!is_single_ && !PyList_Check(puzzles.ptr())) {
    take_array(puzzles);
    return;
  }
  strings_ = strings_of(puzzles);
  size_ = strings_.size();
  is_malformed_.resize(size_);
  detect_rules_and_symbols();
  layout_is_given_ = rules && has_chosen_layout(*rules_);
  grid_.resize(rules_->cells());
  read_.reserve(size_ * grid_.size());
  for (std::size_t row = 0; row < size_; ++row) {
    check_signals();
    const std::string_view string = text_of(strings_[row]);
    if (layout_.symbols.read_word(string, grid_.data())) {
      append(rules_, {grid_, {}});
    } else if (!take_unusual_string(string)) {
      is_malformed_[row] = 1;
      std::ranges::fill(grid_, 1);
      append(rules_, {grid_, {}});
    }
  }
}

/// Does as the command would for a file of these strings. Rules that the caller gave stay.
void Batch::detect_rules_and_symbols() {
  const int usual_size = rules_ ? rules_->size() : 9;
  const text::Hints hints{.size = rules_ ? std::optional(usual_size) : std::nullopt,
                          .has_regions = rules_ != nullptr};
  try {
    const auto layout = starts_with_classic_line(strings_)
                            ? std::nullopt
                            : detect_layout(sample_of(strings_), text::SampleEnd::end_of_input, hints);
    if (layout) {
      layout_.symbols = layout->symbols.for_grids();
      if (!rules_ && layout->box) rules_ = std::make_shared<sudoku::Rules>(*layout->box);
      if (!rules_) rules_ = plain_rules(layout_.symbols.size());
      return;
    }
  } catch (const std::runtime_error&) {  // This would stop the command. Here, the strings become malformed.
  } catch (const std::invalid_argument&) {
  }
  if (!rules_) rules_ = plain_rules(usual_size);
  layout_.symbols = text::Symbols(usual_size);
}

void Batch::take_array(py::handle array) {
  if (!rules_) rules_ = plain_rules(DigitArray::size_of_grids(array));
  const DigitArray::Shape shape = array_.emplace(array, name_, rules_->size()).shape();
  is_single_ = shape.is_single;
  size_ = shape.count;
  is_malformed_.resize(size_);
  if (is_single_) array_->check();
  if (rules_->size() != 9) layout_.symbols = text::Symbols(rules_->size());
  for (std::size_t first = 0; first < size_; first += max_part_size) {
    parts_.push_back({rules_, first, std::min(size_ - first, max_part_size), first * rules_->cells()});
  }
}

bool Batch::take_unusual_string(std::string_view string) {
  if (sudoku::is_variant(string)) {
    try {
      sudoku::VariantPuzzle puzzle = ops::read_own_rules(string, *rules_, layout_is_given_);
      append(puzzle.rules == *rules_ ? rules_ : std::make_shared<sudoku::Rules>(std::move(puzzle.rules)),
             puzzle_at(puzzle.clues, 0), true);
      parts_.back().variants.push_back(string);
      return true;
    } catch (const std::invalid_argument&) {
      return false;
    }
  }
  if (read_any_grid(layout_, string, grid_)) {
    append(rules_, {grid_, {}});
    return true;
  }
  static const text::Layout marks{text::FileFormat::lines, text::Symbols::marks()};
  if (rules_->size() != marks.symbols.size() || string.size() != marks.symbols.width()) return false;
  text::Records found;
  text::read_records(marks, string, {string.size(), {}}, found);
  if (found.records.size() == 1) append(rules_, puzzle_at(found.puzzles, 0));
  return found.records.size() == 1;
}

void Batch::append(const SharedRules& rules, sudoku::PuzzleView puzzle, bool has_own_rules) {
  // A job may reject a whole part. So a variant puzzle with candidates gets a part to itself, and cannot make
  // its neighbours malformed.
  const bool joins = !parts_.empty() && parts_.back().rules == rules && parts_.back().count < max_part_size &&
                     parts_.back().has_own_rules == has_own_rules &&
                     (!has_own_rules || (parts_.back().exclusions.empty() && puzzle.exclusions.empty()));
  if (!joins) {
    const std::size_t first = parts_.empty() ? 0 : parts_.back().first + parts_.back().count;
    parts_.push_back({rules, first, 0, read_.size(), has_own_rules});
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

ExtraGrids Batch::read_extra_grids(py::handle grids, Extra kind) const {
  if (grids.is_none()) return {};
  const char* const name = kind == Extra::solutions ? "solutions" : "answers";
  const auto read_plain = kind == Extra::solutions ? text::read_grid : text::read_prediction;
  const auto check_count = [&](std::size_t count) {
    if (count != size_) {
      raise_value_error("there are {} puzzles but {} {}; give one for each puzzle", size_, count, name);
    }
  };
  if (!is_string(grids) && !PyList_Check(grids.ptr())) {
    const int size = parts_.empty() ? rules_->size() : parts_[0].rules->size();
    auto digits = std::make_unique<DigitArray>(grids, name, size, kind != Extra::solutions);
    if (kind == Extra::solutions) digits->check();
    check_count(digits->shape().count);
    if (std::ranges::any_of(parts_, [&](const Part& part) { return part.rules->size() != size; })) {
      raise_value_error("the puzzles differ in size, so {} must be strings", name);
    }
    return {.array = std::move(digits)};
  }
  const py::tuple strings = strings_of(grids);
  check_count(strings.size());
  std::vector<Digit> all(givens().size());
  for (const Part& part : parts_) {
    text::Layout layout{text::FileFormat::lines, symbols_of(part)};
    for (std::size_t row = part.first; row < part.first + part.count; ++row) {
      check_signals();
      const std::string_view string = text_of(strings[row]);
      const std::span<Digit> grid = part.grid(std::span(all), row);
      const bool is_read = kind == Extra::replies
                               ? text::read_answer(layout, string, part.grid(givens(), row), grid)
                               : read_plain(layout, text::trim(string, " \t\r\n"), grid);
      if (!is_read) std::ranges::fill(grid, sudoku::blank);
    }
  }
  return {.read = std::move(all)};
}

void Batch::run(const Work& work) {
  const auto work_on = [&](const Part& part, int threads, const sudoku::SolverOptions& options) {
    try {
      work(part, threads, options);
    } catch (const std::invalid_argument&) {
      if (!part.has_own_rules) throw;
      std::ranges::fill(part.rows(std::span(is_malformed_)), 1);
    }
  };
  const auto is_large = [&](const Part& part) { return parts_.size() == 1 || part.count >= 1024; };
  try {
    run_interruptibly([&](const std::stop_token& stop) {
      const sudoku::SolverOptions options{.timeout = call_options_.timeout, .stop = stop};
      std::vector<const Part*> small;
      for (const Part& part : parts_) {
        if (stop.stop_requested()) return;
        is_large(part) ? work_on(part, call_options_.threads, options) : small.push_back(&part);
      }
      const auto do_small = [&](parallel::Chunks& chunks) {
        while (const auto chunk = chunks.next()) {
          for (std::size_t index = chunk->begin; index < chunk->end; ++index) {
            work_on(*small[index], 1, options);
          }
        }
      };
      parallel::share_out(small.size(), do_small, {.threads = call_options_.threads, .stop = stop});
    });
  } catch (const std::invalid_argument&) {
    if (array_) array_->check();
    throw;
  }
}

void Batch::reject_candidates(const char* why) const {
  for (const Part& part : parts_) {
    if (part.has_own_rules || part.exclusions.empty()) continue;
    raise_value_error("{}[{}] has candidates: {}", name_, part.first + part.exclusions[0].puzzle, why);
  }
}

py::str Batch::rewrite(const Part& part, std::size_t row, sudoku::GridView givens) const {
  const std::string_view string = text_of(strings_[row]);
  if (part.has_own_rules) return sudoku::with_givens(string, givens);
  sudoku::Puzzles puzzle;
  load(part, {row - part.first, row - part.first + 1}, puzzle);
  return to_line({givens, puzzle.exclusions}, layout_.symbols);
}

std::string to_line(sudoku::PuzzleView puzzle, const text::Symbols& symbols) {
  thread_local text::Buffer line;
  line.clear();
  text::write_puzzle(puzzle, symbols, line);
  return std::string(line.view());
}

}  // namespace dlx::python
