// The search structure for large problems. It branches by failure weights, and hands subproblems to
// bitsets where they are quicker.
#pragma once

#include <optional>
#include <utility>

#include "engines/bitsets/layer_stack.hpp"
#include "engines/engine.hpp"
#include "engines/sparse/counters.hpp"

namespace dlx {

template <class Cpu>
class Sparse final : public Engine {
 public:
  struct Node {
    Counters::Mark mark;
    Item first_open;     ///< No item before it needs an option.
    const Option* next;  ///< The first live option from here on is the current child's.
    bool started;        ///< Whether that option has been tried.
    bool last_level;     ///< Whether its children are leaves, which are checked without updating counters.
    std::uint32_t children;
  };

  Sparse(const Model& model, Search search)
      : model_(model),
        search_(search),
        counters_(model),
        nodes_(1 + (model.multiplicity_items.empty() ? model.items.size() : model.usable.size())),
        weights_(model.items.size()),
        layers_(model, weights_) {}

  void search(const Subproblem& part, SearchContext& context) override {
    context_ = &context;
    choices_since_dead_end_ = 0;
    last_option_.reset();
    nodes_.front().first_open = 0;
    if (counters_.start(part)) TreeSearch(*this, context).explore(nodes_.data());
  }

  void forget() override {
    weights_.forget();
    if (std::exchange(has_delegated_, false)) {
      bitset_budgets_ = {};
      layers_.forget();
    }
  }

  bool expand(Node& node) {
    node.children = 0;
    node.started = node.last_level = false;
    if (last_option_) return model_.required_items[*last_option_].size() == counters_.mark().unmet;
    if (!counters_.propagate(*context_, &weights_)) {
      choices_since_dead_end_ = 0;
      return false;
    }
    node.mark = counters_.mark();
    if (node.mark.unmet == 0) {
      // Any option that is still live fits within the multiplicities, and gives more solutions.
      node.next = model_.usable.data();
      node.children = static_cast<std::uint32_t>(counters_.live_count());
      return true;
    }
    while (counters_.slack(node.first_open) >= Counters::satisfied) ++node.first_open;
    const Item item = choose_item(counters_, weights_, node.first_open, scan_limit());
    ++choices_since_dead_end_;
    node.next = model_.options_of[item].data();
    node.children = static_cast<std::uint32_t>(std::max(counters_.slack(item) + 1, 0));
    node.last_level = is_wide_last_level(node);
    return false;
  }

  void descend(Node& parent, Node& child) {
    counters_.undo(parent.mark);
    if (std::exchange(parent.started, true)) skip(parent);
    while (!counters_.is_live(*parent.next)) ++parent.next;
    child.first_open = parent.first_open;
    last_option_.reset();
    if (!parent.last_level) return counters_.include(*parent.next, *context_);
    last_option_ = *parent.next;
    ++context_->statistics.nodes;
  }

  void skip(Node& parent) {
    while (!counters_.is_live(*parent.next)) ++parent.next;
    const Option option = *parent.next++;
    if (model_.multiplicity_items.empty()) return;  // Siblings share an item, so they conflict anyway.
    counters_.exclude(option);
    parent.mark = counters_.mark();
  }

  void exclude(Node& /*node*/, std::span<const Option> options) {
    for (const Option option : options) counters_.exclude(option);
  }

  bool delegate(const Node& node, TreeSearch<Sparse>& search) {
    if (search_ == Search::sparse || node.last_level) return false;
    const std::size_t live = counters_.live_count();
    const std::size_t unmet = node.mark.unmet;
    if (!layers_.can_hold(live, model_.multiplicity_items.empty() ? unmet : live)) return false;
    const Ticks saving = saving_on_bitsets(live, unmet);
    EffortBudget& budget = bitset_budgets_[live];
    if (search_ == Search::automatic) {
      if (saving <= 0 || (context_->estimating ? budget.is_overdrawn() : !budget.allows_try())) return false;
    }

    has_delegated_ = true;
    const std::uint64_t nodes_before = context_->statistics.nodes;
    search.update_position(node);
    layers_.load_and_search(counters_.coverage(), *context_);
    const auto overhead = static_cast<Ticks>(2000 + 25 * counters_.live_uses() + 2 * model_.usable.size());
    // Repacking will save more than the first layer does.
    const auto saved = static_cast<Ticks>(context_->statistics.nodes - nodes_before) * (saving + 50);
    if (!context_->estimating) budget.record_try(saved, overhead);
    context_->spend(overhead);
    return true;
  }

  void list_chosen(const Node& /*node*/, std::vector<Option>& out) const {
    out.insert(out.end(), counters_.chosen().begin(), counters_.chosen().end());
    if (last_option_) out.push_back(*last_option_);
  }

  void list_live(const Node& /*node*/, std::vector<Option>& out) const {
    counters_.list_live(out);
    context_->spend(2 * static_cast<Ticks>(model_.usable.size()));
  }

  [[nodiscard]] Ticks step_ticks() const {
    return 50 + static_cast<Ticks>(std::min(model_.items.size(), max_items_scanned) / 4);
  }

 private:
  /// The work that bitsets would save at each step. A bitset step scans every open item. A sparse step scans
  /// an option's conflicts, and updates the counters for one choice's share of the live options. So bitsets
  /// win when few choices are left, or when options conflict with many others.
  [[nodiscard]] Ticks saving_on_bitsets(std::size_t live, std::size_t unmet) const {
    const std::size_t per_option = model_.required_items.value_count() / model_.uses.size() + 1;
    const std::size_t sparse = 50 + model_.mean_conflicts + (4 + per_option) * per_option * 2 * live / unmet;
    return static_cast<Ticks>(sparse) -
           bitset_step_ticks(words_for(live), std::min(unmet, model_.items.size()));
  }

  /// While the search meets no dead end, the choice of item matters little. Then it scans only so many items
  /// that choosing costs about as much as taking an option.
  [[nodiscard]] std::size_t scan_limit() const {
    constexpr std::size_t long_streak = 1 << 10;
    if (choices_since_dead_end_ < long_streak) return max_items_scanned;
    return std::min(128 * (model_.mean_conflicts + 1), max_items_scanned);
  }

  /// Whether a great many options are live, and each conflicts with all the others. Hiding all the others for
  /// each of them would take quadratic time.
  [[nodiscard]] bool is_wide_last_level(const Node& node) const {
    constexpr std::size_t many = 1 << 10;
    return node.children > many && node.children == counters_.live_count() &&
           model_.multiplicity_items.empty();
  }

  const Model& model_;
  Search search_;
  SearchContext* context_ = nullptr;
  Counters counters_;
  std::vector<Node> nodes_;
  FailureWeights weights_;
  std::uint64_t choices_since_dead_end_ = 0;
  std::optional<Option> last_option_;  ///< In a leaf below a `last_level` node. The counters lack it.
  LayerStack<Cpu> layers_;
  BudgetsBySize bitset_budgets_;
  bool has_delegated_ = false;
};

}  // namespace dlx
