// Decides how a connected subproblem is counted, while the search is already counting it.
#pragma once

#include <algorithm>
#include <cmath>
#include <dlx/detail/counting.hpp>
#include <optional>
#include <vector>

#include "count/components.hpp"
#include "count/estimate.hpp"
#include "count/tables/table_count.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Whether most items still look like another one after a few rounds of colour refinement, in which each
/// item's hash takes in those of the items that it shares a live option with. A symmetry maps items only to
/// such twins.
inline bool looks_symmetric(const Model& model, std::span<const Option> live) {
  constexpr int rounds = 4;
  const auto mix = [](Word bits) { return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9; };
  std::vector<Word> hashes(model.items.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Word> next(hashes.size());
    for (const Option option : live) {
      Word sum = 0;
      for (const Use use : model.uses[option]) sum += hashes[use.item];
      for (const Use use : model.uses[option]) next[use.item] += mix(mix(sum));
    }
    std::ranges::transform(next, hashes.begin(), mix);
  }
  std::erase(hashes, 0);  // Those of the items without live options.
  std::ranges::sort(hashes);
  const auto distinct = static_cast<std::size_t>(std::unique(hashes.begin(), hashes.end()) - hashes.begin());
  return 4 * distinct < 3 * hashes.size();
}

/// Each time that the search's work has doubled, this estimates the whole search again, and gives the tables
/// and the divider a small share of that. So a short search pays nothing, a long one without structure pays a
/// few percent, and an endless one soon gives way. The tables get more once they are likely to win.
class MethodChoice final : public SearchHook {
 public:
  /// `components` must be at the subproblem. `divider` may be null.
  MethodChoice(Components& components, const SearchContext& context, std::size_t max_bytes, bool will_go_back,
               detail::Divider* divider)
      : components_(components),
        nodes_before_(context.statistics.nodes),
        max_bytes_(max_bytes),
        will_go_back_(will_go_back),
        divider_(divider),
        setup_work_(500 * static_cast<double>(components.counters().live_uses())),
        next_look_(200'000 + setup_work_) {}

  /// Throws SearchFinished if the search should not go on.
  void poll(SearchContext& context, Ticks elapsed) override {
    outlook_.work_done += static_cast<double>(elapsed);
    if (outlook_.work_done < next_look_) return;
    next_look_ = 2 * outlook_.work_done;
    if (!side_) {
      side_.emplace(limits_ = context.limits_left());
      looks_symmetric_ =
          divider_ != nullptr && looks_symmetric(components_.counters().model(), components_.live());
    }
    solutions_ = static_cast<double>(context.solutions);
    searched_nodes_ = static_cast<double>(1 + context.statistics.nodes - nodes_before_);
    outlook_.work_per_node = outlook_.work_done / searched_nodes_;
    do {
      update_estimate();
    } while (take_a_turn());
    has_ended_search_ =
        finished_tables() != nullptr || is_too_wide() || (is_wanted_by_divider() && !may_be_narrow());
    if (has_ended_search_) throw SearchFinished();
  }

  [[nodiscard]] bool has_ended_search() const { return has_ended_search_; }
  [[nodiscard]] const detail::Outlook& outlook() const { return outlook_; }

  /// Their options are numbered as in `Components::live`.
  [[nodiscard]] TableCount* finished_tables() {
    return tables_ && tables_->is_finished() ? &*tables_ : nullptr;
  }

  /// If tables would win but for their memory: options, in that numbering, of which each solution has one,
  /// and which narrow the largest tables.
  [[nodiscard]] std::span<const Option> slicing_options() const {
    return tables_ && tables_->has_failed() && is_narrow_enough(16) ? tables_->slicing_options()
                                                                    : std::span<const Option>();
  }

  [[nodiscard]] double fraction_done() const {
    const double searched = outlook_.work > 0 ? outlook_.work_done / outlook_.work : 0;
    return std::min(std::max(searched, is_narrow() ? tables_->fraction_done() : 0), 0.99);
  }

 private:
  /// Of the search's work, for each of the tables and the divider. The probes get half as much.
  static constexpr double share = 0.02;

  /// The more that is staked on the estimate, the more probes it gets.
  void update_estimate() {
    constexpr double enough_probes = 2000;
    const double allowed =
        share / 2 * outlook_.work_done + std::min(tables_work_ + divider_work_, 100 * setup_work_) / 8;
    for (; probe_work_ < allowed && probes_ < enough_probes; ++probes_) {
      probe_work_ += measure([&] { probed_nodes_ += probe_nodes(components_.counters(), random_, *side_); });
    }
    // Probes tend to miss a region that is rich in solutions, so a search that outlasts them there has far to
    // go.
    const double probed = probed_nodes_ / probes_;
    const double outlasting = probed < searched_nodes_ && 20 * solutions_ > searched_nodes_ ? 8 : 2;
    outlook_.work = std::max(probed, outlasting * searched_nodes_) * outlook_.work_per_node;
  }

  [[nodiscard]] bool has_solutions() const { return solutions_ >= 8; }

  /// Where solutions are rare, the search may learn to avoid most of the nodes that the probes expect.
  [[nodiscard]] double trusted_work() const {
    return has_solutions() ? outlook_.work : std::min(outlook_.work, 3 * outlook_.work_done);
  }

  [[nodiscard]] double fraction_left() const { return divider_ != nullptr ? divider_->fraction_left() : 1; }

  /// What the search has done is lost if the divider takes over, so that must be little.
  [[nodiscard]] bool is_wanted_by_divider() const {
    if (divider_ == nullptr) return false;
    if (divider_->pays()) return outlook_.work * (1 - fraction_left()) > outlook_.work_done;
    return divider_->wants_parts && outlook_.work > 16 * outlook_.work_done;
  }

  [[nodiscard]] bool is_narrow_enough(double lead) const {
    return lead * tables_->predicted_work() < outlook_.work * fraction_left();
  }

  /// Whether the tree alone shows that the tables will probably win.
  [[nodiscard]] bool is_narrow(double feasible_work = 1e11) const {
    return tables_ && !tables_->has_failed() && tables_->predicted_work() < feasible_work &&
           is_narrow_enough(4);
  }

  /// Early trees are often a thousand times as costly as the last.
  [[nodiscard]] bool may_be_narrow() const {
    return is_narrow() || (is_narrow(1e14) && !tables_->has_final_tree());
  }

  /// Whether to try again on each part of the subproblem. If that fails in the same way, it must have cost
  /// little.
  [[nodiscard]] bool is_too_wide() const {
    if (!tables_ || !tables_->has_failed()) return false;
    return (outlook_.work_done + tables_work_) * (is_narrow_enough(16) ? 16 : 4 / share) < trusted_work();
  }

  [[nodiscard]] bool tables_may_advance() const {
    const double estimate = outlook_.work * fraction_left();
    const double rival_work = std::min(estimate, trusted_work());
    double allowed = share * rival_work;
    // This is their last chance, since a divided problem would need tables for each part.
    if (is_wanted_by_divider()) allowed = std::max(allowed, std::min(60 * setup_work_, share * estimate));
    if (!tables_) return allowed > setup_work_;
    if (tables_->is_finished() || tables_->has_failed()) return false;

    // The tree's prediction tends to be too high, and one from the first tables too low.
    const double high = tables_->predicted_work();
    const double low = tables_work_ + tables_->work_left();
    if (has_solutions() && 2 * low < rival_work && std::sqrt(high * low) < rival_work) return true;
    if (std::min(high, low) > 100 * estimate) allowed /= 8;
    if (is_narrow() && is_narrow_enough(1e9)) allowed = std::max(allowed, 8 * outlook_.work_done);
    return tables_work_ < (may_be_narrow() ? std::max(allowed, std::min(estimate / 2, rival_work)) : allowed);
  }

  /// What the divider may still spend. It earns a part of what it saves.
  [[nodiscard]] double divider_budget() const {
    if (divider_ == nullptr || !divider_->can_advance() || (tables_ && tables_->is_finished())) return 0;
    const double earned = (share + (1 - fraction_left()) / 4) * trusted_work();
    return std::max(earned, looks_symmetric_ ? 3 * setup_work_ + outlook_.work_done / 4 : 0) - divider_work_;
  }

  bool take_a_turn() {
    constexpr double work_per_guess = 10'000;  // So that a limit on guesses also ends work that makes none.
    if (limits_.max_guesses &&
        tables_work_ + divider_work_ > work_per_guess * static_cast<double>(*limits_.max_guesses)) {
      throw Interrupted(Interrupted::Cause::guesses);
    }
    const bool tables_may = tables_may_advance();
    const double fair_divider_work = tables_work_ * (is_narrow() ? 0.05 : 2) - 20 * setup_work_;
    const double budget = divider_budget();
    if (budget > setup_work_ && (!tables_may || divider_work_ < fair_divider_work)) {
      divider_work_ += divider_->advance(outlook_, std::min(budget, 16 * setup_work_ + divider_work_));
    } else if (tables_may) {
      tables_work_ += measure([&] { advance_tables(); });
    } else {
      return false;
    }
    return true;
  }

  void advance_tables() {
    if (tables_) return tables_->advance(static_cast<Ticks>(50'000 + tables_work_ / 16));
    side_->spend(static_cast<Ticks>(setup_work_ / 2));
    tables_.emplace(components_.make_problem(components_.live()), max_bytes_, will_go_back_, *side_);
  }

  template <class Step>
  double measure(Step step) {
    return static_cast<double>(side_->measure(step));
  }

  Components& components_;
  std::uint64_t nodes_before_;
  std::size_t max_bytes_;
  bool will_go_back_;
  detail::Divider* divider_;
  double setup_work_;  ///< Roughly what the tables or the divider need in order to start.
  double next_look_;

  Limits limits_;
  std::optional<SearchContext> side_;  ///< For all work but the search's, which must not cause polls.
  std::minstd_rand random_;
  double searched_nodes_ = 0;
  double probes_ = 0;
  double probed_nodes_ = 0;
  double probe_work_ = 0;
  detail::Outlook outlook_;
  double solutions_ = 0;
  bool looks_symmetric_ = false;

  std::optional<TableCount> tables_;
  double tables_work_ = 0;
  double divider_work_ = 0;
  bool has_ended_search_ = false;
};

}  // namespace dlx
