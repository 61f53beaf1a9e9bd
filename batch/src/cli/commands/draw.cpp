// dlx draw
#include <cctype>
#include <dlx/sudoku/variants.hpp>
#include <memory>
#include <utility>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/book.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/io/paths.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

/// Writes one SVG drawing or, if `per_page` is given, a book. It writes nothing until it has a puzzle.
class DrawingWriter {
 public:
  DrawingWriter(const std::string& path, std::optional<int> per_page, std::optional<std::string> title)
      : output_(path), per_page_(per_page), title_(std::move(title)) {}

  /// `solution` is empty unless it is to be shown.
  void add(sudoku::VariantPuzzle puzzle, const std::string& grade, sudoku::GridView solution,
           std::string_view symbols) {
    ++count_;
    if (!per_page_) {
      if (count_ > 1) {
        throw std::runtime_error("an SVG file holds only one puzzle; for several, use -o FILE.html");
      }
      puzzle.title = title_.value_or(puzzle.title);
      only_drawing_ = to_svg(puzzle, solution, symbols);
      return;
    }
    if (!book_) book_.emplace(output_, title_.value_or("Sudoku"), *per_page_);
    const std::string number = std::to_string(count_);
    const std::string name = std::exchange(puzzle.title, {});
    const std::string credit = puzzle.author.empty() ? "" : (grade.empty() ? "by " : ", by ") + puzzle.author;
    book_->add_puzzle(
        {name.empty() ? number : number + ". " + name, grade + credit, to_svg(puzzle, {}, symbols)});
    if (!solution.empty()) {
      book_->add_answer({"Answer " + number, "", to_svg(puzzle, solution, symbols, false)});
    }
  }

  void finish() {
    if (count_ == 0) return;
    book_ ? book_->finish() : output_.write(only_drawing_);
    output_.commit();
  }

 private:
  Output output_;
  std::optional<int> per_page_;
  std::optional<std::string> title_;
  std::optional<Book> book_;
  std::string only_drawing_;
  std::uint64_t count_ = 0;
};

/// The text of the record's first field that has one of these names, in any case, and is not empty.
std::string field_named(std::initializer_list<std::string_view> names, const Chunk& chunk,
                        std::size_t index) {
  const text::Layout& layout = chunk.config().layout;
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (const std::string_view name : names) {
    for (std::size_t column = 0; column < layout.names.size() + layout.paths.size(); ++column) {
      const std::string_view path = layout.name(column);
      if (!std::ranges::equal(path.substr(path.rfind('.') + 1), name, {}, lower)) continue;
      const std::string_view content = text::trim(chunk.column(index, column));
      if (!content.empty() && content != "null") return column_text(layout, content);
    }
  }
  return {};
}

/// The title and the author come from the record's fields, or else from a variant puzzle's own text.
sudoku::VariantPuzzle puzzle_to_draw(const Chunk& chunk, std::size_t index) {
  const std::string_view written = chunk.record(index)->puzzle.in(chunk.bytes());
  sudoku::VariantPuzzle puzzle;
  if (text::has_own_rules(written)) {
    puzzle = sudoku::read_variant(variant_text(chunk.config().layout, written));
  }
  puzzle.rules = chunk.rules();
  puzzle.clues = {sudoku::Grids(chunk.rules().cells())};
  chunk.puzzle(index).append_to(puzzle.clues);
  if (const std::string title = field_named({"title", "name", "id"}, chunk, index); !title.empty()) {
    puzzle.title = title;
  }
  if (const std::string author = field_named({"author", "setter"}, chunk, index); !author.empty()) {
    puzzle.author = author;
  }
  return puzzle;
}

/// `answers` is empty unless --answers was given.
void draw_chunk(const sudoku::Answers& answers, const Chunk& chunk, Results& results, DrawingWriter& writer) {
  // Rules that may involve sums make no sense with other symbols than numbers.
  const std::string symbols = chunk.rules().houses_suffice() ? chunk.symbols().characters() : "";
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const bool is_solved =
        !answers.outcomes.empty() && answers.outcomes[index].status == sudoku::Status::unique;
    writer.add(puzzle_to_draw(chunk, index),
               field_named({"grade", "difficulty", "level", "dlx_grade"}, chunk, index),
               is_solved ? answers.solutions[index] : sudoku::GridView(), symbols);
    if (is_solved || answers.outcomes.empty()) {
      results.drop(index, Status::drawn);
    } else {
      const sudoku::Status status = answers.outcomes[index].status;
      results.drop(index, status_of(status),
                   describe_failure(status, chunk, index) + ", so no answer was drawn for it");
    }
  }
}

/// Returns nothing if the output is one SVG drawing.
std::optional<int> read_per_page(const Arguments& arguments, const std::string& output) {
  constexpr int usual = 4;
  const std::optional<int> per_page = arguments.small_number("per-page", 1, 100);
  const std::string kind = lower_case_extension(output);
  if (kind == ".html" || kind == ".htm") return per_page.value_or(usual);
  refuse_if(!kind.empty() && kind != ".svg", "-o takes a name that ends in .svg or .html, not '{}'", output);
  refuse_if(per_page && kind == ".svg", "--per-page needs HTML output; use -o FILE.html");
  return per_page;
}

int run_draw(const Arguments& arguments) {
  const std::optional<int> per_page = read_per_page(arguments, arguments.text("output").value_or("-"));
  const Options options = read_options(arguments);
  require_not_input("-o", options.output, options.inputs);
  DrawingWriter writer(options.output, per_page, arguments.text("title"));
  Job job{.end = [&](const Summary&) { writer.finish(); }, .own_rules = OwnRules::any};
  job.make_worker = [&](const sudoku::Rules& rules) -> Worker {
    const auto solver =
        arguments.has("answers") ? std::make_shared<sudoku::Solver>(rules, options.solver) : nullptr;
    return [&writer, solver](const Chunk& chunk, Results& results) {
      sudoku::Answers solved;
      if (solver) solver->solve(chunk.puzzles(), solved);
      results.in_order([&writer, answers = std::move(solved)](const Chunk& same, Results& out) {
        draw_chunk(answers, same, out, writer);
      });
    };
  };
  return exit_code(run_and_report(job, without_output(options), arguments));
}

}  // namespace

Command draw_command() {
  return {"draw",
          "[FILE...]",
          "Draw one puzzle as SVG, or many as a book to print",
          "dlx draw killer.txt -o killer.svg\n"
          "dlx generate -n 12 --variant killer | dlx draw --answers -o book.html\n",
          "Draws the grid with any regions, cages, lines and dots, and a caption that\n"
          "explains each kind of rule. An .svg file holds one puzzle. An .html file holds\n"
          "a book, with each puzzle's title, grade and author if its record has them; open\n"
          "it in a browser to print it. Without -o it writes SVG, or HTML with --per-page.\n",
          join({{{"output", "FILE", "Write to FILE.svg or FILE.html", 'o'},
                 {"title", "TEXT", "The title of the book (default: Sudoku), or of the SVG"},
                 {"per-page", "N", "Put N puzzles on a page (default: 4)"},
                 {"answers", "", "Add pages of answers; in SVG, fill in the answer"},
                 threads_flag,
                 quiet_flag},
                engine_flags(),
                input_flags(),
                grid_flags()}),
          run_draw};
}

}  // namespace dlx::batch
