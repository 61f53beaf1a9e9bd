// Chooses how to divide a node of the LP tree in two.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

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
  [[nodiscard]] bool drops(bool up, Option option, const Rows& rows) const {
    if (is_on_option()) return option == first;
    int covered = 0;
    for (const Row row : rows.of(option)) covered += row == first || row == second ? 1 : 0;
    return covered == (up ? 1 : 2);
  }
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
  Candidate choose(NodeEvaluator& evaluator, double enough, SearchContext& context) {
    const NodeState& node = evaluator.node();
    const LinearProgram& program = evaluator.program();
    LpSolver& lp_solver = evaluator.lp_solver();
    const auto primals = lp_solver.primals();
    list_candidates(node, program, primals, context);
    if (candidates_.empty()) {
      const auto largest = std::ranges::max_element(primals.first(program.options.size()));
      return {{program.options[static_cast<std::size_t>(largest - primals.begin())]}, 1, {enough, 0}};
    }
    for (Candidate& candidate : candidates_) predict(candidate);
    std::ranges::stable_sort(candidates_, std::greater(),
                             [&](const Candidate& candidate) { return score(candidate, enough); });
    context.spend(200 * static_cast<Ticks>(candidates_.size()));

    const double base = lp_solver.estimate();
    const Candidate* best = nullptr;
    int strong_branchings = 0;
    int since_best = 0;
    for (Candidate& candidate : candidates_) {
      if (!is_reliable(candidate.decision)) {
        // Equal values usually mean the same options, and so an equivalent decision.
        const auto has_same_value = [&](const Candidate& other) { return other.primal == candidate.primal; };
        if (std::any_of(candidates_.data(), &candidate, has_same_value)) continue;
        if (++strong_branchings > max_strong_branchings) break;
        for (const bool up : {false, true}) {
          const auto fixed_value = [&](Column column) -> std::optional<double> {
            if (!candidate.decision.drops(up, program.options[column], node.rows())) return std::nullopt;
            return up && candidate.decision.is_on_option() ? 1 : 0;
          };
          candidate.gains[up] =
              std::min(lp_solver.estimate_with_fixed(fixed_value, strong_branching_sweeps, context) - base,
                       2 * enough);
          learn(candidate, up, candidate.gains[up]);
        }
      }
      if (best == nullptr || score(candidate, enough) > score(*best, enough)) {
        best = &candidate;
        since_best = 0;
      }
      if (++since_best > lookahead || std::ranges::min(best->gains) >= enough) break;
    }
    return *best;
  }

  void learn(const Candidate& candidate, bool up, double gain) {
    if (!is_fractional(candidate.primal)) return;
    for (Pseudocost* const pseudocost : {&pseudocosts_[key_of(candidate.decision)], &overall_}) {
      pseudocost->sums[up] += std::max(gain, 0.0) / distance_to(up, candidate.primal);
      ++pseudocost->counts[up];
    }
  }

 private:
  static constexpr double least_fraction = 0.03;
  static constexpr double reliable_count = 3;
  static constexpr int max_strong_branchings = 8;  // At one node.
  static constexpr int strong_branching_sweeps = 15;
  static constexpr int lookahead = 8;  // How many candidates are considered after the best so far.

  static bool is_fractional(double primal) { return primal > least_fraction && primal < 1 - least_fraction; }
  static std::uint64_t key_of(BranchDecision decision) {
    return std::uint64_t{decision.first} << 32 | decision.second;
  }
  static double distance_to(bool up, double primal) {
    return std::max(up ? 1 - primal : primal, least_fraction);
  }

  /// The product favours decisions whose weaker branch also raises the bound well.
  static double score(const Candidate& candidate, double enough) {
    const auto clamped = [&](double gain) { return std::clamp(gain, 1e-6 * enough, enough); };
    return clamped(candidate.gains[0]) * clamped(candidate.gains[1]);
  }

  /// The gains per unit of change in the primal value, down and up.
  struct Pseudocost {
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
  };

  /// For each row that needs one option, the candidate is the other row that shares that option most nearly
  /// half the time. If there are no such pairs, the candidates are the options with fractional values.
  void list_candidates(const NodeState& node, const LinearProgram& program, std::span<const double> primals,
                       SearchContext& context) {
    candidates_.clear();
    users_.group(program.rows.size(), [&](auto put) {
      for (Column column = 0; column < program.options.size(); ++column) {
        if (primals[column] == 0) continue;
        for (const Constraint constraint : program.entries[column]) put(constraint, column);
      }
    });
    shared_.assign(program.rows.size(), 0);
    for (Constraint first = 0; first < program.rows.size(); ++first) {
      if (program.right_sides[first] != 1 || node.need(program.rows[first]) != 1) continue;
      double total = 0;
      for (const Column column : users_[first]) {
        total += primals[column];
        for (const Constraint second : program.entries[column]) shared_[second] += primals[column];
        context.spend(static_cast<Ticks>(20 + 10 * program.entries[column].size()));
      }
      Candidate best;
      for (const Column column : users_[first]) {
        for (const Constraint second : program.entries[column]) {
          const double primal = std::exchange(shared_[second], 0);
          if (program.right_sides[second] != 1 || !is_fractional(primal) || total - primal < least_fraction) {
            continue;
          }
          if (second < first && node.need(program.rows[second]) == 1) continue;
          if (node.rows().is_clique(program.rows[second])) continue;
          if (std::abs(primal - 0.5) < std::abs(best.primal - 0.5)) {
            best = {{program.rows[first], program.rows[second]}, primal};
          }
        }
      }
      if (best.primal != 0) candidates_.push_back(best);
    }
    if (!candidates_.empty()) return;
    for (Column column = 0; column < program.options.size(); ++column) {
      if (is_fractional(primals[column])) candidates_.push_back({{program.options[column]}, primals[column]});
    }
  }

  void predict(Candidate& candidate) const {
    const auto found = pseudocosts_.find(key_of(candidate.decision));
    for (const bool up : {false, true}) {
      const Pseudocost& pseudocost =
          found != pseudocosts_.end() && found->second.counts[up] > 0 ? found->second : overall_;
      const double rate = pseudocost.counts[up] > 0 ? pseudocost.sums[up] / pseudocost.counts[up] : 1;
      candidate.gains[up] = rate * distance_to(up, candidate.primal);
    }
  }

  [[nodiscard]] bool is_reliable(BranchDecision decision) const {
    const auto found = pseudocosts_.find(key_of(decision));
    return found != pseudocosts_.end() && std::ranges::min(found->second.counts) >= reliable_count;
  }

  std::vector<Candidate> candidates_;
  std::unordered_map<std::uint64_t, Pseudocost> pseudocosts_;
  Pseudocost overall_;
  Table<Column> users_;
  std::vector<double> shared_;
};

}  // namespace dlx
