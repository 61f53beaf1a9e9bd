// dlx draw
#include <dlx/sudoku/variants.hpp>
#include <filesystem>

#include "cli/booklet.hpp"
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"
#include "jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

/// Takes the drawings in order, and writes nothing until it has one.
class Easel {
 public:
  Easel(const std::string& path, std::optional<int> per_page) : output_(path) {
    if (per_page) booklet_.emplace(*per_page);
  }

  /// `solution` is empty unless it is to be shown.
  void add(sudoku::VariantPuzzle puzzle, sudoku::GridView solution, std::string_view symbols) {
    ++count_;
    if (!booklet_) {
      if (count_ > 1) {
        throw std::runtime_error("an SVG file takes one puzzle: for several, write -o FILE.html");
      }
      return held_.push_back(to_svg(puzzle, solution, symbols));
    }
    if (count_ == 1) output_.write(booklet_->head());
    const std::string number = std::to_string(count_);
    puzzle.title = puzzle.title.empty() ? number : number + ". " + puzzle.title;
    output_.write(booklet_->figure(to_svg(puzzle, {}, symbols)));
    puzzle.title = "Answer " + number;
    if (!solution.empty()) held_.push_back(to_svg(puzzle, solution, symbols));
  }

  void finish() {
    if (count_ == 0) return;
    if (booklet_) output_.write(booklet_->end_sheet());
    for (const std::string& svg : held_) output_.write(booklet_ ? booklet_->figure(svg) : svg);
    if (booklet_) output_.write(booklet_->tail());
    output_.commit();
  }

 private:
  Output output_;
  std::optional<Booklet> booklet_;
  std::uint64_t count_ = 0;
  std::vector<std::string> held_;  ///< The answers, or the one drawing.
};

/// From a column, or the puzzle itself.
std::string title_of(const Chunk& chunk, std::size_t index) {
  const Setting& setting = chunk.setting();
  const text::Record& record = *chunk.record(index);
  for (const char* name : {"title", "Title", "name", "Name", "id", "ID"}) {
    const auto column = setting.column_of.find(name);
    if (column == setting.column_of.end()) continue;
    const std::string_view content =
        column_content(setting.layout, record.whole.in(chunk.bytes()), column->second);
    if (!content.empty()) return column_text(setting.layout, content);
  }
  const std::string_view written = record.puzzle.in(chunk.bytes());
  return text::has_own_rules(written) ? sudoku::read_variant(variant_text(setting.layout, written)).title
                                      : "";
}

/// Empty where digits are to be drawn as numbers, as sums need them.
std::string symbols_of(const Chunk& chunk) {
  return chunk.rules().houses_suffice() ? text::digit_characters(chunk.symbols()) : "";
}

/// Without answers, nothing is solved.
void draw_chunk(const sudoku::Answers& answers, const Chunk& chunk, Results& results, Easel& easel) {
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    sudoku::VariantPuzzle puzzle{
        chunk.rules(), {sudoku::Grids(chunk.rules().cells())}, title_of(chunk, index)};
    chunk.puzzle(index).append_to(puzzle.clues);
    const bool is_solved =
        !answers.outcomes.empty() && answers.outcomes[index].status == sudoku::Status::unique;
    easel.add(std::move(puzzle), is_solved ? answers.solutions[index] : sudoku::GridView(),
              symbols_of(chunk));
    if (is_solved || answers.outcomes.empty()) {
      results.drop(index, Status::drawn);
    } else {
      const sudoku::Status status = answers.outcomes[index].status;
      results.drop(index, status_of(status), explain(status, chunk, index) + ", so it has no answer");
    }
  }
}

/// Nothing for one SVG drawing.
std::optional<int> read_per_page(const Arguments& arguments, const std::string& output) {
  constexpr int usual = 4;
  const std::optional<int> per_page = arguments.small_number("per-page", 1, 100);
  const std::string kind = std::filesystem::path(output).extension();
  if (kind == ".html" || kind == ".htm") return per_page.value_or(usual);
  if (!kind.empty() && kind != ".svg") {
    throw UsageError("draw writes FILE.svg or FILE.html, not '" + output + "'");
  }
  if (per_page && kind == ".svg") throw UsageError("--per-page is for pages: write -o FILE.html");
  return per_page;
}

int draw(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const std::optional<int> per_page = read_per_page(arguments, options.output);
  if (is_among(options.output, options.inputs)) throw UsageError("the output is also an input");
  Easel easel(options.output, per_page);
  Job job{.end = [&](const Summary&) { easel.finish(); }, .own_rules = OwnRules::any};
  job.make_worker = [&](const sudoku::Rules& rules) -> Worker {
    const auto solver =
        arguments.has("answers") ? std::make_shared<sudoku::Solver>(rules, options.solver) : nullptr;
    return [&easel, solver](const Chunk& chunk, Results& results) {
      sudoku::Answers solved;
      if (solver) solver->solve(chunk.puzzles(), solved);
      results.in_order([&easel, answers = std::move(solved)](const Chunk& same, Results& out) {
        draw_chunk(answers, same, out, easel);
      });
    };
  };
  return exit_code(run_in_console(job, without_output(options), arguments));
}

}  // namespace

Command draw_command() {
  return {"draw",
          "[FILE...]",
          "Draw puzzles as SVG, or as pages to print",
          "Draws regions, cages, lines and dots, with a caption for each kind of rule.\n"
          "FILE.svg takes one puzzle. FILE.html takes any number, and prints from a\n"
          "browser. Standard output gets SVG, or with --per-page, HTML.\n",
          "dlx draw killer.txt -o killer.svg\n"
          "dlx generate -n 12 --variant killer | dlx draw --answers -o book.html\n",
          join({{{"output", "FILE", "Write to FILE.svg or FILE.html", 'o'},
                 {"per-page", "N", "Put N puzzles on a page (default: 4)"},
                 {"answers", "", "Add pages of answers; in SVG, fill in the answer"},
                 threads_flag,
                 quiet_flag},
                engine_flags(),
                reading_flags(),
                grid_flags()}),
          draw};
}

}  // namespace dlx::batch
