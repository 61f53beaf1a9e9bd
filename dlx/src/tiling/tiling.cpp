// Turns a puzzle into exact cover: an item for each cell and each piece, and an option for each placement.
#include <numeric>
#include <tuple>

#include "tiling/geometry.hpp"

namespace dlx::tiling {
namespace {

constexpr Multiplicity any_number{0, Multiplicity::unlimited};

std::vector<Motion> moves_of_pieces(const Puzzle& puzzle) {
  const bool is_solid = Bounds::of(puzzle.board).is_solid();
  if (is_solid && !puzzle.flip) refuse("only a flat board can keep its pieces from being turned over");
  return motions(is_solid, !is_solid && puzzle.flip);
}

/// The search breaks ties by the order of the cells, and does best if it fills the board along its length.
void sort_cells(Shape& shape) {
  if (shape.empty()) refuse("each piece needs at least one cell");
  std::array order = axes;
  std::ranges::stable_sort(order, std::greater(),
                           [size = Bounds::of(shape).size](auto axis) { return size.*axis; });
  std::ranges::sort(shape, {},
                    [&](Cell cell) { return std::tuple(cell.*order[0], cell.*order[1], cell.*order[2]); });
  shape.erase(std::unique(shape.begin(), shape.end()), shape.end());
}

/// Returns each piece's letter, which is the first of its name if that is free. It also makes the names
/// unique.
std::string name_pieces(std::vector<Piece>& pieces) {
  std::string letters;
  for (const Piece& piece : pieces) {
    const char first = piece.name.empty() ? ' ' : piece.name.front();
    letters += alphabet.find(first) != alphabet.npos && letters.find(first) == letters.npos ? first : ' ';
  }
  std::set<std::string> names;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (letters[index] == ' ') {
      letters[index] = alphabet[std::min(alphabet.find_first_not_of(letters), alphabet.size() - 1)];
    }
    const std::string stem = pieces[index].name.empty() ? letters.substr(index, 1) : pieces[index].name;
    pieces[index].name = names.contains(stem) ? stem + '#' + std::to_string(index + 1) : stem;
    names.insert(pieces[index].name);
  }
  return letters;
}

/// The pieces can cover `least` cells, `most`, or some numbers between that differ by multiples of `step`.
struct Area {
  explicit Area(const std::vector<Piece>& pieces) {
    for (const auto& [name, cells, times] : pieces) {
      least += std::uint64_t{times.min} * cells.size();
      most += std::uint64_t{times.max} * cells.size();
      if (times.min != times.max) step = std::gcd(step, cells.size());
    }
  }

  [[nodiscard]] std::string obstacle(std::uint64_t board, bool gaps) const {
    const std::string start =
        "wrong area: the board has " + std::to_string(board) + " cells, but the pieces cover ";
    if (board < least) return start + (step == 0 ? "" : "at least ") + std::to_string(least);
    if (gaps) return {};
    if (board > most) return start + (step == 0 ? "" : "at most ") + std::to_string(most);
    if (step == 0 || (board - least) % step == 0) return {};
    return start + (least == 0 ? "" : std::to_string(least) + " plus ") + "a multiple of " +
           std::to_string(step);
  }

  std::uint64_t least = 0;
  std::uint64_t most = 0;
  std::uint64_t step = 0;
};

/// For each piece, the one that it becomes, or nothing if the motion does not keep the set of pieces.
std::optional<std::vector<std::size_t>> images_of_pieces(const Puzzle& puzzle, const Motion& motion) {
  const std::vector<Motion> moves = moves_of_pieces(puzzle);
  const auto kind_of = [&](const Shape& cells, Multiplicity times) {
    return std::tuple(*orientations(cells, moves).begin(), times.min, times.max);
  };
  std::multimap<decltype(kind_of({}, {})), std::size_t> unmatched;
  for (const Piece& piece : puzzle.pieces) {
    unmatched.emplace(kind_of(piece.cells, piece.times), unmatched.size());
  }
  std::vector<std::size_t> images;
  for (const Piece& piece : puzzle.pieces) {
    const auto [match, end] = unmatched.equal_range(kind_of(motion.apply(piece.cells), piece.times));
    if (match == end) return std::nullopt;
    images.push_back(unmatched.extract(match).mapped());
  }
  return images;
}

}  // namespace

Shape box(int rows, int columns, int layers) {
  if (std::min({rows, columns, layers}) < 1) refuse("each side of a board must be at least 1");
  check_volume({rows, columns, layers});
  Shape cells;
  for (int index = 0; index < rows * columns * layers; ++index) {
    cells.push_back({index / columns % rows, index % columns, index / columns / rows});
  }
  return cells;
}

void Puzzle::leave(std::string_view name) {
  const bool is_solid = !board.empty() && Bounds::of(board).is_solid();
  const auto is_meant = [&](Cell cell) {
    const auto named = cell_names.find(cell);
    return (named != cell_names.end() && named->second == name) ||
           place_name(cell, is_solid || name.starts_with('l')) == name;
  };
  if (std::erase_if(board, is_meant) > 0) return;
  refuse("the board has no cell ", quote(name),
         " that could be left: give a name from its drawing, or a place such as ",
         place_name({1, 4, 0}, is_solid));
}

Tiling::Tiling(Puzzle puzzle) : puzzle_(std::move(puzzle)), problem_(build_problem()) {}

Problem Tiling::build_problem() {
  Shape& board = puzzle_.board;
  std::vector<Piece>& pieces = puzzle_.pieces;
  if (board.empty()) refuse("there is no board: give a size such as 6x10, or draw one below 'board'");
  if (pieces.empty()) refuse("there are no pieces: name a set such as soma, or draw some below 'pieces'");
  sort_cells(board);
  for (Piece& piece : pieces) sort_cells(piece.cells);
  letters_ = name_pieces(pieces);
  const Area area(pieces);
  obstacle_ = area.obstacle(board.size(), puzzle_.gaps);
  const bool has_wrong_area = !obstacle_.empty();
  if (puzzle_.gaps && area.least < board.size()) {
    // If the search knows how many gaps there are, it cannot waste them.
    const auto spare = static_cast<std::uint32_t>(board.size() - area.least);
    pieces.push_back({".", {{}}, area.step == 0 ? Multiplicity{spare} : any_number});
    letters_ += '.';
  }

  const std::vector<Motion> moves = moves_of_pieces(puzzle_);
  std::size_t work = 0;
  for (const Piece& piece : pieces) work += board.size() * piece.cells.size() * moves.size();
  if (work > 50'000'000) refuse("the puzzle is too large: use a smaller board, or fewer pieces");

  ProblemBuilder builder;
  is_solid_ = Bounds::of(board).is_solid();
  for (const Cell cell : board) builder.add_primary(place_name(cell, is_solid_));
  const CellIndex index(board);
  for (std::size_t number = 0; number < pieces.size(); ++number) {
    const Piece& piece = pieces[number];
    std::vector<Use> uses;
    if (piece.times != any_number) uses.emplace_back(builder.add_primary(piece.name, piece.times));
    uses.resize(uses.size() + piece.cells.size(), 0);
    for (const Shape& shape : orientations(piece.cells, moves)) {
      for (const Cell start : board) {
        auto use = uses.end() - std::ssize(shape);
        const auto covers = [&](Cell cell) {
          const std::optional<Item> item = index.find(start + cell);
          use++->item = item.value_or(0);
          return item.has_value();
        };
        if (!std::ranges::all_of(shape, covers)) continue;
        builder.add_option(std::span<const Use>(uses));
        pieces_.push_back(number);
      }
    }
    if (obstacle_.empty() && piece.times.min > 0 && (pieces_.empty() || pieces_.back() != number)) {
      obstacle_ = "piece " + quote(piece.name) + " fits nowhere on the board";
    }
  }
  // An item in no option ends any search at once.
  if (has_wrong_area) builder.add_primary("the-right-area");
  return builder.build();
}

Shape Tiling::cells(Option option) const {
  Shape covered;
  for (const Use use : problem_.uses(option)) {
    if (use.item < puzzle_.board.size()) covered.push_back(puzzle_.board[use.item]);
  }
  return covered;
}

std::vector<std::vector<Option>> Tiling::symmetries() const {
  if (pieces_.size() > 100'000) {
    refuse("the puzzle is too large for classes: the limit is 100,000 placements");
  }
  const auto key_of = [](std::size_t piece, Shape shape) {
    std::sort(shape.begin(), shape.end());
    return std::pair(piece, std::move(shape));
  };
  std::map<std::pair<std::size_t, Shape>, Option> options;
  for (Option option = 0; option < pieces_.size(); ++option) {
    options[key_of(pieces_[option], cells(option))] = option;
  }
  const Bounds bounds = Bounds::of(puzzle_.board);
  const CellIndex index(puzzle_.board);
  std::set<std::vector<Option>> found;
  for (const Motion& motion : motions(bounds.is_solid(), true)) {
    const Shape moved = motion.apply(puzzle_.board);
    const Cell shift = bounds.low - Bounds::of(moved).low;
    if (!std::ranges::all_of(moved, [&](Cell cell) { return index.find(cell + shift).has_value(); })) {
      continue;
    }
    const std::optional<std::vector<std::size_t>> new_pieces = images_of_pieces(puzzle_, motion);
    if (!new_pieces) continue;
    std::vector<Option> images;
    for (Option option = 0; option < pieces_.size(); ++option) {
      Shape image = motion.apply(cells(option));
      for (Cell& cell : image) cell = cell + shift;
      images.push_back(options.at(key_of((*new_pieces)[pieces_[option]], std::move(image))));
    }
    found.insert(std::move(images));
  }
  return {found.begin(), found.end()};
}

}  // namespace dlx::tiling
