// What makes a grid correct: its size, its houses, and any further constraints. A house is a set of cells,
// such as a row, a column or a box, that must hold every digit once.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

struct BoxShape {
  int rows;
  int columns;

  friend bool operator==(BoxShape, BoxShape) = default;
};

/// Variants combine: `Variant::diagonal | Variant::windoku` asks for both.
enum class Variant {
  none = 0,
  diagonal = 1,     ///< Both long diagonals are houses too.
  windoku = 2,      ///< So are the box-shaped windows that lie one cell apart and one cell from the edge.
  anti_knight = 4,  ///< Cells that are a knight's move apart differ.
  anti_king = 8,    ///< So do cells that touch at a corner.
  disjoint = 16,    ///< So do cells in the same place of their boxes.
  latin = 32,       ///< There are no boxes.
};

constexpr Variant operator|(Variant a, Variant b) {
  return static_cast<Variant>(static_cast<int>(a) | static_cast<int>(b));
}

constexpr bool includes(Variant all, Variant some) { return (all | some) == all; }

/// One use of a rule, such as `{"Cage", 3, {0, 1}}`. The name, the number and the cells mean what they do in
/// the notation that `read_variant` reads. A clue beside the grid lists its whole row or column, beginning at
/// the clue. `Indexing` has its letter for a number, such as 'R'.
struct Constraint {
  std::string name;
  int number = 0;
  std::vector<Cell> cells{};
  std::vector<int> digits{};  ///< Only for `Quad`.

  friend bool operator==(const Constraint&, const Constraint&) = default;
};

/// Two cells that must differ but hold the same digit; `first` comes before `second`.
struct Clash {
  Cell first;
  Cell second;
};

/// Constructors throw std::invalid_argument, with a message for users, for an impossible size or shape.
class Rules {
 public:
  static constexpr int min_size = 4;
  static constexpr int max_size = 25;

  /// Boxes are as square as possible, and wider than tall.
  explicit Rules(int size = 9, Variant variant = Variant::none);
  explicit Rules(BoxShape box, Variant variant = Variant::none);

  /// Irregular regions in place of boxes: one character for each cell, the same within a region.
  static Rules jigsaw(std::string_view regions, Variant variant = Variant::none);

  /// A copy of these rules with more constraints. All the constraints together may list up to 20,000 cells.
  [[nodiscard]] Rules with(const std::vector<Constraint>& constraints) const;

  /// The number of digits, rows and columns.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size_) * size_; }

  /// Nothing for a jigsaw or a Latin square.
  [[nodiscard]] std::optional<BoxShape> box() const { return box_; }

  /// Whether every one of these variants applies.
  [[nodiscard]] bool has(Variant variants) const { return includes(variant_, variants); }

  /// Whether this is 9x9 with 3x3 boxes and no other rule.
  [[nodiscard]] bool classic() const {
    return box_ == BoxShape{3, 3} && variant_ == Variant::none && houses_suffice();
  }

  /// Whether the houses are the only rules. Relabelling the digits of a correct grid then keeps it correct.
  [[nodiscard]] bool houses_suffice() const { return constraints_.empty(); }

  /// Every rule besides the houses, including those of variants such as `anti_knight`.
  [[nodiscard]] const std::vector<Constraint>& constraints() const& { return constraints_; }

  /// Rows, columns, any boxes or regions, diagonals, then windows. Each lists its cells in reading order.
  [[nodiscard]] const std::vector<std::vector<Cell>>& houses() const& { return houses_; }

  /// The indices in `houses()` of those that contain `cell`, rising.
  [[nodiscard]] std::span<const int> houses_of(Cell cell) const& { return houses_of_[cell]; }

  // A temporary gives copies, so that `for (auto& house : Rules().houses())` is safe.
  [[nodiscard]] std::vector<std::vector<Cell>> houses() const&& { return houses_; }
  [[nodiscard]] std::vector<Constraint> constraints() const&& { return constraints_; }
  [[nodiscard]] std::vector<int> houses_of(Cell cell) const&& { return houses_of_[cell]; }

  /// The clash that is met first in reading order, if any.
  /// Throws std::invalid_argument for a grid that does not fit the size.
  [[nodiscard]] std::optional<Clash> find_clash(GridView grid) const;

  /// The index of the first constraint that a full grid breaks, if any. The houses are not looked at.
  /// With any constraint, throws std::invalid_argument for a grid that has a blank or does not fit the size.
  [[nodiscard]] std::optional<std::size_t> find_breach(GridView grid) const;

  /// Equal rules have the same boxes or regions, whatever the regions were called, the same variants,
  /// and the same constraints in the same order.
  friend bool operator==(const Rules&, const Rules&) = default;

 private:
  Rules(int size, std::optional<BoxShape> box, const std::vector<std::vector<Cell>>& regions,
        Variant variant);
  void add_house(std::vector<Cell> house);
  void add_constraint(const Constraint& constraint);

  int size_;
  std::optional<BoxShape> box_;
  Variant variant_;
  std::vector<std::vector<Cell>> houses_;
  std::vector<std::vector<int>> houses_of_;
  std::vector<Constraint> constraints_;
};

}  // namespace dlx::sudoku
