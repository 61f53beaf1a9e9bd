// The search structure for large problems. It branches by failure weights, and hands subproblems to
// bitsets where they are quicker.
#pragma once

#include <utility>

#include "bitsets/layer_stack.hpp"
#include "engines.hpp"
#include "sparse/counters.hpp"

namespace dlx {

template <class Cpu>
class Sparse final : public Engine {
 public:
  struct Node {
    Counters::Mark mark;
    Item first_open;     ///< No item before it has a need.
    const Option* next;  ///< The first live option from here on is the current child's.
    bool started;        ///< Whether that option has been tried.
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
    dead_ends_ = 0;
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
    node.started = false;
    if (!counters_.propagate(weights_, *run_)) {
      // Weights keep changing the order of items, so where hits far outnumber dead ends they only cost hits.
      if (run_->statistics.memo_hits > 4 * ++dead_ends_) weights_.forget();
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
    const Item item = choose(node.first_open);
    node.next = model_.options_of[item].data();
    node.children = static_cast<std::uint32_t>(std::max(slack(item) + 1, 0));
    return false;
  }

  void descend(Node& parent, Node& child) {
    counters_.undo(parent.mark);
    if (std::exchange(parent.started, true)) skip(parent);
    while (!counters_.is_live(*parent.next)) ++parent.next;
    child.first_open = parent.first_open;
    counters_.include(*parent.next, *run_);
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
    if (search_ == Search::sparse) return false;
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

  [[nodiscard]] Cycles step_cycles() const { return 50 + static_cast<Cycles>(model_.items.size() / 4); }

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

  /// The item with the fewest branches for its weight. Positive floats are ordered as their bits are, so
  /// with an item's place in the low bits, a block's best is an integer minimum, which vectorises.
  /// The horizon keeps a dive through millions of items from taking quadratic time.
  [[nodiscard]] Item choose(Item first_open) const {
    constexpr std::int32_t block = 1 << 10;
    constexpr std::size_t horizon = 1 << 16;
    constexpr std::int32_t worst = std::numeric_limits<std::int32_t>::max();
    const std::size_t end = std::min(model_.items.size(), first_open + horizon);
    std::int32_t least = worst;
    Item best = first_open;
    for (Item start = first_open; start < end; start += block) {
      const Counters::Counter* const counters = counters_.items().data() + start;
      const float* const discounts = weights_.discounts() + start;
      const auto length = static_cast<std::int32_t>(std::min<std::size_t>(block, end - start));
      std::int32_t key = worst;
      for (std::int32_t i = 0; i < length; ++i) {
        const std::int32_t spare = Counters::slack_of(counters[i]);
        const auto score = std::bit_cast<std::int32_t>(static_cast<float>(spare + 1) * discounts[i]);
        key = std::min(key, (score & -block) | i | (spare >= Counters::satisfied ? worst : 0));
      }
      if ((key | (block - 1)) >= least) continue;
      least = key | (block - 1);
      best = start + static_cast<Item>(key & (block - 1));
    }
    return best;
  }

  const Model& model_;
  Search search_;
  Run* run_ = nullptr;
  Counters counters_;
  std::vector<Node> nodes_;
  Weights weights_;
  std::uint64_t dead_ends_ = 0;
  LayerStack<Cpu> layers_;
  Ledger ledger_;
  bool has_delegated_ = false;
};

}  // namespace dlx
