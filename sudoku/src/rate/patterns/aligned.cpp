// Aligned pair and triple exclusion.
//
// A candidate, the victim, goes if it suits no way to fill one or two other cells, the base. A filling is
// ruled out if it repeats the victim's digit in a house, or if with the victim it takes every digit of a
// witness: a cell that sees both the victim and the base.
#include <algorithm>
#include <utility>

#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

/// A base of one cell has it twice.
class AlignedBase {
 public:
  /// `witnesses` see the base, and have no more digits than the base and a victim can take.
  AlignedBase(const Hunt& hunt, Cell left, Cell right, const CellSet& witnesses)
      : hunt_(hunt), board_(hunt.board), left_(left), right_(right), witnesses_(witnesses) {}

  void find_victims() {
    const Mask in_base = board_.digits(left_) | board_.digits(right_);
    for (const Cell cell : witnesses_) {
      useful_[useful_count_] = cell;
      useful_count_ += static_cast<int>(at_most_one(board_.digits(cell) & ~in_base));
    }
    if (useful_count_ < 2) return;  // With one, the pattern is a naked set or a wing.
    for (const int digit : each(threatened_digits())) {
      for (const Cell cell : threatened_cells(bit(digit))) {
        if (has(board_.digits(cell), digit) && is_aligned(cell)) report(cell, digit);
      }
    }
  }

 private:
  /// Calls `visit(left digit, right digit)` for as long as it returns true.
  template <class Visitor>
  void for_each_filling(Visitor visit) const {
    const bool may_repeat = !hunt_.geometry.peers(left_).has(right_);
    for (const int left : each(board_.digits(left_))) {
      const Mask allowed = left_ == right_ ? bit(left) : may_repeat ? ~0 : ~bit(left);
      for (const int right : each(board_.digits(right_) & allowed)) {
        if (!visit(bit(left), bit(right))) return;
      }
    }
  }

  [[nodiscard]] std::span<const Cell> useful() const { return std::span(useful_).first(useful_count_); }

  /// The digits that would rule out every filling, from a cell that saw everything. Mostly there are none.
  [[nodiscard]] Mask threatened_digits() const {
    Mask threatened = bit(hunt_.geometry.size()) - 1;
    for_each_filling([&](Mask left, Mask right) {
      Mask fatal = left | right;
      for (const Cell witness : useful()) {
        const Mask rest = board_.digits(witness) & ~(left | right);
        fatal |= rest == 0 ? ~0 : at_most_one(rest) ? rest : 0;
      }
      return (threatened &= fatal) != 0;
    });
    return threatened;
  }

  /// The cells from which `digit` does rule out every filling.
  [[nodiscard]] CellSet threatened_cells(Mask digit) const {
    const Geometry& geometry = hunt_.geometry;
    CellSet threatened;
    for (const Cell witness : useful()) threatened |= geometry.peers(witness);
    threatened.remove(left_);
    threatened.remove(right_);
    for_each_filling([&](Mask left, Mask right) {
      CellSet fatal;
      if (left == digit) fatal |= geometry.peers(left_);
      if (right == digit) fatal |= geometry.peers(right_);
      for (const Cell witness : useful()) {
        if (is_emptied(witness, left | right | digit)) fatal |= geometry.peers(witness);
      }
      return !(threatened &= fatal).empty();
    });
    return threatened;
  }

  [[nodiscard]] bool is_emptied(Cell witness, Mask taken) const {
    return (board_.digits(witness) & ~taken) == 0;
  }

  /// The scale asks for two witnesses, and in a triple, for a cell of up to three digits that sees another.
  [[nodiscard]] bool is_aligned(Cell victim) const {
    if (!(witnesses_ & hunt_.geometry.peers(victim)).has_several()) return false;
    if (left_ == right_) return true;
    const CellSet triple{left_, right_, victim};
    return std::ranges::any_of(std::array{left_, right_, victim}, [&](Cell cell) {
      return count(board_.digits(cell)) <= 3 && !(triple & hunt_.geometry.peers(cell)).empty();
    });
  }

  void report(Cell victim, int digit) const {
    hunt_.findings.eliminate(victim, bit(digit));
    hunt_.findings.conclude({hunt_.technique}, [&](Account& account) {
      account.say("If {} is {}, nothing fits {}", victim, the(digit), Cells{{left_, right_}});
      std::string_view separator = ": ";
      for_each_filling([&](Mask left, Mask right) {
        account.say(std::exchange(separator, "; "));
        left_ == right_ ? account.say("{}", Digits{left})
                        : account.say("{} with {}", Digits{left}, Digits{right});
        say_fault(victim, left | right | bit(digit), account);
        return true;
      });
      account.say(". That cannot be");
    });
  }

  void say_fault(Cell victim, Mask taken, Account& account) const {
    for (const Cell witness : witnesses_& hunt_.geometry.peers(victim)) {
      if (is_emptied(witness, taken)) return account.say(" leaves no digit for {}", witness);
    }
    account.say(" clashes with {}", victim);
  }

  const Hunt& hunt_;
  const Board& board_;
  Cell left_;
  Cell right_;
  const CellSet& witnesses_;
  std::array<Cell, max_cells> useful_;  ///< The witnesses that have at most one digit which the base lacks.
  int useful_count_ = 0;
};

}  // namespace

void find_aligned_exclusions(const Hunt& hunt) {
  const CellSet open = hunt.board.cells_with(2);
  const CellSet narrow = hunt.board.cells_with(2, hunt.size);
  CellSet later = open;
  for (const Cell left : open) {
    later.remove(left);
    const CellSet seen = narrow & hunt.geometry.peers(left);
    if (!seen.has_several()) continue;
    for (const Cell right : hunt.size == 2 ? CellSet{left} : later) {
      const CellSet witnesses = seen & hunt.geometry.peers(right);
      if (witnesses.has_several()) AlignedBase(hunt, left, right, witnesses).find_victims();
    }
  }
}

}  // namespace dlx::sudoku::logic
