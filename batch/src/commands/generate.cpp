// dlx generate
#include "ops/generate.hpp"

#include <fmt/format.h>

#include <dlx/sudoku/variants.hpp>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "names/sudoku.hpp"
#include "ops/rules.hpp"
#include "parallel/grain.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

/// The ends of "LO..HI"; a lone number is both. `example` is for the message.
template <class Number>
std::optional<std::pair<Number, Number>> read_range(const Arguments& arguments, std::string_view flag,
                                                    std::string_view example) {
  const std::optional<std::string> value = arguments.text(flag);
  if (!value) return std::nullopt;
  const std::string_view range = *value;
  const std::size_t dots = range.find("..");
  const auto lowest = text::to_number<Number>(range.substr(0, dots));
  const auto highest = dots == text::npos ? lowest : text::to_number<Number>(range.substr(dots + 2));
  if (lowest && highest && *lowest >= 0 && *lowest <= *highest) return std::pair(*lowest, *highest);
  throw UsageError(
      fmt::format("--{} takes a number, or a rising range such as {}, not '{}'", flag, example, range));
}

sudoku::GeneratorOptions read_request(const Arguments& arguments, const Options& options) {
  sudoku::GeneratorOptions wanted = ops::generator_options(
      {arguments.number("seed"), read_range<int>(arguments, "clues", "26..30"),
       read_range<double>(arguments, "rating", "2.6..4.4"), arguments.choice("grade", grade_choices()),
       arguments.choice("symmetry", symmetry_choices).value_or(sudoku::Symmetry::none)});
  wanted.solver = options.solver;
  return wanted;
}

/// How made puzzles are written.
struct Writing {
  bool with_solutions;
  bool in_notation = false;  ///< With their rules, so that they read back without any flag.
};

class PuzzleWriter {
 public:
  explicit PuzzleWriter(Writing writing) : writing_(writing) {}

  void add(const Chunk& chunk, std::size_t index, const sudoku::Rules& rules, sudoku::GridView givens,
           sudoku::GridView solution, Results& results) {
    Result puzzle{Status::unique, givens};
    if (writing_.in_notation) puzzle.puzzle = notation_ = to_notation(rules, givens);
    if (!writing_.with_solutions) return results.add(index, puzzle);
    if (chunk.setting().style.format == Format::grid) {
      results.add(index, puzzle);
      return results.add(index, {puzzle.verdict, solution, "solution"});
    }
    line_.clear();
    chunk.symbols().write(solution, line_);
    puzzle.text = line_.view();
    results.add(index, puzzle, {Value::cells(solution)});
  }

  static void add_timeout(const Chunk& chunk, std::size_t index, Results& results) {
    const std::string cause = "puzzle " + std::to_string(chunk.number(index) + 1) + ": time ran out";
    results.add(index, {.verdict = Status::timeout, .text = "timeout", .cause = cause});
  }

 private:
  Writing writing_;
  std::string notation_;
  text::Buffer line_;
};

class GenerateWorker {
 public:
  GenerateWorker(const sudoku::Rules& rules, const sudoku::GeneratorOptions& options, Writing writing)
      : generator_(rules, options), writer_(writing) {}

  void operator()(const Chunk& chunk, Results& results) {
    generator_.generate(chunk.number(0), chunk.size(), puzzles_, answers_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (answers_.outcomes[index].status == sudoku::Status::unique) {
        writer_.add(chunk, index, chunk.rules(), puzzles_.givens[index], answers_.solutions[index], results);
      } else {
        PuzzleWriter::add_timeout(chunk, index, results);
      }
    }
  }

 private:
  sudoku::Generator generator_;
  PuzzleWriter writer_;
  sudoku::Puzzles puzzles_;
  sudoku::Answers answers_;
};

/// For puzzles that each have their own cages or regions.
Worker invent_worker(sudoku::Fresh fresh, const sudoku::GeneratorOptions& wanted, Writing writing) {
  return [=](const Chunk& chunk, Results& results) {
    PuzzleWriter writer(writing);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (const auto made = invent(chunk.rules(), fresh, wanted, chunk.number(index))) {
        writer.add(chunk, index, made->puzzle.rules, made->puzzle.clues.givens[0], made->solution, results);
      } else {
        PuzzleWriter::add_timeout(chunk, index, results);
      }
    }
  };
}

/// Makes room in `options` for regions that are to be made.
sudoku::Fresh read_fresh(const Arguments& arguments, Options& options) {
  sudoku::Fresh fresh;
  for (const std::string& name : arguments.texts("variant")) {
    if (name == "none") fresh = {};
    fresh.cages = fresh.cages || name == "killer";
    fresh.regions = fresh.regions || name == "jigsaw";
  }
  if (!fresh.regions) return fresh;
  if (options.box || !options.regions.empty() || includes(options.variant, sudoku::Variant::latin)) {
    throw UsageError(
        "--variant jigsaw makes the regions, so it takes no --box, --regions or --variant latin");
  }
  options.variant = options.variant | sudoku::Variant::latin;
  return fresh;
}

/// Those of every command, with two more variants.
Flags making_flags() {
  Flags flags = grid_flags();
  Flag& variant = *std::ranges::find(flags, "variant", &Flag::name);
  static const std::string names = std::string(variant.value) + "|killer|jigsaw";
  variant.value = names;
  return flags;
}

/// Whether the puzzles need the notation, so that they read back under the rules that they were made for.
bool needs_notation(const Setting& setting, const Arguments& arguments, bool invents) {
  if (arguments.has("plain")) {
    if (invents) {
      throw UsageError("--plain would leave out the cages or regions that each puzzle has of its own");
    }
    return false;
  }
  const bool is_drawn = setting.style.format == Format::grid;
  if (!invents && (is_drawn ? ops::has_only_boxes(setting.rules) : ops::are_assumed(setting.rules))) {
    return false;
  }
  const std::string_view advice = invents ? "" : "; --plain writes bare grids";
  if (is_drawn) {
    throw UsageError(
        fmt::format("--format grid cannot show these rules: send the puzzles to 'dlx draw'{}", advice));
  }
  if (arguments.has("symbols")) {
    throw UsageError(
        fmt::format("these rules are written in a notation that has no other --symbols{}", advice));
  }
  return true;
}

int generate(const Arguments& arguments) {
  Options options = read_options(arguments);
  const sudoku::GeneratorOptions wanted = read_request(arguments, options);
  const sudoku::Fresh fresh = read_fresh(arguments, options);
  const bool invents = fresh.cages || fresh.regions;
  Writing writing{.with_solutions = arguments.has("solutions")};

  Job job{.items = arguments.number("count").value_or(1), .make_worker = [&](const sudoku::Rules& rules) {
            return invents ? invent_worker(fresh, wanted, writing)
                           : worker_of<GenerateWorker>(rules, wanted, writing);
          }};
  job.begin_input = [&](const Setting& setting) {
    writing.in_notation = needs_notation(setting, arguments, invents);
  };
  if (writing.with_solutions) job.fields = {"dlx_solution"};
  if (invents) job.grain = 1;
  job.puzzles_per_lane = puzzles_per_lane(wanted);
  const auto name_seed = [&](const Setting&) {
    return arguments.has("seed") ? ""
                                 : fmt::format("To make the same puzzles again, add --seed {}", wanted.seed);
  };
  return exit_code(run_in_console(job, options, arguments, name_seed));
}

}  // namespace

Command generate_command() {
  static const auto grade_names = join_names(grade_choices());
  return {"generate",
          "",
          "Make puzzles with exactly one solution",
          "By default, puzzles up to 9x9 are minimal: no clue can go. Each run makes other\n"
          "puzzles, unless it is given a seed. Rules beyond the usual boxes are written\n"
          "with each puzzle, so that it reads back without flags.\n"
          "A clue count or a rating that is out of reach is an error.\n",
          "dlx generate -n 1000000 --seed 1 -o puzzles.txt\n"
          "dlx generate --clues 30 --symmetry rotate180 --format grid\n"
          "dlx generate -n 100 --grade hard --symmetry rotate180 --clues 26..30\n"
          "dlx generate -n 1000 --solutions --format csv -o train.csv\n"
          "dlx generate -n 10 --size 16\n"
          "dlx generate -n 10 --variant killer --variant anti-king\n",
          join({{{"count", "N", "Make N puzzles (default: 1)", 'n'},
                 {"seed", "S", "Which sequence of puzzles to make (default: a new one)"},
                 {"clues", "LO..HI", "Give each puzzle this many clues: 30, or 26..30"},
                 {"rating", "LO..HI", "Keep to these ratings of 'dlx rate': 3.2, or 2.6..4.4"},
                 {"grade", grade_names.data(), "Rated below 1.5, below 2.5, below 5.0, or the rest"},
                 {"symmetry", names_of<symmetry_choices>, "The pattern of the clues"},
                 {"solutions", "", "Write each puzzle's solution too"},
                 {"plain", "", "Write bare grids, without their rules"}},
                output_flags(),
                engine_flags(),
                making_flags()}),
          generate};
}

}  // namespace dlx::batch
