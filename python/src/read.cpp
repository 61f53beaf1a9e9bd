// Files, through the command's own decompressors and readers.
#include <algorithm>
#include <dlx/sudoku/variants.hpp>

#include "batch.hpp"
#include "pipeline/feed.hpp"

namespace dlx::python {
namespace {

/// The records of one file: as digits, back to back, or as strings, which can hold any record.
class Shelf {
 public:
  Shelf(const std::string& path, const text::Hints& hints, bool as_strings, const std::stop_token& stop)
      : as_strings_(as_strings), name_(path) {
    batch::Feed feed(path, hints, stop);
    layout_ = feed.layout();
    usual_symbols_ = text::Symbols(layout_.symbols.size());
    note(layout_.notes);
    lines_ = text::count_line_ends(feed.preface());
    batch::Slice slice;
    while (!stop.stop_requested() && feed.next(slice, 256 << 10, std::nullopt)) {
      if (!slice.loaded) feed.load(slice);
      take_slice(slice);
    }
    feed.check_end();
  }

  [[nodiscard]] py::tuple result() const {
    const auto box =
        layout_.box ? py::object(py::make_tuple(layout_.box->rows, layout_.box->columns)) : py::none();
    return py::make_tuple(grids(puzzles_), has_solutions_ ? grids(solutions_) : py::none(),
                          layout_.symbols.size(), box, decoded(warnings_));
  }

 private:
  struct Grids {
    std::vector<Digit> digits;
    std::vector<std::string> strings;
  };

  void take_slice(const batch::Slice& slice) {
    text_ = slice.bytes.view();
    text::read_records(layout_, text_, slice.cut, found_);
    std::size_t sound = 0;
    std::size_t bad = 0;
    const auto take_up_to = [&](std::size_t end) {
      for (;;) {
        const bool is_bad = bad < found_.malformed.size() && found_.malformed[bad].puzzles_before == sound;
        if (!is_bad && sound == found_.records.size()) return;
        const text::Record& record = is_bad ? found_.malformed[bad].record : found_.records[sound];
        if (record.whole.begin >= end) return;
        is_bad ? take_malformed(record, bad++) : take_puzzle(record, puzzle_at(found_.puzzles, sound++));
      }
    };
    for (const text::Record& variant : found_.variants) {
      take_up_to(variant.whole.begin);
      take_variant(variant);
    }
    take_up_to(text::npos);
    note(found_.notes);
    lines_ += found_.lines;
  }

  void take_puzzle(const text::Record& record, sudoku::PuzzleView puzzle) {
    if (as_strings_ || !puzzle.exclusions.empty()) {
      take_string(record, to_word(puzzle, usual_symbols_), "the puzzle has candidates");
    } else {
      puzzles_.digits.insert(puzzles_.digits.end(), puzzle.givens.begin(), puzzle.givens.end());
    }
    take_solution(record, layout_, usual_symbols_);
  }

  /// Its solution is of its own size.
  void take_variant(const text::Record& record) {
    take_string(record, variant_text(layout_, record.puzzle.in(text_)), "the puzzle has rules of its own");
    text::Layout own = layout_;
    try {
      const int size = sudoku::read_variant(puzzles_.strings.back()).rules.size();
      if (size != own.symbols.size()) own.symbols = text::Symbols(size);
    } catch (const std::invalid_argument& error) {
      warn(record.line, error.what());
    }
    take_solution(record, own, text::Symbols(own.symbols.size()));
  }

  void take_malformed(const text::Record& record, std::size_t number) {
    const std::string cause =
        number < found_.causes.size() ? found_.causes[number] : "the record is malformed";
    take_string(record, "", cause);
    take_solution(record, layout_, usual_symbols_);
    warn(record.line, cause);
  }

  void take_string(const text::Record& record, std::string puzzle, const std::string& why_no_array) {
    if (!as_strings_) {
      throw std::invalid_argument(place(record.line) + why_no_array + " (strings=True reads every record)");
    }
    puzzles_.strings.push_back(std::move(puzzle));
  }

  void take_solution(const text::Record& record, const text::Layout& layout,
                     const text::Symbols& usual_symbols) {
    const std::string_view stored = stored_solution(layout, record, text_);
    has_solutions_ = has_solutions_ || !stored.empty();
    grid_.resize(layout.symbols.cells());
    const bool is_read = !stored.empty() && read_grid(layout, stored, grid_);
    if (!is_read && !stored.empty()) {
      warn(record.line, "the stored solution is not a grid of its puzzle's size");
    }
    if (as_strings_) return solutions_.strings.push_back(is_read ? to_word({grid_, {}}, usual_symbols) : "");
    if (!has_solutions_) return;
    solutions_.digits.resize(puzzles_.digits.size());
    if (is_read) std::ranges::copy_backward(grid_, solutions_.digits.end());
  }

  [[nodiscard]] std::string place(std::size_t line) const {
    return name_ + ':' + std::to_string(lines_ + line + 1) + ": ";
  }

  void warn(std::size_t line, const std::string& cause) {
    if (warnings_.size() < text::Records::max_causes) warnings_.push_back(place(line) + cause);
  }

  void note(const text::Notes& notes) {
    for (const auto& [line, cause] : notes.warnings) warn(line, cause);
  }

  [[nodiscard]] py::object grids(const Grids& column) const {
    if (as_strings_) return decoded(column.strings);
    const std::size_t cells = layout_.symbols.cells();
    py::object array = empty_array<Digit>(py::make_tuple(column.digits.size() / cells, cells));
    std::ranges::copy(column.digits, Memory(array).as<Digit>().begin());
    return array;
  }

  bool as_strings_;
  std::string name_;
  text::Layout layout_;
  text::Symbols usual_symbols_;
  Grids puzzles_;
  Grids solutions_;
  bool has_solutions_ = false;
  std::vector<std::string> warnings_;

  // The slice in hand.
  std::size_t lines_ = 0;  ///< Before it.
  std::string_view text_;
  text::Records found_;
  sudoku::Grid grid_;
};

/// What the readers refuse is a fault of the file. Their messages quote it, whatever its encoding.
void read_interruptibly(const std::function<void(const std::stop_token&)>& read) {
  try {
    run_interruptibly(read);
  } catch (const std::runtime_error& error) {
    raise_value_error(error.what());
  } catch (const std::invalid_argument& error) {
    raise_value_error(error.what());
  }
}

py::tuple read_puzzles(const std::string& path, const GivenRules& rules, const std::string& column,
                       bool as_strings) {
  text::Hints hints{.column = column, .has_regions = rules.has_value()};
  if (rules) hints.size = (*rules)->size();
  std::optional<Shelf> shelf;
  read_interruptibly([&](const std::stop_token& stop) { shelf.emplace(path, hints, as_strings, stop); });
  return shelf->result();
}

py::bytes read_content(const std::string& path) {
  std::string content;
  read_interruptibly([&](const std::stop_token& stop) { content = batch::Input(path, stop).read_all(); });
  return content;
}

}  // namespace

void bind_read(py::module_& module) {
  module.def("read_puzzles", read_puzzles);
  module.def("read_content", read_content);
}

}  // namespace dlx::python
