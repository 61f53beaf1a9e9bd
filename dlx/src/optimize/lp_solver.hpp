// Solves a node's linear program roughly and quickly, in floating point. Nothing here has to be right:
// its prices go through an Appraisal, and its levels only suggest where to branch.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "optimize/appraisal.hpp"

namespace dlx {

/// The method of multipliers, by coordinate descent. Each equation pulls its price away from an anchor like
/// a spring, by `stiffness` times its shortfall. A sweep gives each column in turn the level at which its
/// margin is 0, if it can, and then the anchors follow the prices. At rest, no equation falls short and
/// both levels and prices are optimal. Sweeps visit only a working set: the columns that are nearly in use.
class Relaxation {
 public:
  using Column = Program::Column;
  using FixedLevel = std::function<std::optional<double>(Column)>;

  /// Where one program's iteration stood, for a similar one to start from.
  struct Start {
    std::vector<double> prices;  ///< Of each row.
    std::vector<std::pair<Option, double>> levels;
    double stiffness = 1;
  };

  /// If the anchors stay at 0, and there are no costs, it only makes the shortfalls' squares least, and the
  /// prices are the shortfalls.
  enum class Anchors { follow, stay };

  Relaxation(const Model& model, Anchors anchors) : anchors_(anchors), level_of_(model.uses.size()) {}

  /// The program must outlive the calls that follow.
  void load(const Program& program, const Start& start);
  void save(Start& start) const;

  /// Chooses the working set: columns in use, and those whose margin a spring could soon take up.
  void focus(const Appraisal& appraisal, Run& run);
  void sweep(int times, Run& run);

  /// Stiff springs move prices quickly, and soft ones move levels. This shifts the balance to what lags.
  void tune();

  /// An estimate of the least cost if each option of the working set were at the level that
  /// `fixed_level(column)` gives, where it gives one. Changes nothing.
  double probe(const FixedLevel& fixed_level, int sweeps, Run& run);

  [[nodiscard]] double estimate() const { return value(now_); }
  [[nodiscard]] double worst_shortfall() const;
  [[nodiscard]] std::span<const double> prices() const { return now_.prices; }
  [[nodiscard]] std::span<const double> levels() const { return levels_; }

 private:
  struct Member {
    const Program::Equation* entries;
    std::uint32_t length;
    Column column;
    double cost;
    double level;
    double limit;
    double give;  ///< The change of level for each unit of margin.
  };

  struct State {
    std::vector<double> anchors;
    std::vector<double> prices;  ///< Each is its anchor + stiffness * (target - the levels).
    std::vector<Member> working;
  };

  void shift(State& state, const Member& member, double change) const;
  void sweep(State& state, Run& run) const;
  [[nodiscard]] double value(const State& state) const;

  Anchors anchors_;
  const Program* program_ = nullptr;
  double stiffness_ = 1;
  State now_;
  State trial_;
  std::minstd_rand random_;
  std::vector<double> levels_;
  std::vector<double> level_of_;  ///< For each option; all 0 between calls.
};

}  // namespace dlx
