// Refuses files that cannot be read, and files that would be read with the wrong rules.
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf16 = "this is UTF-16 text: save it as UTF-8, or use iconv -f utf-16 -t utf-8";
/// The bytes with which a type of file begins, and the message for it.
constexpr std::pair<std::string_view, std::string_view> signatures[]{
    {"\xFF\xFE\0\0"sv, "this is UTF-32 text: save it as UTF-8"},
    {"\0\0\xFE\xFF"sv, "this is UTF-32 text: save it as UTF-8"},
    {"\xFF\xFE", utf16},
    {"\xFE\xFF", utf16},
    {"\xD0\xCF\x11\xE0", "this is an Excel or Word file: save it as CSV"},
    {"PAR1\x15", "this is a Parquet file: export it as CSV"},
    {"ARROW1", "this is an Arrow file: export it as CSV"},
    {"\x93NUMPY", "this is a NumPy file: export it with numpy.savetxt"},
    {"MATLAB 5.0 MAT-file", "this is a MATLAB file: export it with writematrix"},
    {"MATLAB 7.3 MAT-file", "this is a MATLAB file: export it with writematrix"},
    {"\x89HDF", "this is an HDF5 file: export it as CSV"},
    {"SQLite format 3", "this is an SQLite database: export it as CSV"},
    {"%PDF-", "this is a PDF file: copy the puzzles into a text file"},
    {"{\\rtf", "this is rich text (RTF): save it as plain text"},
    {"\x89PNG", "this is a PNG image: type the puzzles into a text file"},
    {"\xFF\xD8\xFF", "this is a JPEG image: type the puzzles into a text file"},
    {"7z\xBC\xAF", "this is a 7-Zip archive: unpack it first"},
    {"Rar!\x1A", "this is a RAR archive: unpack it first"},
};

/// Whether the characters form irregular regions: each cell has a neighbour with the same character, which no
/// Sudoku has, and the regions do not divide every row at the same places.
bool is_irregular_map(std::string_view map, std::size_t size) {
  const auto joins_next = [&](std::size_t cell) {
    return (cell + 1) % size != 0 && map[cell] == map[cell + 1];
  };
  const auto joins_below = [&](std::size_t cell) {
    return cell + size < map.size() && map[cell] == map[cell + size];
  };
  bool is_irregular = false;
  for (std::size_t cell = 0; cell < map.size(); ++cell) {
    const bool joins_earlier =
        (cell > 0 && joins_next(cell - 1)) || (cell >= size && joins_below(cell - size));
    if (!joins_earlier && !joins_next(cell) && !joins_below(cell)) return false;
    is_irregular |= joins_next(cell) != joins_next(cell % size);
  }
  return is_irregular;
}

}  // namespace

void refuse_other_file_types(std::string_view text) {
  for (const auto& [bytes, message] : signatures) {
    if (text.starts_with(bytes)) refuse_input(message);
  }
  constexpr std::size_t tar_offset = 257;
  if (contains(text.substr(0, tar_offset), '\0') && text.size() > tar_offset &&
      text.substr(tar_offset).starts_with("ustar")) {
    refuse_input("this is a tar archive: unpack it first, or use tar -xOf");
  }
  const auto zero_at = [&](std::size_t index) { return text[index] == '\0'; };
  if (text.size() >= 4 && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3) && zero_at(0) != zero_at(1)) {
    refuse_input(utf16);
  }
}

void refuse_large_grids(std::string_view text) {
  std::vector<std::size_t> widths;
  Lines lines(text);
  Cells words;
  while (const std::optional<std::string_view> line = lines.next()) {
    split_words(*line, Symbols(), words);
    const std::size_t width = words.size() == 1 ? words[0].size() : words.size();
    // A list of damaged 6x6 puzzles has such lines too, but not so many symbols.
    if (width > classic::cells || !only(*line, "0123456789.")) widths.push_back(width);
  }
  const auto lines_of = [&](std::size_t width) -> std::size_t { return std::ranges::count(widths, width); };
  for (std::size_t box = 6; box <= 12; ++box) {
    const std::size_t size = box * box;
    if (lines_of(size * size) > 0 || (size != classic::cells && 2 * lines_of(size) > size)) {
      refuse_input("this looks like a grid of size " + std::to_string(size) +
                   ", but 25 is the largest size that is supported");
    }
  }
}

void refuse_cell_objects(std::string_view text, bool has_puzzles) {
  std::string compact(text);
  std::erase_if(compact, [](char byte) { return white_space.has(byte) || byte == '\\'; });
  if (contains(compact, "\"cells\":[[{") || (!has_puzzles && is_sudokupad_link(compact))) {
    refuse_input(sudokupad_message);
  }
  if (!has_puzzles && contains(compact, "},{")) {
    refuse_input(
        "no JSON object holds a puzzle: write each grid as a string or a list of digits, not with an object "
        "for each cell");
  }
}

void refuse_region_map(std::string_view text, const Symbols& symbols) {
  // Without its separators, a map in any format is a stretch with `size` characters, `size` times each.
  std::string cells(text);
  std::erase_if(cells, [](unsigned char byte) { return byte != '.' && std::isalnum(byte) == 0; });
  std::array<int, 256> counts{};
  int regions = 0;
  const auto count = [&](unsigned char character, int step) {
    regions -= counts[character] == symbols.size();
    regions += (counts[character] += step) == symbols.size();
  };
  for (std::size_t end = 1; end <= cells.size(); ++end) {
    count(cells[end - 1], 1);
    if (end > symbols.cells()) count(cells[end - 1 - symbols.cells()], -1);
    if (regions < symbols.size() || counts['.'] > 0) continue;
    if (is_irregular_map(std::string_view(cells).substr(end - symbols.cells(), symbols.cells()),
                         symbols.size())) {
      refuse_input(
          "the input has a map of jigsaw regions, which would be ignored: remove the map and pass it with "
          "--regions, or write the puzzle in the variant notation with .NoBoxes.Jigsaw~MAP");
    }
  }
}

void refuse_other_boxes(const Layout& layout, const ParsedSample& parsed) {
  const int size = layout.symbols.size();
  std::vector<BoxShape> shapes;  // The usual one is first.
  for (int rows = 2; rows < size; ++rows) {
    if (size % rows == 0) {
      shapes.insert(rows * rows <= size ? shapes.begin() : shapes.end(), {rows, size / rows});
    }
  }
  std::vector<Grid> solutions;
  Grid grid(layout.symbols.cells());
  for (const Record& record : parsed.found.records) {
    if (shapes.size() < 2 || solutions.size() == sampled_rows) break;
    const bool is_read = read_grid(layout, stored_solution(layout, record, parsed.text), grid);
    if (is_read && std::ranges::count(grid, blank) == 0) solutions.push_back(grid);
  }
  if (solutions.empty()) return;
  for (const BoxShape box : shapes) {
    const auto fits = [rules = Rules(box)](const Grid& solution) { return !rules.find_clash(solution); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(solutions, fits)) <= solutions.size()) continue;
    if (box == shapes[0]) return;
    refuse_input("the stored solutions fit other boxes than the usual ones: add --box " +
                 std::to_string(box.rows) + 'x' + std::to_string(box.columns));
  }
}

void refuse_rule_on_each_line(const ParsedSample& parsed) {
  const std::vector<Record>& lines = parsed.found.variants;
  const auto is_one_rule = [&](const Record& line) {
    const std::string_view notation = line.puzzle.in(parsed.text);
    return notation.rfind('.') == 0 && !notation.starts_with(".~") && !notation.starts_with(".Given");
  };
  if (lines.size() < 2 || !parsed.found.records.empty()) return;
  if (!is_one_rule(lines[0]) && 2 * std::ranges::count_if(lines, is_one_rule) < std::ssize(lines)) return;
  refuse_input(
      "the lines look like the rules of one puzzle: join them into one line, or add --from lines if each "
      "line is a puzzle");
}

void refuse_input(std::string_view message) { throw std::runtime_error(std::string(message)); }

}  // namespace dlx::sudoku::text
