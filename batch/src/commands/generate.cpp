// dlx generate
#include <dlx/sudoku/generator.hpp>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"

namespace dlx::batch {
namespace {

class GenerateWorker {
 public:
  GenerateWorker(const sudoku::Rules& rules, const sudoku::GeneratorOptions& options, bool with_solutions)
      : generator_(rules, options), with_solutions_(with_solutions) {}

  void operator()(const Chunk& chunk, Results& results) {
    generator_.generate(chunk.number(0), chunk.size(), puzzles_, answers_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (answers_.outcomes[index].status == sudoku::Status::unique) {
        add_puzzle(chunk, index, results);
      } else {
        const std::string cause = "puzzle " + std::to_string(chunk.number(index) + 1) + ": time ran out";
        results.add(index, {.status = {"timeout", false}, .text = "timeout", .cause = cause});
      }
    }
  }

 private:
  void add_puzzle(const Chunk& chunk, std::size_t index, Results& results) {
    const Result puzzle{{"unique"}, puzzles_.givens[index]};
    const sudoku::GridView solution = answers_.solutions[index];
    if (!with_solutions_) return results.add(index, puzzle);
    if (chunk.setting().style.format == Format::grid) {
      results.add(index, puzzle);
      return results.add(index, {puzzle.status, solution, "solution"});
    }
    line_.clear();
    chunk.symbols().write(solution, line_);
    results.add(index, {puzzle.status, puzzle.grid, line_.view()}, {Value::cells(solution)});
  }

  sudoku::Generator generator_;
  bool with_solutions_;
  sudoku::Puzzles puzzles_;
  sudoku::Answers answers_;
  text::Buffer line_;
};

int generate(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const sudoku::GeneratorOptions wanted{
      .seed = arguments.number("seed").value_or(0),
      .clues = arguments.small_number("clues", 0, most_cells),
      .symmetry = arguments.choice<sudoku::Symmetry>("symmetry").value_or(sudoku::Symmetry::none),
      .solver = options.solver};
  const bool with_solutions = arguments.has("solutions");

  Job job{.items = arguments.number("count").value_or(1), .make_worker = [&](const sudoku::Rules& rules) {
            return worker_of<GenerateWorker>(rules, wanted, with_solutions);
          }};
  if (with_solutions) job.fields = {"dlx_solution"};
  // Each round of trials ends with the lanes running empty, which a large chunk makes up for. Puzzles with
  // very few clues take so long that such a chunk would stall the output.
  if (!wanted.clues || *wanted.clues >= 22) job.vector_grain = 2048;
  return exit_code(run_in_console(job, options, arguments));
}

}  // namespace

Command generate_command() {
  return {"generate",
          "",
          "Make puzzles with exactly one solution",
          "Up to 9x9 the puzzles are minimal: no clue, or no symmetric group of clues, can\n"
          "go. The same seed gives the same puzzles at any thread count, so choose another\n"
          "for another set. A clue count that is out of reach is an error.\n",
          "dlx generate -n 1000000 --seed 1 -o puzzles.txt\n"
          "dlx generate --clues 30 --symmetry rotate180 --format grid\n"
          "dlx generate -n 1000 --solutions --format csv -o train.csv\n"
          "dlx generate -n 10 --size 16\n",
          join({{{"count", "N", "Make N puzzles (default: 1)", 'n'},
                 {"seed", "S", "Which sequence of puzzles to make (default: 0)"},
                 {"clues", "N", "Give each puzzle exactly N clues"},
                 // In the order of sudoku::Symmetry.
                 {"symmetry", "none|rotate180|rotate90|mirror|flip|diagonal|dihedral",
                  "The pattern of the clues"},
                 {"solutions", "", "Write each puzzle's solution too"}},
                output_flags(),
                engine_flags(),
                grid_flags()}),
          generate};
}

}  // namespace dlx::batch
