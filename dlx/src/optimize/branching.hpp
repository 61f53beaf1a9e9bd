// Chooses the question that divides a node in two.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "optimize/node_evaluator.hpp"

namespace dlx {

/// Is this option in the solution? Or, after Ryan and Foster (1981): does one option cover both these rows?
/// The first must be covered once more and the second at most once, so either answer only drops options.
struct Question {
  static constexpr Row no_row = std::numeric_limits<Row>::max();

  std::uint32_t first = 0;  ///< An option, or a row.
  Row second = no_row;

  [[nodiscard]] bool is_about_option() const { return second == no_row; }

  /// Whether the answer takes `option` out of the live ones. Yes to an option also chooses it.
  [[nodiscard]] bool drops(bool answer, Option option, const Rows& rows) const;
};

/// Prefers the question whose two answers both raise the bound most. It probes a question until it has
/// seen it often enough to predict that: reliability branching, after Achterberg, Koch and Martin (2005).
class Brancher {
 public:
  struct Choice {
    Question question;
    double level = 0;               ///< How far the relaxation says yes, from 0 to 1.
    std::array<double, 2> gains{};  ///< Expected, for no and yes.
  };

  /// For a node that `evaluator` has left standing. A gain of `enough` would end a branch.
  Choice choose(Evaluator& evaluator, double enough, Run& run);

  void learn(const Choice& choice, bool answer, double gain);

 private:
  /// Gains for each unit by which an answer moved the level.
  struct History {
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
  };

  void list_questions(const Remainder& node, const Program& program, std::span<const double> levels,
                      Run& run);
  void predict(Choice& choice) const;
  [[nodiscard]] bool is_familiar(Question question) const;

  std::vector<Choice> choices_;
  std::unordered_map<std::uint64_t, History> histories_;
  History overall_;
  Table<Program::Column> users_;
  std::vector<double> shared_;
};

}  // namespace dlx
