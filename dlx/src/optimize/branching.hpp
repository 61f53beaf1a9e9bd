// Chooses how to divide a node of the LP tree in two.
#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "optimize/node_evaluator.hpp"

namespace dlx {

/// A branch on one option, which the up branch chooses and the down branch excludes. Or a branch on two rows,
/// after Ryan and Foster (1981): one option covers both in the up branch, and none does in the down branch.
/// The first row must need one more option and the second allow at most one, so either branch only removes
/// options.
struct BranchDecision {
  static constexpr Row no_row = std::numeric_limits<Row>::max();

  std::uint32_t first = 0;  ///< An option, or a row.
  Row second = no_row;

  [[nodiscard]] bool is_on_option() const { return second == no_row; }

  /// Whether the branch removes `option` from the live ones. The up branch on an option also chooses it.
  [[nodiscard]] bool drops(bool up, Option option, const Rows& rows) const;
};

/// Prefers the decision whose two branches both raise the bound most. It tries a decision out by strong
/// branching until its pseudocosts are reliable: reliability branching, after Achterberg, Koch and Martin
/// (2005).
class Brancher {
 public:
  struct Candidate {
    BranchDecision decision;
    double primal = 0;              ///< The decision's value in the LP solution, from 0 to 1.
    std::array<double, 2> gains{};  ///< The expected rise of the bound, down and up.
  };

  /// For a node that `evaluator` has not pruned. A gain of `enough` would prune a branch.
  Candidate choose(NodeEvaluator& evaluator, double enough, SearchContext& context);

  void learn(const Candidate& candidate, bool up, double gain);

 private:
  /// The gains per unit of change in the primal value, down and up.
  struct Pseudocost {
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
  };

  void list_candidates(const NodeState& node, const LinearProgram& program, std::span<const double> primals,
                       SearchContext& context);
  void predict(Candidate& candidate) const;
  [[nodiscard]] bool is_reliable(BranchDecision decision) const;

  std::vector<Candidate> candidates_;
  std::unordered_map<std::uint64_t, Pseudocost> pseudocosts_;
  Pseudocost overall_;
  Table<Column> users_;
  std::vector<double> shared_;
};

}  // namespace dlx
