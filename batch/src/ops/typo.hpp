// `typo`: which stored solutions are keys, and which repairs are sure enough to be made.
#pragma once

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <dlx/sudoku/variants.hpp>
#include <map>
#include <vector>

#include "ops/status.hpp"

namespace dlx::batch::ops {

inline constexpr sudoku::Slips all_slips{.digit = true, .move = true, .swap = true};

/// A move takes a clue to a blank cell, and a grid of candidates has no blank cells.
inline constexpr const char* moves_need_givens =
    "the slip 'move' needs puzzles written as givens, not as candidates (pencil marks)";

/// A key is a solution that is trusted to be right, like an answer key.
enum class Keys {
  none,      ///< A stored solution only stops a repair that contradicts it.
  stored,    ///< A stored solution that is a correct grid is the key; other records go without.
  required,  ///< The user says that every puzzle has a key, so a record without one is malformed.
};

struct TypoRequest {
  sudoku::TypoOptions search{.slips = all_slips};
  Keys keys = Keys::stored;
  bool guesses = false;      ///< Repairs that nothing confirms are made too.
  bool needs_moves = false;  ///< The user has asked for moves, so a puzzle of candidates is malformed.
};

struct KeyTypos {
  std::vector<sudoku::Change> changes;
  bool clear_the_puzzle;      ///< With these changes, the key is the puzzle's only solution.
  std::string broken_rule{};  ///< In place of changes, where that rule may be what is wrong.
};

/// Serves one thread at a time.
class TypoChecker {
 public:
  TypoChecker(const sudoku::Rules& rules, const TypoRequest& request);

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored. The calls below
  /// refer to these puzzles, which must stay valid.
  void check(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions);

  [[nodiscard]] Status status(std::size_t index) const {
    using enum Status;
    static constexpr std::array by_finding{ok, typo, ambiguous, multiple, unrepairable, timeout};
    return is_refused(index) ? malformed : by_finding[static_cast<std::size_t>(diagnoses_[index].finding)];
  }

  [[nodiscard]] const sudoku::Diagnosis& diagnosis(std::size_t index) const { return diagnoses_[index]; }

  /// The smallest repairs that change a number in a rule. The diagnosis has those that change clues.
  [[nodiscard]] std::span<const sudoku::RuleChange> rule_typos(std::size_t index) const {
    const auto found = rule_typos_.find(index);
    return found != rule_typos_.end() ? std::span(found->second.changes)
                                      : std::span<const sudoku::RuleChange>();
  }

  /// For an `unrepairable` puzzle with a key: the clues that differ from it. Otherwise empty.
  [[nodiscard]] std::vector<sudoku::Change> disagreements(std::size_t index) const;

  /// Null unless the stored solution is not a correct grid, and its wrong cells or a rule that it breaks are
  /// known.
  [[nodiscard]] const KeyTypos* key_typos(std::size_t index) const {
    const auto found = key_typos_.find(index);
    return found != key_typos_.end() ? &found->second : nullptr;
  }

  /// Whether the stored solution is a correct grid.
  [[nodiscard]] bool has_solution(std::size_t index) const {
    return !keys_.empty() && keys_[index][0] != sudoku::blank;
  }
  [[nodiscard]] bool has_key(std::size_t index) const {
    return request_.keys != Keys::none && has_solution(index);
  }

  /// Returns `fixed`, with the givens in `repaired`. Otherwise the puzzle must stay as it is, and this
  /// returns `unconfirmed`, `contradicted`, or its status. If the puzzle has `rule_typos`, then `variant`
  /// must be its text, and the repair is made there.
  Status fix(std::size_t index, sudoku::Grid& repaired, std::string& variant) const;

 private:
  struct RuleTypos {
    std::vector<sudoku::RuleChange> changes;
    bool was_sound;  ///< The puzzle has exactly one solution without any of them.
  };

  [[nodiscard]] bool is_refused(std::size_t index) const {
    return (request_.keys == Keys::required && !has_key(index)) ||
           (request_.needs_moves && !puzzles_->exclusions.empty() &&
            !puzzle_at(*puzzles_, index).exclusions.empty());
  }
  [[nodiscard]] bool is_confirmed(std::size_t index, sudoku::GridView repaired) const;
  std::vector<sudoku::Change> typos_within(sudoku::GridView key);
  void find_key_typos(const sudoku::Grids& solutions);
  void find_rule_typos(std::size_t index, sudoku::GridView stored);
  Status fix_rule(std::size_t index, std::string& variant) const;

  sudoku::Rules rules_;
  TypoRequest request_;
  sudoku::TypoFinder finder_;

  // Made when a stored solution is first found to be wrong. That may be in every cell, so the search for its
  // typos does not follow the user's limit, which could make it endless.
  std::optional<sudoku::TypoFinder> key_finder_;
  std::optional<sudoku::Solver> solver_;

  const sudoku::Puzzles* puzzles_ = nullptr;
  sudoku::Grids keys_;  ///< The stored solutions, all blank where they are not correct grids.
  std::vector<sudoku::Diagnosis> diagnoses_;
  std::map<std::size_t, KeyTypos> key_typos_;
  std::map<std::size_t, RuleTypos> rule_typos_;
};

}  // namespace dlx::batch::ops
