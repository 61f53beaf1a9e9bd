// Rows whose blanks are spaces, so that only the bars show where each cell is:
//
//     | 5 3   |   7   |       |          | 5 | 3 |   |   | 7 |   |   |   |   |
#include "drawn/drawn.hpp"

namespace dlx::sudoku::text {
namespace {

/// The first bar of any kind, or a null view.
std::string_view find_bar(std::string_view text) {
  std::string_view first;
  for (const std::string_view bar : {"|", "\u2502", "\u2503", "\u2551"}) {
    const std::size_t place = text.find(bar);
    if (place == npos) continue;
    first = text.substr(place, bar.size());
    text = text.substr(0, place);
  }
  return first;
}

/// What lies between each bar and the next. Nothing if there is text outside them.
std::vector<std::string_view> split_boxes(std::string_view text) {
  std::vector<std::string_view> boxes;
  std::string_view bar = find_bar(text);
  if (bar.data() != text.data()) return {};
  for (text.remove_prefix(bar.size()); !text.empty(); text.remove_prefix(boxes.back().size() + bar.size())) {
    bar = find_bar(text);
    if (bar.empty()) return {};
    boxes.push_back(text.substr(0, offset_in(text, bar)));
  }
  return boxes;
}

/// Cells must be evenly spaced, with equal margins of at most one.
bool add_cells(std::string_view box, std::size_t count, Cells& cells) {
  if (count == 1) {
    cells.push_back(trim(box).empty() ? box.substr(box.size() / 2, 1) : trim(box));
    return true;
  }
  const std::size_t pitch = box.size() <= 2 * count + 1 ? 2 : (box.size() - 4) / (count - 1) + 1;
  const std::size_t span = pitch * (count - 1) + 1;
  if (box.size() != span && box.size() != span + 2) return false;
  for (std::size_t place = 0, next = (box.size() - span) / 2; place < box.size(); ++place) {
    if (place == next) {
      cells.push_back(box.substr(place, 1));
      next += pitch;
    } else if (box[place] != ' ') {
      return false;
    }
  }
  return true;
}

}  // namespace

bool has_bars(std::string_view text) { return !find_bar(text).empty(); }

bool split_at_bars(std::string_view text, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  const std::vector<std::string_view> boxes = split_boxes(trim(text));
  if (boxes.size() < 2 || size % boxes.size() != 0) return false;
  cells.clear();
  for (const std::string_view box : boxes) {
    const bool is_aligned = boxes.size() == size || box.size() == boxes[0].size();
    if (!is_aligned || !add_cells(box, size / boxes.size(), cells)) return false;
  }
  return std::ranges::all_of(cells, [&](std::string_view cell) {
    return is_empty_field(cell) || (symbols.digit(cell) != blank && symbols.digit(cell) != not_a_cell);
  });
}

}  // namespace dlx::sudoku::text
