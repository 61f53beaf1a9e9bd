// Each list of choices is in the order of its enumeration.
#include "cli/shared_flags.hpp"

namespace dlx::batch {
namespace {

constexpr int max_threads = 1024;

sudoku::BoxShape read_box(const std::string& text) {
  const auto [rows, columns] = number_pair(text, "xX");
  const auto fits = [](std::uint32_t side) { return side > 0 && side <= sudoku::Rules::max_size; };
  if (fits(rows) && fits(columns)) return {static_cast<int>(rows), static_cast<int>(columns)};
  throw UsageError("--box takes rows and columns, such as 2x3, not '" + text + "'");
}

}  // namespace

Flags output_flags() {
  return {output_flag,
          {"format", "line|grid|csv|jsonl", "The output's form (default: like the first input)"},
          threads_flag,
          quiet_flag};
}

Flags engine_flags() {
  return {{"engine", "auto|simd|dlx|backtrack", "auto takes simd for classic 9x9, dlx for the rest"},
          search_flag,
          {"timeout", "SECONDS", "Give up on a puzzle after this long"}};
}

Flags grid_flags() {
  return {{"size", "N", "The grid has N rows, from 4 to 25"},
          {"box", "RxC", "Boxes have R rows and C columns"},
          {"symbols", "LIST", "The digits' characters in order, or 'numbers'"},
          {"variant", "none|diagonal|windoku", "Both diagonals, or the windows, are houses too"},
          {"regions", "MAP", "Jigsaw regions, as one character for each cell"}};
}

Flags puzzle_flags() { return join({output_flags(), engine_flags(), {column_flag}, grid_flags()}); }

Options read_options(const Arguments& arguments) {
  Options options;
  options.inputs = arguments.files();
  options.output = arguments.text("output").value_or("-");
  options.format = arguments.choice<Format>("format");
  options.threads = arguments.small_number("threads", 1, max_threads).value_or(0);

  options.solver.engine = arguments.choice<sudoku::Engine>("engine").value_or(sudoku::Engine::automatic);
  options.solver.search = arguments.choice<Search>("search").value_or(Search::automatic);
  if (const auto seconds = arguments.seconds("timeout")) options.solver.timeout.emplace(*seconds);

  options.column = arguments.text("column").value_or("");
  options.size = arguments.small_number("size", sudoku::Rules::min_size, sudoku::Rules::max_size);
  if (const auto box = arguments.text("box")) options.box = read_box(*box);
  options.symbols = arguments.text("symbols").value_or("");
  options.variant = arguments.choice<sudoku::Variant>("variant").value_or(sudoku::Variant::none);
  options.regions = arguments.text("regions").value_or("");
  return options;
}

}  // namespace dlx::batch
