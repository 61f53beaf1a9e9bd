// Names the kinds of file that are not read.
#include <map>
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view message;
};

constexpr std::string_view utf16 = "this is UTF-16 text: save it as UTF-8, or use iconv -f utf-16 -t utf-8";
constexpr std::array foreign_forms{
    Signature{0, "\xFF\xFE\0\0"sv, "this is UTF-32 text: save it as UTF-8"},
    Signature{0, "\0\0\xFE\xFF"sv, "this is UTF-32 text: save it as UTF-8"},
    Signature{0, "\xFF\xFE", utf16},
    Signature{0, "\xFE\xFF", utf16},
    Signature{0, "\xD0\xCF\x11\xE0", "this is an Excel or Word file: save it as CSV"},
    Signature{0, "PAR1\x15", "this is a Parquet file: export it as CSV"},
    Signature{0, "ARROW1", "this is an Arrow file: export it as CSV"},
    Signature{0, "\x93NUMPY", "this is a NumPy file: export it with numpy.savetxt"},
    Signature{0, "SQLite format 3", "this is an SQLite database: export it as CSV"},
    Signature{0, "%PDF-", "this is a PDF file, not text"},
    Signature{0, "{\\rtf", "this is rich text (RTF): save it as plain text"},
    Signature{0, "\x89PNG", "this is a PNG image, not text"},
    Signature{0, "\xFF\xD8\xFF", "this is a JPEG image, not text"},
    Signature{0, "7z\xBC\xAF", "this is a 7-Zip archive: unpack it first"},
    Signature{0, "Rar!\x1A", "this is a RAR archive: unpack it first"},
    Signature{257, "ustar", "this is a tar archive: unpack it first, or use tar -xOf"},
};

}  // namespace

void refuse_foreign_forms(std::string_view text) {
  for (const Signature& form : foreign_forms) {
    if (text.substr(std::min(form.offset, text.size())).starts_with(form.bytes) &&
        (form.offset == 0 || contains(text.substr(0, form.offset), '\0'))) {
      throw std::runtime_error(std::string(form.message));
    }
  }
  const auto zero_at = [&](std::size_t index) { return text[index] == '\0'; };
  if (text.size() >= 4 && zero_at(0) == zero_at(2) && zero_at(1) == zero_at(3) && zero_at(0) != zero_at(1)) {
    throw std::runtime_error(std::string(utf16));
  }
}

void refuse_large_grids(std::string_view text) {
  std::map<std::size_t, std::size_t> lines_by_width;
  Lines lines(text);
  Cells words;
  while (const std::optional<std::string_view> line = lines.next()) {
    split_words(*line, Symbols(), words);
    const std::size_t width = words.size() == 1 ? words[0].size() : words.size();
    // A list of damaged 6x6 puzzles has such lines too, but not so many symbols.
    lines_by_width[width] += width > classic::cells || !only(*line, "0123456789.");
  }
  for (std::size_t box = 6; box <= 12; ++box) {
    const std::size_t size = box * box;
    if (lines_by_width[size * size] > 0 || (size != classic::cells && 2 * lines_by_width[size] > size)) {
      throw std::runtime_error("this looks like a grid of size " + std::to_string(size) +
                               ", and 25 is the largest");
    }
  }
}

void refuse_cell_objects(std::string_view text, bool has_puzzles) {
  std::string tight(text);
  std::erase_if(tight, [](char byte) { return white_space.has(byte) || byte == '\\'; });
  if (contains(tight, "\"cells\":[[{") || (!has_puzzles && is_sudokupad_link(tight))) {
    throw std::runtime_error(std::string(sudokupad_refusal));
  }
  if (!has_puzzles && contains(tight, "},{")) {
    throw std::runtime_error(
        "no object holds a puzzle: a grid must be a string or a list of digits, not an object for each cell");
  }
}

}  // namespace dlx::sudoku::text
