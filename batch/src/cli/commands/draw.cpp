// dlx draw
#include <fmt/format.h>

#include <cmath>
#include <dlx/sudoku/variants.hpp>
#include <memory>
#include <utility>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/io/paths.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

/// The start of a web page whose sheets fit both A4 and Letter paper.
std::string html_head(int per_page) {
  // A sheet is about three quarters as wide as it is tall.
  const int columns = static_cast<int>(std::lround(std::sqrt(0.75 * per_page)));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Sudoku</title>
<style>
@page {{ margin: 12mm }}
body {{ margin: 0 }}
section {{ display: grid; grid-template: repeat({}, minmax(0, 1fr)) / repeat({}, minmax(0, 1fr)); gap: 6mm;
  width: 184mm; height: 250mm; margin: auto; break-inside: avoid }}
section + section {{ break-before: page }}
svg {{ width: 100%; height: 100% }}
@media screen {{ section {{ padding: 12mm; border-bottom: 1px solid #ccc }} }}
</style>
</head>
<body>
)",
                     (per_page + columns - 1) / columns, columns);
}

/// Writes one SVG drawing or, if `per_page` is given, a web page with the puzzles and then their answers.
/// It writes nothing until it has a puzzle.
class DrawingWriter {
 public:
  DrawingWriter(const std::string& path, std::optional<int> per_page) : output_(path), per_page_(per_page) {}

  /// `solution` is empty unless it is to be shown.
  void add(sudoku::VariantPuzzle puzzle, sudoku::GridView solution, std::string_view symbols) {
    ++count_;
    if (!per_page_) {
      if (count_ > 1) {
        throw std::runtime_error("an SVG file holds only one puzzle; for several, use -o FILE.html");
      }
      return deferred_.push_back(to_svg(puzzle, solution, symbols));
    }
    if (count_ == 1) output_.write(html_head(*per_page_));
    const std::string number = std::to_string(count_);
    puzzle.title = puzzle.title.empty() ? number : number + ". " + puzzle.title;
    write_on_sheet(to_svg(puzzle, {}, symbols));
    puzzle.title = "Answer " + number;
    if (!solution.empty()) deferred_.push_back(to_svg(puzzle, solution, symbols));
  }

  void finish() {
    if (count_ == 0) return;
    if (per_page_) {
      end_sheet();
      for (const std::string& svg : deferred_) write_on_sheet(svg);
      end_sheet();
      output_.write("</body>\n</html>\n");
    } else {
      output_.write(deferred_.front());
    }
    output_.commit();
  }

 private:
  void write_on_sheet(const std::string& svg) {
    output_.write(on_sheet_++ == 0 ? "<section>\n" + svg : svg);
    if (on_sheet_ == per_page_) end_sheet();
  }

  void end_sheet() {
    if (std::exchange(on_sheet_, 0) > 0) output_.write("</section>\n");
  }

  Output output_;
  std::optional<int> per_page_;
  int on_sheet_ = 0;
  std::uint64_t count_ = 0;
  std::vector<std::string> deferred_;  ///< What `finish` writes: the answers, or the one SVG drawing.
};

/// Takes the title from a column of the record, or else from a variant puzzle's own text.
std::string title_of(const Chunk& chunk, std::size_t index) {
  const InputConfig& config = chunk.config();
  const text::Record& record = *chunk.record(index);
  for (const char* name : {"title", "Title", "name", "Name", "id", "ID"}) {
    const auto column = config.column_of.find(name);
    if (column == config.column_of.end()) continue;
    const std::string_view content =
        column_content(config.layout, record.whole.in(chunk.bytes()), column->second);
    if (!content.empty()) return column_text(config.layout, content);
  }
  const std::string_view written = record.puzzle.in(chunk.bytes());
  return text::has_own_rules(written) ? sudoku::read_variant(variant_text(config.layout, written)).title : "";
}

/// `answers` is empty unless --answers was given.
void draw_chunk(const sudoku::Answers& answers, const Chunk& chunk, Results& results, DrawingWriter& writer) {
  // Rules that may involve sums make no sense with other symbols than numbers.
  const std::string symbols = chunk.rules().houses_suffice() ? chunk.symbols().characters() : "";
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    sudoku::VariantPuzzle puzzle{
        chunk.rules(), {sudoku::Grids(chunk.rules().cells())}, title_of(chunk, index)};
    chunk.puzzle(index).append_to(puzzle.clues);
    const bool is_solved =
        !answers.outcomes.empty() && answers.outcomes[index].status == sudoku::Status::unique;
    writer.add(std::move(puzzle), is_solved ? answers.solutions[index] : sudoku::GridView(), symbols);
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
  const Options options = read_options(arguments);
  const std::optional<int> per_page = read_per_page(arguments, options.output);
  require_not_input("-o", options.output, options.inputs);
  DrawingWriter writer(options.output, per_page);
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
          "Draw one puzzle as SVG, or many as a web page to print",
          "dlx draw killer.txt -o killer.svg\n"
          "dlx generate -n 12 --variant killer | dlx draw --answers -o book.html\n",
          "Draws the grid with any regions, cages, lines and dots, and a caption that\n"
          "explains each kind of rule. An .svg file holds one puzzle. An .html file holds\n"
          "any number; open it in a browser to print it. Without -o it writes SVG, or HTML\n"
          "if you give --per-page.\n",
          join({{{"output", "FILE", "Write to FILE.svg or FILE.html", 'o'},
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
