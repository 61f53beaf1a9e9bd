// Aligned pair and triple exclusion.
//
// A candidate, the target, is eliminated if it rules out every way to fill one or two other cells, the base.
// A filling is ruled out if it repeats the target's digit in a house, or if together with the target it uses
// up every digit of an excluder: a cell that sees both the target and the base.
#include <algorithm>
#include <utility>

#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

/// For a base of one cell, `left` and `right` are the same.
class AlignedBase {
 public:
  /// The `excluders` see the base, and have no more digits than the base and a target can use up.
  AlignedBase(const TechniqueContext& context, Cell left, Cell right, const CellSet& excluders)
      : context_(context), board_(context.board), left_(left), right_(right), excluders_(excluders) {}

  void find_targets() {
    const Mask in_base = board_.digits(left_) | board_.digits(right_);
    for (const Cell cell : excluders_) {
      useful_[useful_count_] = cell;
      useful_count_ += static_cast<int>(at_most_one(board_.digits(cell) & ~in_base));
    }
    if (useful_count_ < 2) return;  // With one, the pattern is a naked set or a wing.
    for (const int digit : each(excluding_digits())) {
      for (const Cell cell : excluding_cells(bit(digit))) {
        if (has(board_.digits(cell), digit) && is_aligned(cell)) report(cell, digit);
      }
    }
  }

 private:
  /// Calls `visit(left digit, right digit)` for as long as it returns true.
  template <class Visitor>
  void for_each_filling(Visitor visit) const {
    const bool may_repeat = !context_.geometry.peers(left_).has(right_);
    for (const int left : each(board_.digits(left_))) {
      const Mask allowed = left_ == right_ ? bit(left) : may_repeat ? ~0 : ~bit(left);
      for (const int right : each(board_.digits(right_) & allowed)) {
        if (!visit(bit(left), bit(right))) return;
      }
    }
  }

  [[nodiscard]] std::span<const Cell> useful() const { return std::span(useful_).first(useful_count_); }

  /// The digits that would rule out every filling if the target saw every cell. Usually there are none.
  [[nodiscard]] Mask excluding_digits() const {
    Mask excluding = bit(context_.geometry.size()) - 1;
    for_each_filling([&](Mask left, Mask right) {
      Mask rules_out = left | right;
      for (const Cell excluder : useful()) {
        const Mask rest = board_.digits(excluder) & ~(left | right);
        rules_out |= rest == 0 ? ~0 : at_most_one(rest) ? rest : 0;
      }
      return (excluding &= rules_out) != 0;
    });
    return excluding;
  }

  /// The cells from which `digit` does rule out every filling.
  [[nodiscard]] CellSet excluding_cells(Mask digit) const {
    const Geometry& geometry = context_.geometry;
    CellSet excluding;
    for (const Cell excluder : useful()) excluding |= geometry.peers(excluder);
    excluding.remove(left_);
    excluding.remove(right_);
    for_each_filling([&](Mask left, Mask right) {
      CellSet rules_out;
      if (left == digit) rules_out |= geometry.peers(left_);
      if (right == digit) rules_out |= geometry.peers(right_);
      for (const Cell excluder : useful()) {
        if (is_emptied(excluder, left | right | digit)) rules_out |= geometry.peers(excluder);
      }
      return !(excluding &= rules_out).empty();
    });
    return excluding;
  }

  [[nodiscard]] bool is_emptied(Cell excluder, Mask taken) const {
    return (board_.digits(excluder) & ~taken) == 0;
  }

  /// Sudoku Explainer needs two excluders, and in a triple, a cell of up to 3 digits that sees another.
  [[nodiscard]] bool is_aligned(Cell target) const {
    if (!(excluders_ & context_.geometry.peers(target)).has_several()) return false;
    if (left_ == right_) return true;
    const CellSet triple{left_, right_, target};
    return std::ranges::any_of(std::array{left_, right_, target}, [&](Cell cell) {
      return count(board_.digits(cell)) <= 3 && !(triple & context_.geometry.peers(cell)).empty();
    });
  }

  void report(Cell target, int digit) const {
    context_.collector.eliminate(target, bit(digit));
    context_.collector.end_step({context_.technique}, [&](StepText& text) {
      text.write("If {} is {}, nothing fits {}", target, digit_name(digit), Cells{{left_, right_}});
      std::string_view separator = ": ";
      for_each_filling([&](Mask left, Mask right) {
        text.write(std::exchange(separator, "; "));
        left_ == right_ ? text.write("{}", Digits{left})
                        : text.write("{} with {}", Digits{left}, Digits{right});
        write_reason(target, left | right | bit(digit), text);
        return true;
      });
      text.write(". That cannot be");
    });
  }

  void write_reason(Cell target, Mask taken, StepText& text) const {
    for (const Cell excluder : excluders_& context_.geometry.peers(target)) {
      if (is_emptied(excluder, taken)) return text.write(" leaves no digit for {}", excluder);
    }
    text.write(" clashes with {}", target);
  }

  const TechniqueContext& context_;
  const Board& board_;
  Cell left_;
  Cell right_;
  const CellSet& excluders_;
  std::array<Cell, max_cells> useful_;  ///< The excluders with at most one digit that the base lacks.
  int useful_count_ = 0;
};

}  // namespace

void find_aligned_exclusions(const TechniqueContext& context) {
  const CellSet open = context.board.cells_with(2);
  const CellSet narrow = context.board.cells_with(2, context.size);
  CellSet later = open;
  for (const Cell left : open) {
    later.remove(left);
    const CellSet seen = narrow & context.geometry.peers(left);
    if (!seen.has_several()) continue;
    for (const Cell right : context.size == 2 ? CellSet{left} : later) {
      const CellSet excluders = seen & context.geometry.peers(right);
      if (excluders.has_several()) AlignedBase(context, left, right, excluders).find_targets();
    }
  }
}

}  // namespace dlx::sudoku::rate
