// dlx generate
#include <fmt/format.h>

#include <dlx/sudoku/variants.hpp>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "names/sudoku.hpp"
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
  sudoku::GeneratorOptions wanted{
      .seed = arguments.number("seed").value_or(0),
      .symmetry = arguments.choice("symmetry", symmetry_choices).value_or(sudoku::Symmetry::none),
      .solver = options.solver};
  if (const auto clues = read_range<int>(arguments, "clues", "26..30")) {
    wanted.clues = clues->first;
    wanted.most_clues = clues->second;
  }
  if (const auto ratings = read_range<double>(arguments, "rating", "2.6..4.4")) {
    wanted.rating = {ratings->first, ratings->second};
  }
  if (const auto grade = arguments.choice("grade", grade_choices())) {
    if (wanted.rating) throw UsageError("give --rating or --grade, not both");
    wanted.rating = ratings_of(*grade);
  }
  return wanted;
}

/// How made puzzles are written.
struct Writing {
  bool with_solutions;
  bool in_notation;  ///< With their rules, so that they read back without any flag.
};

class PuzzleWriter {
 public:
  explicit PuzzleWriter(Writing writing) : writing_(writing) {}

  void add(const Chunk& chunk, std::size_t index, const sudoku::Rules& rules, sudoku::GridView givens,
           sudoku::GridView solution, Results& results) {
    Result puzzle{{"unique"}, givens};
    if (writing_.in_notation) puzzle.puzzle = notation_ = to_notation(rules, givens);
    if (!writing_.with_solutions) return results.add(index, puzzle);
    if (chunk.setting().style.format == Format::grid) {
      results.add(index, puzzle);
      return results.add(index, {puzzle.status, solution, "solution"});
    }
    line_.clear();
    chunk.symbols().write(solution, line_);
    puzzle.text = line_.view();
    results.add(index, puzzle, {Value::cells(solution)});
  }

  static void add_timeout(const Chunk& chunk, std::size_t index, Results& results) {
    const std::string cause = "puzzle " + std::to_string(chunk.number(index) + 1) + ": time ran out";
    results.add(index, {.status = {"timeout", false}, .text = "timeout", .cause = cause});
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

int generate(const Arguments& arguments) {
  Options options = read_options(arguments);
  const sudoku::GeneratorOptions wanted = read_request(arguments, options);
  const sudoku::Fresh fresh = read_fresh(arguments, options);
  const bool invents = fresh.cages || fresh.regions;
  constexpr sudoku::Variant written_bare = sudoku::Variant::diagonal | sudoku::Variant::windoku;
  const Writing writing{arguments.has("solutions"), invents || !includes(written_bare, options.variant)};
  if (writing.in_notation && options.format == Format::grid) {
    throw UsageError("--format grid cannot show this variant's rules: send the puzzles to 'dlx draw'");
  }
  if (writing.in_notation && !options.symbols.empty()) {
    throw UsageError("this variant is written in a notation that has no other --symbols");
  }

  Job job{.items = arguments.number("count").value_or(1), .make_worker = [&](const sudoku::Rules& rules) {
            return invents ? invent_worker(fresh, wanted, writing)
                           : worker_of<GenerateWorker>(rules, wanted, writing);
          }};
  if (writing.with_solutions) job.fields = {"dlx_solution"};
  if (invents) job.grain = 1;
  job.puzzles_per_lane = puzzles_per_lane(wanted);
  return exit_code(run_in_console(job, options, arguments));
}

}  // namespace

Command generate_command() {
  static const auto grade_names = join_names(grade_choices());
  return {"generate",
          "",
          "Make puzzles with exactly one solution",
          "Up to 9x9 the puzzles are minimal: no clue, or no symmetric group of clues, can\n"
          "go. The same seed gives the same puzzles at any thread count, so choose another\n"
          "for another set. A clue count or a rating that is out of reach is an error.\n",
          "dlx generate -n 1000000 --seed 1 -o puzzles.txt\n"
          "dlx generate --clues 30 --symmetry rotate180 --format grid\n"
          "dlx generate -n 100 --grade hard --symmetry rotate180 --clues 26..30\n"
          "dlx generate -n 1000 --solutions --format csv -o train.csv\n"
          "dlx generate -n 10 --size 16\n"
          "dlx generate -n 10 --variant killer --variant anti-king\n",
          join({{{"count", "N", "Make N puzzles (default: 1)", 'n'},
                 {"seed", "S", "Which sequence of puzzles to make (default: 0)"},
                 {"clues", "LO..HI", "Give each puzzle this many clues: 30, or 26..30"},
                 {"rating", "LO..HI", "Keep to these ratings of 'dlx rate': 3.2, or 2.6..4.4"},
                 {"grade", grade_names.data(), "Rated below 1.5, below 2.5, below 5.0, or the rest"},
                 {"symmetry", names_of<symmetry_choices>, "The pattern of the clues"},
                 {"solutions", "", "Write each puzzle's solution too"}},
                output_flags(),
                engine_flags(),
                making_flags()}),
          generate};
}

}  // namespace dlx::batch
