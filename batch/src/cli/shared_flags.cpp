#include "cli/shared_flags.hpp"

#include "cli/region_map.hpp"
#include "io/paths.hpp"
#include "names/sudoku.hpp"

namespace dlx::batch {
namespace {

constexpr int max_threads = 1024;

constexpr Choice<Format> format_choices[]{
    {"line", Format::line}, {"grid", Format::grid}, {"csv", Format::csv}, {"jsonl", Format::jsonl}};
constexpr Choice<InputForm> form_choices[]{{"lines", InputForm::lines},
                                           {"csv", InputForm::csv},
                                           {"json", InputForm::json},
                                           {"grid", InputForm::grid}};
constexpr Choice<sudoku::Engine> engine_choices[]{{"auto", sudoku::Engine::automatic},
                                                  {"simd", sudoku::Engine::simd},
                                                  {"dlx", sudoku::Engine::dlx},
                                                  {"backtrack", sudoku::Engine::backtrack}};

sudoku::BoxShape read_box(const std::string& text) {
  const auto [rows, columns] = number_pair(text, "xX");
  const auto fits = [](std::uint32_t side) { return side > 0 && side <= sudoku::Rules::max_size; };
  if (fits(rows) && fits(columns)) return {static_cast<int>(rows), static_cast<int>(columns)};
  throw UsageError("--box takes rows and columns, such as 2x3, not '" + text + "'");
}

Shard read_shard(const std::string& text) {
  const auto [index, count] = number_pair(text, "/");
  if (index >= 1 && index <= count && count <= Shard::max_count) return {index, count};
  throw UsageError("--shard takes I/N, with 1 <= I <= N <= " + std::to_string(Shard::max_count) + ", not '" +
                   text + "'");
}

/// They combine, but `none` cancels those before it, so that an alias can be overridden.
sudoku::Variant read_variants(const Arguments& arguments) {
  sudoku::Variant all = sudoku::Variant::none;
  for (const std::string& name : arguments.texts("variant")) {
    for (const auto& [choice, variant] : variant_choices) {
      if (name == choice) all = variant == sudoku::Variant::none ? variant : all | variant;
    }
  }
  return all;
}

std::string read_regions(const Arguments& arguments) {
  const std::string value = arguments.text("regions").value_or("");
  for (const std::string flag : {"output", "report", "plot"}) {
    if (!value.empty() && arguments.has(flag) && is_among(arguments.text(flag).value_or(""), {value})) {
      throw UsageError("--" + flag + " would overwrite the map of --regions");
    }
  }
  return read_region_map(value);
}

}  // namespace

Flags output_flags() {
  return {
      output_flag,
      {"format", names_of<format_choices>, "The output's form (default: like the first input, or else line)"},
      threads_flag,
      quiet_flag};
}

Flags engine_flags() {
  return {{"engine", names_of<engine_choices>, "auto takes simd for 9x9 with boxes, dlx for the rest"},
          search_flag,
          {"timeout", "SECONDS", "Give up on a puzzle after this long"}};
}

Flags reading_flags() {
  return {{"from", names_of<form_choices>, "The input's form (default: detected)"},
          {"column", "NAME", "The puzzle column: a name, a.dotted.path or a number"},
          {"blank", "CHARS", "More characters that mean a blank"}};
}

Flags grid_flags() {
  return {{"size", "N", "The grid has N rows, from 4 to 25"},
          {"box", "RxC", "Boxes have R rows and C columns"},
          {"symbols", "LIST", "The digits' characters in order, or 'numbers'"},
          {"variant", names_of<variant_choices>, "One more rule for every puzzle; repeat it for several"},
          {"regions", "MAP", "Jigsaw regions: a character for each cell, or a file"}};
}

Flags puzzle_flags() {
  return join({output_flags(), {shard_flag}, engine_flags(), reading_flags(), grid_flags()});
}

Flags plain_grid_flags() {
  return join({output_flags(),
               reading_flags(),
               {{"size", "N", "The grid has N rows: 4, 6 or 9"},
                {"box", "RxC", "Boxes have R rows and C columns"},
                {"symbols", "LIST", "The digits' characters, in order"}}});
}

Options read_options(const Arguments& arguments) {
  Options options;
  options.inputs = arguments.files();
  options.output = arguments.text("output").value_or("-");
  options.format = arguments.choice("format", format_choices);
  options.threads = arguments.small_number("threads", 1, max_threads).value_or(0);

  options.solver.engine = arguments.choice("engine", engine_choices).value_or(sudoku::Engine::automatic);
  options.solver.search = arguments.choice("search", search_choices).value_or(Search::automatic);
  if (const auto seconds = arguments.seconds("timeout")) options.solver.timeout.emplace(*seconds);

  if (const auto shard = arguments.text("shard")) options.shard = read_shard(*shard);
  options.from = arguments.choice("from", form_choices);
  options.blank = arguments.text("blank").value_or("");
  options.column = arguments.text("column").value_or("");
  options.size = arguments.small_number("size", sudoku::Rules::min_size, sudoku::Rules::max_size);
  if (const auto box = arguments.text("box")) options.box = read_box(*box);
  options.symbols = arguments.text("symbols").value_or("");
  options.variant = read_variants(arguments);
  options.regions = read_regions(arguments);
  return options;
}

}  // namespace dlx::batch
