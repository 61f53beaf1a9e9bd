// The search structure for large problems. It branches by failure weights, and hands subproblems to
// bitsets where they are quicker.
#pragma once

#include <optional>
#include <utility>

#include "engines/bitsets/layer_stack.hpp"
#include "engines/engine.hpp"
#include "engines/sparse/choice.hpp"
#include "engines/sparse/counters.hpp"

namespace dlx {

template <class Cpu>
class Sparse final : public Engine {
 public:
  struct Node {
    Counters::Mark mark;
    Item first_open;     ///< No item before it has a need.
    const Option* next;  ///< The first live option from here on is the current child's.
    bool started;        ///< Whether that option has been tried.
    bool finale;         ///< Whether its children are judged without being taken.
    std::uint32_t children;
  };

  Sparse(const Model& model, Search search)
      : model_(model),
        search_(search),
        counters_(model),
        nodes_(1 + (model.counted.empty() ? model.items.size() : model.usable.size())),
        weights_(model.items.size()),
        layers_(model, weights_) {}

  void search(const Subproblem& part, Run& run) override {
    run_ = &run;
    dead_ends_ = easy_choices_ = 0;
    last_option_.reset();
    nodes_.front().first_open = 0;
    if (counters_.start(part)) TreeSearch(*this, run).explore(nodes_.data());
  }

  void forget() override {
    weights_.forget();
    if (std::exchange(has_delegated_, false)) {
      ledger_ = {};
      layers_.forget();
    }
  }

  bool settle(Node& node) {
    node.children = 0;
    node.started = node.finale = false;
    if (last_option_) return model_.demands[*last_option_].size() == counters_.mark().unmet;
    if (!counters_.propagate(weights_, *run_)) {
      // Weights keep changing the order of items, so where hits far outnumber dead ends they only cost hits.
      if (run_->statistics.memo_hits > 4 * ++dead_ends_) weights_.forget();
      easy_choices_ = 0;
      return false;
    }
    node.mark = counters_.mark();
    if (node.mark.unmet == 0) {
      // Any option that is still live fits within the multiplicities, and gives more solutions.
      node.next = model_.usable.data();
      node.children = static_cast<std::uint32_t>(counters_.live_count());
      return true;
    }
    while (slack(node.first_open) >= Counters::satisfied) ++node.first_open;
    const Item item = choose_item(counters_, weights_, node.first_open, horizon());
    ++easy_choices_;
    node.next = model_.options_of[item].data();
    node.children = static_cast<std::uint32_t>(std::max(slack(item) + 1, 0));
    node.finale = is_wide_finale(node);
    return false;
  }

  void descend(Node& parent, Node& child) {
    counters_.undo(parent.mark);
    if (std::exchange(parent.started, true)) skip(parent);
    while (!counters_.is_live(*parent.next)) ++parent.next;
    child.first_open = parent.first_open;
    last_option_.reset();
    if (!parent.finale) return counters_.include(*parent.next, *run_);
    last_option_ = *parent.next;
    ++run_->statistics.nodes;
  }

  void skip(Node& parent) {
    while (!counters_.is_live(*parent.next)) ++parent.next;
    const Option option = *parent.next++;
    if (model_.counted.empty()) return;  // Siblings share an item, so they rule each other out anyway.
    counters_.exclude(option);
    parent.mark = counters_.mark();
  }

  void exclude(Node& /*node*/, std::span<const Option> options) {
    for (const Option option : options) counters_.exclude(option);
  }

  bool delegate(const Node& node, TreeSearch<Sparse>& search) {
    if (search_ == Search::sparse || node.finale) return false;
    const std::size_t live = counters_.live_count();
    const std::size_t unmet = node.mark.unmet;
    if (!layers_.can_hold(live, model_.counted.empty() ? unmet : live)) return false;
    const Cycles saving = saving_on_bitsets(live, unmet);
    Ledger::Account& account = ledger_[live];
    if (search_ == Search::automatic) {
      if (saving <= 0 || !(run_->sampling ? account.in_credit() : account.approve())) return false;
    }

    has_delegated_ = true;
    const std::uint64_t nodes_before = run_->statistics.nodes;
    search.describe(node);
    layers_.load_and_search(counters_.coverage(), *run_);
    const std::size_t uses = live * model_.uses.value_count() / model_.uses.size();
    const auto price = static_cast<Cycles>(2000 + 25 * uses + 2 * model_.usable.size());
    // Repacking will save more than the first layer does.
    const auto saved = static_cast<Cycles>(run_->statistics.nodes - nodes_before) * (saving + 50);
    if (!run_->sampling) account.record(saved, price);
    run_->spend(price);
    return true;
  }

  void list_chosen(const Node& /*node*/, std::vector<Option>& out) const {
    out.insert(out.end(), counters_.chosen().begin(), counters_.chosen().end());
    if (last_option_) out.push_back(*last_option_);
  }

  void list_live(const Node& /*node*/, std::vector<Option>& out) const {
    std::size_t count = out.size();
    out.resize(count + counters_.live_count() + 1);
    for (const Option option : model_.usable) {
      out[count] = option;
      count += counters_.is_live(option) ? 1 : 0;
    }
    out.pop_back();
    run_->spend(2 * static_cast<Cycles>(model_.usable.size()));
  }

  [[nodiscard]] Cycles step_cycles() const {
    return 50 + static_cast<Cycles>(std::min(model_.items.size(), widest_horizon) / 4);
  }

 private:
  [[nodiscard]] std::int32_t slack(Item item) const { return Counters::slack_of(counters_.items()[item]); }

  /// For each step. A bitset step scans every open item. A sparse step scans an option's conflicts, and
  /// updates the counters for one choice's share of the live options. So bitsets win when few choices are
  /// left, or when options conflict with many others.
  [[nodiscard]] Cycles saving_on_bitsets(std::size_t live, std::size_t unmet) const {
    const std::size_t per_option = model_.demands.value_count() / model_.uses.size() + 1;
    const std::size_t sparse = 50 + model_.mean_conflicts + (4 + per_option) * per_option * 2 * live / unmet;
    return static_cast<Cycles>(sparse) -
           bitset_step_cycles(words_for(live), std::min(unmet, model_.items.size()));
  }

  /// While choices meet no dead end, they matter little. Then each looks at only as many items as keeps its
  /// cost in step with that of taking an option.
  [[nodiscard]] std::size_t horizon() const {
    constexpr std::size_t long_streak = 1 << 10;
    if (easy_choices_ < long_streak) return widest_horizon;
    return std::min(128 * (model_.mean_conflicts + 1), widest_horizon);
  }

  /// Whether a great many options are live, and each would be the last. Hiding all the others for each of
  /// them would take quadratic time.
  [[nodiscard]] bool is_wide_finale(const Node& node) const {
    constexpr std::size_t many = 1 << 10;
    return node.children > many && node.children == counters_.live_count() && model_.counted.empty();
  }

  const Model& model_;
  Search search_;
  Run* run_ = nullptr;
  Counters counters_;
  std::vector<Node> nodes_;
  Weights weights_;
  std::uint64_t dead_ends_ = 0;
  std::uint64_t easy_choices_ = 0;     ///< Since the latest dead end.
  std::optional<Option> last_option_;  ///< In the child of a finale. The counters know nothing of it.
  LayerStack<Cpu> layers_;
  Ledger ledger_;
  bool has_delegated_ = false;
};

}  // namespace dlx
