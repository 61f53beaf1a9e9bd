#include "cli/args/shared_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "ops/sudoku_choices.hpp"
#include "pipeline/io/paths.hpp"
#include "text/conversions.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

constexpr int max_threads = 1024;

/// Every flag that names a file to write.
constexpr std::string_view output_file_flags[]{"output", "test-output", "rejects",
                                               "report", "plot",        "checkpoint"};

constexpr Flag box_flag{"box", "RxC", "Each box has R rows and C columns, such as 2x3"};

constexpr Choice<Format> format_choices[]{
    {"line", Format::line}, {"grid", Format::grid}, {"csv", Format::csv}, {"jsonl", Format::jsonl}};
constexpr Choice<InputForm> input_choices[]{{"lines", InputForm::lines},
                                            {"csv", InputForm::csv},
                                            {"json", InputForm::json},
                                            {"grid", InputForm::grid}};
constexpr Choice<sudoku::Engine> engine_choices[]{{"auto", sudoku::Engine::automatic},
                                                  {"simd", sudoku::Engine::simd},
                                                  {"dlx", sudoku::Engine::dlx},
                                                  {"backtrack", sudoku::Engine::backtrack}};

/// Reads the two numbers of "2x3" or "2/7". A part that is not a number gives 0.
std::pair<std::uint32_t, std::uint32_t> number_pair(std::string_view text, std::string_view separators) {
  const auto number = [](std::string_view part) {
    return sudoku::text::to_number<std::uint32_t>(part).value_or(0);
  };
  const std::size_t middle = text.find_first_of(separators);
  if (middle == std::string_view::npos) return {};
  return {number(text.substr(0, middle)), number(text.substr(middle + 1))};
}

sudoku::BoxShape read_box(const std::string& text) {
  const auto [rows, columns] = number_pair(text, "xX");
  const auto fits = [](std::uint32_t side) { return side > 0 && side <= sudoku::Rules::max_size; };
  if (fits(rows) && fits(columns)) return {static_cast<int>(rows), static_cast<int>(columns)};
  throw UsageError("--box takes rows and columns, such as 2x3, not '" + text + "'");
}

Shard read_shard(const std::string& text) {
  const auto [index, count] = number_pair(text, "/");
  if (index >= 1 && index <= count && count <= Shard::max_count) return {index, count};
  throw UsageError(
      fmt::format("--shard takes a part and a number of parts (at most {}), such as 2/7, not '{}'",
                  Shard::max_count, text));
}

/// Reads "LO..HI", or one number, which is then both ends. `example` is for the error message.
template <class Number>
std::optional<std::pair<Number, Number>> read_range(const Arguments& arguments, std::string_view flag,
                                                    std::string_view example) {
  const std::optional<std::string> value = arguments.text(flag);
  if (!value) return std::nullopt;
  const std::string_view range = *value;
  const std::size_t dots = range.find("..");
  const auto lowest = sudoku::text::to_number<Number>(range.substr(0, dots));
  const auto highest =
      dots == sudoku::text::npos ? lowest : sudoku::text::to_number<Number>(range.substr(dots + 2));
  if (lowest && highest && *lowest >= 0 && *lowest <= *highest) return std::pair(*lowest, *highest);
  throw UsageError(fmt::format("--{} takes a number, or a range from low to high such as {}, not '{}'", flag,
                               example, range));
}

/// Variants add up, but `none` cancels those before it, so that a shell alias can be overridden.
sudoku::Variant read_variants(const Arguments& arguments) {
  sudoku::Variant all = sudoku::Variant::none;
  for (const std::string& name : arguments.texts("variant")) {
    for (const auto& [choice, variant] : variant_choices) {
      if (name == choice) all = variant == sudoku::Variant::none ? variant : all | variant;
    }
  }
  return all;
}

/// Whether each character of `map` occurs once for each row of the grid. Even a space may name a region.
bool is_whole_map(std::string_view map) {
  const auto fills_region = [&](char name) {
    const std::ptrdiff_t cells = std::ranges::count(map, name);
    return cells * cells == std::ssize(map);
  };
  return std::ranges::all_of(map, fills_region);
}

std::string read_small_file(const std::string& path) {
  constexpr std::streamsize too_long = 1 << 16;
  check_readable(path);
  std::string bytes(too_long, '\0');
  bytes.resize(std::ifstream(path).read(bytes.data(), too_long).gcount());
  refuse_if(bytes.size() == too_long, "{} is too long for --regions, which takes one label for each cell",
            path);
  return std::string(sudoku::text::trim(bytes));
}

/// Removes spaces and commas. If the words are short, each word is one cell, since a large grid numbers its
/// regions past 9. Otherwise each character is one cell.
std::string without_separators(std::string map) {
  std::ranges::replace(map, ',', ' ');
  std::istringstream words(map);
  std::map<std::string, char> names;
  std::string by_word;
  std::string by_character;
  for (std::string word; words >> word; by_character += word) {
    by_word += names.try_emplace(word, static_cast<char>('A' + names.size())).first->second;
  }
  const bool has_short_words =
      by_character.size() > by_word.size() && by_character.size() <= 2 * by_word.size();
  return has_short_words && !is_whole_map(by_character) ? by_word : by_character;
}

/// Returns one character for each cell. --regions gives such a map, one that is laid out with spaces or
/// commas, or the name of a file that holds either.
std::string read_regions(const Arguments& arguments) {
  constexpr std::size_t fewest_cells = 16;
  std::string value = arguments.text("regions").value_or("");
  if (value.empty() || (value.size() >= fewest_cells && is_whole_map(value))) return value;
  for (const std::string_view flag : output_file_flags) {
    refuse_if(is_same_file_as_any(arguments.text(flag).value_or(""), {value}),
              "--{} would overwrite the map of --regions; choose another file name", flag);
  }
  std::error_code unknown;
  const bool is_file =
      std::filesystem::exists(value, unknown) ||
      (std::filesystem::path(value).has_extension() && value.find_first_of(" ,\n") == std::string::npos);
  std::string map = without_separators(is_file ? read_small_file(value) : value);
  if (map.empty()) throw UsageError("the map of --regions is empty; it needs one label for each cell");
  return map;
}

/// How to make the file `path` from the command's output as CSV. Null if there is no such way.
const sudoku::text::Conversion* conversion_to(const std::string& path, std::string_view command) {
  const std::set<std::string_view> write_puzzles{"generate", "filter", "dedup", "split", "augment"};
  const std::set<std::string_view> write_no_table{"cover", "tile", "bench", "export"};
  const std::string kind = lower_case_extension(path);
  if ((kind == ".parquet" || kind == ".pq") && !write_no_table.contains(command)) {
    return &sudoku::text::csv_to_parquet;
  }
  if (!path.ends_with(".npy")) return nullptr;
  if (command == "solve") return &sudoku::text::solutions_to_npy;
  return write_puzzles.contains(command) ? &sudoku::text::puzzles_to_npy : nullptr;
}

/// Text under such a name would fail only later, in the program that trusts the name.
void refuse_binary_name(const Arguments& arguments, std::string_view flag) {
  static constexpr std::string_view binary_kinds[]{
      ".npy",         ".npz",  ".parquet", ".pq",     ".arrow", ".feather", ".h5",  ".hdf5", ".pkl", ".pt",
      ".safetensors", ".mat",  ".db",      ".sqlite", ".xls",   ".xlsx",    ".ods", ".docx", ".pdf", ".png",
      ".jpg",         ".jpeg", ".tar",     ".tgz",    ".7z",    ".rar",     ".lz4", ".br"};
  const std::string path = arguments.text(flag).value_or("");
  const std::string kind = format_extension(path);
  if (std::ranges::count(binary_kinds, kind) == 0) return;
  // A count must be able to resume from its checkpoint, whatever that is called.
  if (flag == "checkpoint" && std::filesystem::exists(path)) return;
  const sudoku::text::Conversion* conversion =
      flag != "report" ? conversion_to(path, arguments.command_name()) : nullptr;
  const std::string advice = conversion == nullptr
                                 ? "choose another name"
                                 : fmt::format("write to {}.csv with --format csv, and then run\n  {}", path,
                                               conversion_command(*conversion, path + ".csv", path));
  throw std::runtime_error(fmt::format("{}: dlx writes only text, not {} files: {}", path, kind, advice));
}

}  // namespace

Flags output_flags() {
  return {output_flag,
          {"format", names_of<format_choices>, "The output format (default: like the input, or line)"},
          threads_flag,
          quiet_flag};
}

Flags engine_flags(bool is_listed) {
  Flags flags{
      {"engine", names_of<engine_choices>,
       "The solver: simd (vector instructions), dlx (exact cover) or plain backtracking (default: auto)"},
      search_flag};
  for (Flag& flag : flags) flag.is_listed = is_listed;
  flags.push_back({"timeout", "SECONDS", "Give up on a puzzle after this long"});
  return flags;
}

Flags input_flags() {
  return {
      {"from", names_of<input_choices>, "The input format (default: detected)"},
      {"column", "NAME",
       "The column that holds the puzzles: its name, its number from 1, or a JSON path such as data.puzzle"},
      {"blank", "CHARS", "Also read these characters as blanks"}};
}

Flags grid_flags() {
  return {{"size", "N", "The grid has N rows, from 4 to 25"},
          box_flag,
          {"symbols", "LIST",
           "The characters that stand for the digits, such as ABCDEFGHI; or 'numbers' for 1 2 ... 16"},
          {"variant", names_of<variant_choices>, "Add this rule to every puzzle; may be repeated"},
          {"regions", "MAP",
           "Use jigsaw regions in place of boxes; MAP has one character for each cell, or names a file that "
           "does"}};
}

Flags puzzle_flags(bool lists_engines) {
  return join({output_flags(), {shard_flag}, engine_flags(lists_engines), input_flags(), grid_flags()});
}

Flags symmetry_flags() {
  return join({output_flags(),
               input_flags(),
               {{"size", "N", "The grid has N rows: 4, 6 or 9"},
                box_flag,
                {"symbols", "LIST", "The characters that stand for the digits, such as ABCDEFGHI"}}});
}

Flag grade_flag() {
  static const auto names = join_names(grade_choices());
  return {"grade", names.data(),
          "A rating by name: easy is below 1.5, medium below 2.5, hard below 5.0, and diabolical the rest"};
}

ops::Ranges read_ranges(const Arguments& arguments) {
  return {read_range<int>(arguments, "clues", "26..30"),
          ops::rating_range(read_range<double>(arguments, "rating", "2.6..4.4"),
                            arguments.choice("grade", grade_choices()))};
}

void require_not_input(std::string_view flag, const std::string& path,
                       const std::vector<std::string>& inputs) {
  refuse_if(is_same_file_as_any(path, inputs), "{} would overwrite the input {}; choose another file name",
            flag, path);
}

void require_not_output(std::string_view flag, const std::string& path, const std::string& output) {
  refuse_if(outputs_clash(path, output), "{} and -o would write to the same place; give each its own file",
            flag);
}

std::string second_output(const Arguments& arguments, const std::string& flag, const Options& options) {
  const std::optional<std::string> path = arguments.text(flag);
  if (!path) return {};
  refuse_if(path->empty(), "--{} needs the name of a file", flag);
  require_not_input("--" + flag, *path, options.inputs);
  require_not_output("--" + flag, *path, options.output);
  return *path;
}

std::optional<Output> open_second_output(const Arguments& arguments, const std::string& flag,
                                         const Options& options) {
  const std::string path = second_output(arguments, flag, options);
  return path.empty() ? std::nullopt : std::make_optional<Output>(path);
}

Options read_options(const Arguments& arguments) {
  for (const std::string_view flag : output_file_flags) refuse_binary_name(arguments, flag);
  Options options;
  options.inputs = arguments.files();
  options.output = arguments.text("output").value_or("-");
  options.format = arguments.choice("format", format_choices);
  options.threads = arguments.small_number("threads", 1, max_threads).value_or(0);

  options.solver.engine = arguments.choice("engine", engine_choices).value_or(sudoku::Engine::automatic);
  options.solver.search = arguments.choice("search", search_choices).value_or(Search::automatic);
  if (const auto seconds = arguments.seconds("timeout")) options.solver.timeout.emplace(*seconds);

  if (const auto shard = arguments.text("shard")) options.shard = read_shard(*shard);
  options.from = arguments.choice("from", input_choices);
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
