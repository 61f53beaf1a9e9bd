// Refuses files that cannot be read, and says what to do with them.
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

}  // namespace dlx::sudoku::text
