// Puzzles that carry their own rules: killers, thermometers, arrows, dots and the like.
#pragma once

#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dlx::sudoku {

struct VariantPuzzle {
  Rules rules;
  Puzzles clues;  ///< A batch of one.
  std::string title{};
  std::string ruleset{};  ///< The rules in prose, as f-puzzles has them. They may state more than `rules`.
  std::string author{};
  bool has_colours = false;  ///< Some cells are coloured, which may stand for a rule too.
};

/// Whether `text` looks like one of the formats that `read_variant` reads. It may still have errors.
bool is_variant(std::string_view text);

/// Reads the notation of Interactive Sudoku Solver, a killer in the form `3x3::k:`, the JSON of f-puzzles or
/// SudokuPad, or a link that holds the puzzle. The `more` variants are added to the puzzle's own rules.
/// Throws std::invalid_argument, with a message for users, for any error or any rule that is not supported.
VariantPuzzle read_variant(std::string_view text, Variant more = Variant::none);

/// The same text with new givens. Its format and everything else are kept, except that a killer in the form
/// `3x3::k:`, which cannot hold givens, becomes notation.
/// Throws std::invalid_argument as `read_variant` does, or if the givens do not fit the puzzle.
std::string with_givens(std::string_view text, GridView givens);

/// Names a rule that the clues break, and its cells, in words for users: "the clues break a rule: cage 6 at
/// r4c4 r4c5". Empty unless the clues in one rule's own cells are enough to break it.
std::string describe_breach(const Rules& rules, PuzzleView puzzle);

/// The name that messages give a rule, such as "little-killer".
std::string plain_name(const Constraint& constraint);

/// A repair of one number in a rule, such as a cage's sum.
struct RuleChange {
  Constraint before;
  Constraint after;
  int from;
  int to;
};

/// Every such repair that leaves the puzzle exactly one solution. If there is a `key`, it must be that one.
/// Nothing if time ran out or a stop was requested.
std::optional<std::vector<RuleChange>> find_rule_typos(const Rules& rules, PuzzleView puzzle,
                                                       GridView key = {}, const Limits& limits = {});

/// The same text with that repair made. Nothing if the change of one number cannot make it.
std::optional<std::string> with_rule_change(std::string_view text, const RuleChange& change);

/// The solution stored in JSON, or in a link to it, as it is written there: a list of numbers or a
/// string of digits. Empty if there is none, or if the text has errors.
std::string embedded_solution(std::string_view text);

/// The puzzle in the notation that `read_variant` reads, without spaces. Windows and disjoint sets on boxes
/// of an unusual shape are written as `AllDifferent`. Throws std::invalid_argument unless the clues fit.
std::string to_notation(const Rules& rules, GridView givens, std::span<const Exclusion> exclusions = {});

/// A drawing of the puzzle, by default with a caption for each kind of rule. A `solution` fills the blanks in
/// another colour. `symbols` has a character for each digit, in place of its number. Throws
/// std::invalid_argument for grids or symbols that do not fit the rules.
std::string to_svg(const VariantPuzzle& puzzle, GridView solution = {}, std::string_view symbols = {},
                   bool with_captions = true);

/// Which rules `invent` makes anew for each puzzle.
struct Fresh {
  bool cages = false;    ///< Killer cages. The puzzle then has no givens.
  bool regions = false;  ///< Jigsaw regions, in place of any boxes.
};

struct Invention {
  VariantPuzzle puzzle;
  Grid solution;
};

/// Puzzle `number` of the seed's sequence, with exactly one solution; nothing if time ran out or a stop was
/// requested. Throws as a Generator does, and also throws std::invalid_argument if cages are combined with a
/// clue count, a symmetry or a rating.
std::optional<Invention> invent(const Rules& rules, Fresh fresh, const GeneratorOptions& options,
                                std::uint64_t number);

}  // namespace dlx::sudoku
