// dlx cover, dlx tile
#include "cli/commands/commands.hpp"
#include "cli/commands/goals.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/paths.hpp"

namespace dlx::batch {
namespace {

ops::ProblemReadOptions read_problem_format(const std::string& path, const Arguments& arguments) {
  using ops::ProblemFileFormat;
  const ProblemFileFormat usual = arguments.has("matrix")
                                      ? ProblemFileFormat::matrix
                                      : ops::default_problem_format(format_extension(path));
  const ProblemFileFormat format = arguments.choice("from", ops::problem_formats).value_or(usual);
  const bool is_matrix = format == ProblemFileFormat::matrix;
  refuse_if(arguments.has("matrix") && !is_matrix, "--matrix cannot go with --from {}",
            arguments.text("from").value_or(""));
  refuse_if(arguments.has("secondary") && !is_matrix, "--secondary needs --matrix");
  return {format, arguments.number("secondary").value_or(0), arguments.has("from")};
}

/// Prints the reader's warnings. Throws std::runtime_error with "FILE:LINE: cause".
ops::UserProblem read_problem_file(const Arguments& arguments) {
  const std::string path = arguments.inputs().front();
  const ops::ProblemReadOptions format = read_problem_format(path, arguments);
  Input input(path);
  ops::UserProblem user_problem(input.file().name(), input.read_all(), format,
                                {.matrix = "--matrix", .orlib = "--from orlib", .mps = "--from mps"});
  for (const std::string& warning : user_problem.warnings()) print_note(arguments, warning);
  return user_problem;
}

ops::UserProblem read_tiling(const Arguments& arguments) {
  ops::TilingRequest request{.board = arguments.text("board").value_or(""),
                             .pieces = arguments.text("pieces").value_or(""),
                             .leave = arguments.list("leave"),
                             .repeat = arguments.has("repeat"),
                             .flip = !arguments.has("no-flip"),
                             .gaps = arguments.has("gaps")};
  if (!arguments.files().empty() || (request.board.empty() && request.pieces.empty())) {
    Input input(arguments.inputs().front());
    request.name = input.file().name();
    request.text = input.read_all();
  }
  ops::UserProblem user_problem(request);
  for (const std::string& obstacle : user_problem.warnings()) print_note(arguments, obstacle);
  return user_problem;
}

}  // namespace

Command cover_command() {
  return {
      "cover",
      "[FILE]",
      "Solve any exact-cover problem",
      "printf 'a b c\\na b\\nb c\\nc\\n' | dlx cover     # chooses 'a b' and 'c'\n"
      "dlx cover queens.dlx --count\n"

      "dlx cover roster.dlx --cheapest 3 --format jsonl\n"
      "dlx cover crews.mps.gz --cheapest 1 --timeout 60 --best-so-far\n"
      "dlx cover big.dlx --count --shard 2/7 --checkpoint 2.ckpt\n",
      "Chooses options so that each item is in exactly one of them, and prints the\n"
      "first solution, one option per line. In the input (Knuth's DLX format), the\n"
      "first line lists the items and each later line is an option. Items after a '|'\n"
      "are secondary: they may be left uncovered. The format also has colours (x:red),\n"
      "items covered several times (2:3|a), at least once (1:|a) or never (0|a), and\n"
      "costs (|18.5); docs/cover.md explains them.\n",
      join({goal_flags(),
            {{"cheapest", "K", "Print the K cheapest solutions, cheapest first"},
             {"maximize", "", "Make --cheapest find the dearest solutions instead"},
             {"best-so-far", "", "If --cheapest times out, print the best that it found"},
             {"from", names_of<ops::problem_formats>, "The input format (default: dlx, or mps for FILE.mps)"},
             {"matrix", "", "Read a 0/1 matrix: rows are options, columns are items"},
             {"secondary", "N", "The last N columns of the matrix are secondary items"},
             {"format", "line|jsonl", "Print options as in the input, or as numbers from 0"}},
            search_flags()}),
      [](const Arguments& arguments) {
        return run_goal(arguments, [&] { return read_problem_file(arguments); });
      }};
}

Command tile_command() {
  return {
      "tile",
      "[FILE]",
      "Fill a flat or solid board with pieces",
      "dlx tile --board 6x10 --pieces pentominoes\n"
      "dlx tile --board 3x3x3 --pieces soma --count --up-to-symmetry\n"
      "dlx tile --board 8x8 --pieces tetrominoes --repeat --count\n"
      "dlx tile calendar.txt --leave Jan,25 -o today.svg\n",
      "Prints one tiling, with a letter for each cell. In FILE, draw your own board\n"
      "below a line 'board', and your own pieces below a line 'pieces', with # for a\n"
      "cell and . for a hole. docs/tiling.md also explains named cells, layers, and\n"
      "pieces that are used several times.\n",
      join({{{"board", "SIZE", "Rows and columns, as in 6x10; with layers first, 3x4x5"},
             {"pieces", "SETS", "dominoes, trominoes, tetrominoes, pentominoes, hexominoes or soma"},
             {"leave", "CELLS", "Leave these cells empty, as in Jan,25 or r4c4,r4c5"},
             {"repeat", "", "Use each piece any number of times, or not at all"},
             {"no-flip", "", "Do not turn flat pieces over"},
             {"gaps", "", "Let cells stay empty"}},
            goal_flags(),
            {{"export", "", "Write the exact-cover problem, and do not search"},
             {"format", "line|jsonl|svg", "Print letters, JSON, or a picture as -o FILE.svg does"}},
            search_flags()}),
      [](const Arguments& arguments) { return run_goal(arguments, [&] { return read_tiling(arguments); }); }};
}

}  // namespace dlx::batch
