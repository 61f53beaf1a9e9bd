// dlx augment
#include <algorithm>
#include <dlx/sudoku/symmetry.hpp>

#include "cli/console.hpp"
#include "commands/commands.hpp"
#include "symmetry/plain_grids.hpp"

namespace dlx::batch {
namespace {

/// Images are numbered through the whole run, so that they depend on the order of the puzzles and not on how
/// the file was saved. That makes this a step in input order, which also writes any count in bounded memory.
class Augmenter {
 public:
  Augmenter(std::uint64_t seed, std::uint64_t count) : seed_(seed), count_(count) {}

  void operator()(const Chunk& chunk, Results& results) {
    box_ = box_of(chunk);
    solution_.resize(chunk.rules().cells());
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::string_view stored = chunk.solution(index);
      if (stored.empty() || chunk.read_grid(stored, solution_)) {
        write_images(chunk.givens(index), !stored.empty(), index, results);
      } else {
        results.copy(index, {.status = malformed_status,
                             .cause = "the stored solution is not a grid, so the record is left as it is"});
      }
    }
  }

 private:
  void write_images(sudoku::GridView givens, bool has_solution, std::size_t index, Results& results) {
    for (std::uint64_t copy = 0; copy < count_; ++copy, ++images_) {
      const sudoku::Grid puzzle = sudoku::random_image(givens, seed_, images_, box_);
      const sudoku::Grid solution =
          has_solution ? sudoku::random_image(solution_, seed_, images_, box_) : sudoku::Grid();
      results.copy(index, {{"augmented"}, puzzle, solution});
    }
  }

  std::uint64_t seed_;
  std::uint64_t count_;
  std::uint64_t images_ = 0;
  sudoku::BoxShape box_{};
  sudoku::Grid solution_;
};

/// Only one solution column changes with the puzzle, and one that did not would be a wrong answer.
void check_input(const Setting& setting) {
  require_forms(setting);
  const text::Layout& layout = setting.layout;
  if (setting.keeps_fields() && layout.solution_column &&
      std::ranges::count(layout.names, "dlx_solution") > 0 &&
      layout.name(*layout.solution_column) != "dlx_solution") {
    throw std::runtime_error(setting.name +
                             ": it has dlx_solution beside another solution column: remove one");
  }
}

int augment(const Arguments& arguments) {
  Augmenter augmenter(arguments.number("seed").value_or(0), arguments.number("count", 1).value_or(1));
  const auto worker = [&](const Chunk&, Results& results) { results.in_order(std::ref(augmenter)); };
  const Job job{.writes = Writes::records,
                .begin_input = check_input,
                .make_worker = [&](const sudoku::Rules&) { return worker; }};
  return exit_code(run_in_console(job, read_options(arguments), arguments));
}

}  // namespace

Command augment_command() {
  return {"augment",
          "[FILE...]",
          "Write random images of each puzzle",
          "An image is the same 4x4, 6x6 or 9x9 puzzle with its digits relabelled and its\n"
          "lines reordered. Each record is written with an image in place of its puzzle,\n"
          "and its stored solution changed alike. Other fields stay as they are.\n",
          "dlx augment puzzles.txt\n"
          "dlx augment -n 10 --seed 7 train.csv -o larger.csv\n",
          join({{{"count", "N", "Write N images of each record (default: 1)", 'n'},
                 {"seed", "S", "The same seed gives the same images (default: 0)"}},
                plain_grid_flags()}),
          augment};
}

}  // namespace dlx::batch
