// What makes a grid correct: its size, and the houses that must each hold every digit once.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

struct BoxShape {
  int rows;
  int columns;

  friend bool operator==(BoxShape, BoxShape) = default;
};

enum class Variant {
  none,
  diagonal,  ///< Both long diagonals are houses too.
  windoku,   ///< So are the box-shaped windows that lie one cell apart and one cell from the edge.
};

/// Two cells of one house that hold the same digit; `first` comes before `second`.
struct Clash {
  Cell first;
  Cell second;
};

/// Constructors throw std::invalid_argument, with a message for users, where no such grid exists.
class Rules {
 public:
  static constexpr int min_size = 4;
  static constexpr int max_size = 25;

  /// Boxes are as square as possible, and wider than tall.
  explicit Rules(int size = 9, Variant variant = Variant::none);
  explicit Rules(BoxShape box, Variant variant = Variant::none);

  /// Irregular regions in place of boxes: one character for each cell, the same within a region.
  static Rules jigsaw(std::string_view regions, Variant variant = Variant::none);

  /// The number of digits, rows and columns.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size_) * size_; }

  /// Nothing for a jigsaw.
  [[nodiscard]] std::optional<BoxShape> box() const { return box_; }

  /// Whether this is 9x9 with 3x3 boxes and no variant.
  [[nodiscard]] bool classic() const { return box_ == BoxShape{3, 3} && houses_.size() == 27; }

  /// Rows, columns, boxes or regions, then those of the variant. Each lists its cells in reading order.
  [[nodiscard]] const std::vector<std::vector<Cell>>& houses() const { return houses_; }

  /// The indices in `houses()` of those that contain `cell`, rising.
  [[nodiscard]] std::span<const int> houses_of(Cell cell) const { return houses_of_[cell]; }

  /// The clash that is met first in reading order, if any.
  /// Throws std::invalid_argument for a grid that does not fit the size.
  [[nodiscard]] std::optional<Clash> find_clash(GridView grid) const;

 private:
  Rules(int size, std::optional<BoxShape> box, const std::vector<std::vector<Cell>>& regions,
        Variant variant);
  void add_house(std::vector<Cell> house);

  int size_;
  std::optional<BoxShape> box_;
  std::vector<std::vector<Cell>> houses_;
  std::vector<std::vector<int>> houses_of_;
};

}  // namespace dlx::sudoku
