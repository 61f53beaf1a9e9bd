// dlx generate
#include "ops/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <dlx/sudoku/variants.hpp>
#include <utility>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "ops/rules.hpp"
#include "ops/sudoku_choices.hpp"
#include "parallel/chunk_sizer.hpp"

namespace dlx::batch {
namespace {

struct PuzzleStyle {
  bool with_solutions;
  bool in_notation = false;  ///< Each puzzle is written with its rules, so it reads back without flags.
};

/// Adds a generated puzzle to the results. `line` is scratch memory.
void add_puzzle(PuzzleStyle style, const sudoku::Rules& rules, sudoku::GridView givens,
                sudoku::GridView solution, std::size_t index, text::Buffer& line, Results& results) {
  const std::string notation = style.in_notation ? to_notation(rules, givens) : std::string();
  Result puzzle{.verdict = Status::unique, .grid = givens, .puzzle = notation};
  if (!style.with_solutions) return results.add(index, puzzle);
  if (results.chunk().config().style.format == Format::grid) {
    results.add(index, puzzle);
    return results.add(index, {puzzle.verdict, solution, "solution"});
  }
  line.clear();
  results.chunk().symbols().write(solution, line);
  puzzle.text = line.view();
  results.add(index, puzzle, {Value::cells(solution)});
}

/// With `fresh`, each puzzle gets its own cages or regions.
Worker generate_worker(const sudoku::Rules& rules, std::optional<sudoku::Fresh> fresh,
                       const sudoku::GeneratorOptions& wanted, PuzzleStyle style) {
  const auto generator = fresh ? nullptr : std::make_shared<sudoku::Generator>(rules, wanted);
  return [=](const Chunk& chunk, Results& results) {
    sudoku::Puzzles puzzles;
    sudoku::Answers answers;
    if (!fresh) generator->generate(chunk.number(0), chunk.size(), puzzles, answers);
    text::Buffer line;
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (const auto made =
              fresh ? invent(chunk.rules(), *fresh, wanted, chunk.number(index)) : std::nullopt) {
        add_puzzle(style, made->puzzle.rules, made->puzzle.clues.givens[0], made->solution, index, line,
                   results);
      } else if (!fresh && answers.outcomes[index].status == sudoku::Status::unique) {
        add_puzzle(style, chunk.rules(), puzzles.givens[index], answers.solutions[index], index, line,
                   results);
      } else {
        const std::string cause = fmt::format("puzzle {}: time ran out", chunk.number(index) + 1);
        results.add(index, {.verdict = Status::timeout, .text = "timeout", .cause = cause});
      }
    }
  };
}

/// Reads --variant killer and jigsaw. Jigsaw regions replace the boxes, so it removes those from `options`.
std::optional<sudoku::Fresh> read_fresh(const Arguments& arguments, Options& options) {
  sudoku::Fresh fresh;
  for (const std::string& name : arguments.texts("variant")) {
    if (name == "none") fresh = {};
    fresh.cages = fresh.cages || name == "killer";
    fresh.regions = fresh.regions || name == "jigsaw";
  }
  if (!fresh.regions) return fresh.cages ? std::optional(fresh) : std::nullopt;
  refuse_if(
      options.box || !options.regions.empty() || includes(options.variant, sudoku::Variant::latin),
      "--variant jigsaw makes its own regions, so it cannot go with --box, --regions or --variant latin");
  options.variant = options.variant | sudoku::Variant::latin;
  return fresh;
}

/// The usual grid flags, with two more choices for --variant.
Flags generate_grid_flags() {
  Flags flags = grid_flags();
  Flag& variant = *std::ranges::find(flags, "variant", &Flag::name);
  static const std::string names = std::string(variant.value) + "|killer|jigsaw";
  variant.value = names;
  return flags;
}

/// Whether the puzzles need the notation, so that they read back under the rules that they were made for.
bool needs_notation(const InputConfig& config, const Arguments& arguments, bool invents) {
  refuse_if(invents && arguments.has("plain"),
            "--plain cannot go with --variant killer or jigsaw: it would leave out each puzzle's cages or "
            "regions");
  const bool is_drawn = config.style.format == Format::grid;
  const bool reads_back = is_drawn ? ops::has_only_boxes(config.rules) : ops::are_default_rules(config.rules);
  if (arguments.has("plain") || (reads_back && !invents)) return false;
  const std::string_view advice = invents ? "" : ", or add --plain to write the grids without their rules";
  refuse_if(is_drawn,
            "--format grid cannot show these rules; leave it out and pipe the puzzles to 'dlx draw'{}",
            advice);
  refuse_if(arguments.has("symbols"),
            "puzzles with these rules are always written with numbers; leave out --symbols{}", advice);
  return true;
}

int run_generate(const Arguments& arguments) {
  Options options = read_options(arguments);
  sudoku::GeneratorOptions wanted =
      ops::generator_options(arguments.number("seed"), read_ranges(arguments),
                             arguments.choice("symmetry", symmetry_choices).value_or(sudoku::Symmetry::none));
  wanted.solver = options.solver;
  const std::optional<sudoku::Fresh> fresh = read_fresh(arguments, options);
  PuzzleStyle style{.with_solutions = arguments.has("solutions")};

  Job job{.items = arguments.number("count").value_or(1)};
  job.make_worker = [&](const sudoku::Rules& rules) { return generate_worker(rules, fresh, wanted, style); };
  job.begin_input = [&](const InputConfig& config) {
    style.in_notation = needs_notation(config, arguments, fresh.has_value());
  };
  if (style.with_solutions) job.fields = {"dlx_solution"};
  if (fresh) job.min_chunk_size = 1;
  job.min_chunk_size_for = [&](const sudoku::Rules& rules) { return min_chunk_size_for(rules, wanted); };
  const auto seed_note = [&](const InputConfig&) {
    return arguments.has("seed") ? ""
                                 : fmt::format("To make the same puzzles again, add --seed {}", wanted.seed);
  };
  return exit_code(run_and_report(job, options, arguments, seed_note));
}

}  // namespace

Command generate_command() {
  return {"generate",
          "",
          "Make puzzles that have exactly one solution",
          "dlx generate -n 1000000 --seed 1 -o puzzles.txt\n"
          "dlx generate -n 100 --grade hard --symmetry rotate180 --clues 26..30\n"
          "dlx generate -n 1000 --solutions --format csv -o train.csv\n"
          "dlx generate -n 10 --size 16 --format grid\n"
          "dlx generate -n 10 --variant killer --variant anti-king\n",
          "By default, puzzles up to 9x9, and plain ones up to 16x16, are minimal: removing\n"
          "any clue would allow a second solution. Each run differs unless you give --seed.\n"
          "Unusual rules are written with each puzzle, so other commands read it without\n"
          "flags. If it cannot reach the clue count or rating, it stops with an error.\n",
          join({{{"count", "N", "Make N puzzles (default: 1)", 'n'},
                 {"seed", "S", "The same seed gives the same puzzles (default: random)"},
                 {"clues", "LO..HI", "Give each puzzle this many clues: 30, or 26..30"},
                 {"rating", "LO..HI", "Make puzzles that 'dlx rate' rates so: 3.2, or 2.6..4.4"},
                 grade_flag(),
                 {"symmetry", names_of<symmetry_choices>, "Place the clues in a pattern with this symmetry"},
                 {"solutions", "", "Write each puzzle's solution too"},
                 {"plain", "", "Write only the grids, without their rules"}},
                output_flags(),
                engine_flags(),
                generate_grid_flags()}),
          run_generate};
}

}  // namespace dlx::batch
