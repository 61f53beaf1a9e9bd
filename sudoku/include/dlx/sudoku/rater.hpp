// Solves puzzles as a person would, to rate them or to explain them.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

/// From the easiest to the hardest. The definitions and their ratings are Sudoku Explainer's.
enum class Technique : std::uint8_t {
  none,  ///< The grid is full already.
  full_house,
  hidden_single,
  direct_pointing,
  direct_claiming,
  direct_hidden_pair,
  naked_single,
  direct_hidden_triple,
  pointing,
  claiming,
  naked_pair,
  x_wing,
  hidden_pair,
  naked_triple,
  swordfish,
  hidden_triple,
  xy_wing,
  xyz_wing,
  unique_rectangle,
  unique_loop,
  naked_quad,
  jellyfish,
  hidden_quad,
  bug,
  aligned_pair,
  x_cycle,
  y_cycle,
  x_chain,
  mixed_cycle,
  forcing_chain,
  aligned_triple,
  nishio,
  multiple_chains,
  dynamic_chains,
  nested_chains,  ///< Anything harder. No step uses it, and the rating is only a lower bound.
};

/// The enumerator's name, with hyphens.
std::string_view to_string(Technique technique);

/// Both ends are included.
struct RatingRange {
  double lowest = 0;
  double highest = std::numeric_limits<double>::infinity();
};

/// The grades of Sudoku Exchange: ratings below 1.5, below 2.5, below 5.0, and the rest.
enum class Grade : std::uint8_t { easy, medium, hard, diabolical };

/// The enumerator's name.
std::string_view to_string(Grade grade);
Grade grade_of(double rating);
RatingRange ratings_of(Grade grade) noexcept;

/// A puzzle's hardest step. Equivalent puzzles (see symmetry.hpp) have the same difficulty.
struct Difficulty {
  Status status = Status::unsolvable;  ///< The rest means nothing unless this is `unique`.
  double rating = 0;                   ///< With one decimal.
  Technique technique = Technique::none;

  /// If not, the rating is only a lower bound.
  [[nodiscard]] bool is_exact() const { return technique != Technique::nested_chains; }

  /// Whether the true rating is surely in the range. Above a lower bound, it could be anything up to 12.
  [[nodiscard]] bool is_within(RatingRange range) const;
};

struct Candidate {
  Cell cell;
  Digit digit;

  friend bool operator==(Candidate, Candidate) = default;
};

struct Step {
  Technique technique = Technique::none;
  double rating = 0;
  std::vector<Candidate> place;      ///< The candidates that these rule out directly are not listed.
  std::vector<Candidate> eliminate;  ///< In reading order.
  std::vector<Cell> because;         ///< The cells that the reasoning uses, in reading order.
  std::string text;
};

/// The steps fill the grid, unless the technique is `nested_chains`.
struct Explanation : Difficulty {
  std::vector<Step> steps;
};

/// Only one thread may use it at a time; make one for each thread.
class Rater {
 public:
  static constexpr int max_size = 16;

  /// The timeout applies twice to each puzzle: to proving that it has one solution, and to finding its steps.
  /// Throws std::invalid_argument above `max_size`, for a Latin square, for any constraint, or if the engine
  /// does not support these rules.
  explicit Rater(const Rules& rules = Rules(), const SolverOptions& options = {});
  Rater(Rater&&) noexcept;
  Rater& operator=(Rater&&) noexcept;
  ~Rater();

  /// Overwrites `difficulties` with one for each puzzle. Once a puzzle proves harder than `highest`, it gets
  /// some rating above that, which may be too low, and the rest of the work is saved.
  /// Throws std::invalid_argument for puzzles that do not fit the rules' size.
  void rate(const Puzzles& puzzles, std::vector<Difficulty>& difficulties,
            double highest = RatingRange().highest);

  /// Like `rate`, but also gives the steps. Their text writes digit d as `symbols[d - 1]`, or as a number if
  /// `symbols` is empty. Also throws std::invalid_argument if there are fewer symbols than digits.
  void explain(const Puzzles& puzzles, std::vector<Explanation>& explanations, std::string_view symbols = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku
