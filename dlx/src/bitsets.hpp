// The search structure for few live options. A node is a handful of words, so nothing needs undoing:
// taking an option is an AND, and an item's size is a population count.
#pragma once

#include "layer.hpp"
#include "ledger.hpp"
#include "packed_layer.hpp"
#include "search.hpp"
#include "weights.hpp"

namespace dlx {

template <class Cpu>
class LayerStack;

template <std::size_t Width>
struct BitsetNode {
  Bits<Width> live;
  Bits<Shape::item_width_for(Width)> open;
  Bits<Width> untried;
  Bits<Width> chosen;  ///< Kept only where there are multiplicities.
  std::uint32_t depth;
  std::uint32_t children;
};

/// `Counted` tells whether the problem has multiplicities.
template <class Cpu, std::size_t Width, bool Counted>
class Bitsets {
 public:
  using Node = BitsetNode<Width>;

  Bitsets(LayerStack<Cpu>& stack, Layer& layer, Run& run, std::uint32_t* path)
      : stack_(stack), layer_(layer), run_(run), item_rows_(layer.item_rows.data()), path_(path) {}

  void make_root(Node& root) const {
    if constexpr (Width == any_width) {
      for (auto* set : {&root.live, &root.untried, &root.chosen}) set->resize(width());
      root.open.resize(layer_.shape.item_width);
    }
    fill_first(root.live.data(), width(), layer_.options.size());
    fill_first(root.open.data(), root.open.size(), layer_.item_count);
    fill_first(root.chosen.data(), width(), 0);
    root.depth = 0;
  }

  [[gnu::always_inline]] bool settle(Node& node) {
    node.children = 0;
    Branch best;
    for (;;) {
      best = smallest_item(node);
      if (Counted && best.size > 1) best = tightest_quota(node, best);
      if (best.size > 1) break;
      if (best.size == 0) return false;
      take(node, first_common(node.live, best.row));
    }
    if (best.row == nullptr) {
      // Any option that is still live fits within the multiplicities, and gives more solutions.
      if (!Counted) return true;
      node.untried = node.live;
      node.children = count_common(node.live, node.live.data());
      return true;
    }
    if constexpr (Width == any_width) node.untried.resize(width());
    for (std::size_t w = 0; w < width(); ++w) node.untried[w] = node.live[w] & best.row[w];
    node.children = best.size;
    return false;
  }

  [[gnu::always_inline]] void descend(Node& parent, Node& child) {
    const std::uint32_t option = skip(parent);
    child.live = parent.live;
    child.open = parent.open;
    child.depth = parent.depth;
    if (Counted) child.chosen = parent.chosen;
    take(child, option);
  }

  [[gnu::always_inline]] std::uint32_t skip(Node& parent) const {
    const std::uint32_t option = first_common(parent.untried, parent.untried.data());
    const std::size_t index = Width == 1 ? option % word_bits : option;
    erase(parent.untried.data(), index);
    if (Counted) erase(parent.live.data(), index);
    return option;
  }

  bool delegate(Node& node, TreeSearch<Bitsets>& search) {
    if constexpr (Width == 1) return false;
    const std::size_t live = count_common(node.live, node.live.data());
    if (2 * words_for(live) > width()) return false;
    Ledger::Account& account = stack_.account(width(), live);
    return account.approve() && repack(node, search, live, account);
  }

  void list_chosen(const Node& node, std::vector<Option>& out) const {
    for (std::uint32_t i = 0; i < node.depth; ++i) out.push_back(layer_.options[path_[i]]);
  }

  void list_live(const Node& node, std::vector<Option>& out) const {
    for_each_member(node.live, [&](std::uint32_t option) { out.push_back(layer_.options[option]); });
  }

  [[nodiscard]] Cycles step_cycles() const { return bitset_step_cycles(width(), layer_.item_count); }

 private:
  static constexpr std::size_t effect_width = Counted ? any_width : Width + Shape::item_width_for(Width);

  /// An item to branch on, and the number of branches.
  struct Branch {
    const Word* row = nullptr;
    std::uint32_t size = std::numeric_limits<std::uint32_t>::max();
  };

  [[nodiscard]] std::size_t width() const { return Width == any_width ? layer_.shape.width : Width; }

  [[gnu::always_inline]] std::uint32_t count_live(const Node& node, const Word* row) const {
    return Width == any_width ? Cpu::count_common(node.live.data(), row, width())
                              : count_common(node.live, row);
  }

  /// Stops at the first item that leaves no choice.
  [[gnu::always_inline]] Branch smallest_item(const Node& node) const {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    for (std::size_t w = 0; w < node.open.size(); ++w) {
      for (Word rest = node.open[w]; rest != 0; rest &= rest - 1) {
        const std::uint64_t item = lowest(rest, w);
        const Word* const row = item_rows_ + item * width();
        const std::uint32_t size = count_live(node, row);
        if (size <= 1) return {row, size};
        least = std::min(least, std::uint64_t{size} << 32 | item);
      }
    }
    if (least == std::numeric_limits<std::uint64_t>::max()) return {};
    return {item_rows_ + static_cast<std::uint32_t>(least) * width(),
            static_cast<std::uint32_t>(least >> 32)};
  }

  /// A quota that needs n of its s live options has s - n + 1 branches, one for each that can be first.
  Branch tightest_quota(const Node& node, Branch best_item) const {
    Weights& weights = stack_.weights();
    Branch best;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t index = 0; index < layer_.needy_quotas; ++index) {
      const Quota& quota = layer_.quotas[index];
      const Word* const row = &layer_.quota_rows[index * width()];
      const std::uint32_t taken = count_common(node.chosen, row);
      if (taken >= quota.need) continue;
      const std::uint32_t reach = taken + count_common(node.live, row);
      if (reach < quota.need) weights.blame(quota.item);
      if (reach <= quota.need) return {row, reach == quota.need ? 1U : 0U};
      const std::uint32_t size = reach - quota.need + 1;
      const float score = static_cast<float>(size) * (weights.discounts()[quota.item]);
      if (score < least) {
        least = score;
        best = {row, size};
      }
    }
    return best.size < best_item.size ? best : best_item;
  }

  [[gnu::always_inline]] void take(Node& node, std::uint32_t option) {
    const Word* const effect = layer_.effect<effect_width>(option);
    subtract(node.live, effect);
    subtract(node.open, effect + width());
    path_[node.depth++] = option;
    ++run_.statistics.nodes;
    if constexpr (Width == any_width) run_.spend(step_cycles());
    if (Counted) fill_quotas(node, option, {effect + width() + node.open.size(), layer_.quota_width});
  }

  void fill_quotas(Node& node, std::uint32_t option, std::span<const Word> quotas) const {
    insert(node.chosen.data(), Width == 1 ? option % word_bits : option);
    for_each_member(quotas, [&](std::uint32_t index) {
      const Word* const row = &layer_.quota_rows[index * width()];
      const Word if_full = count_common(node.chosen, row) == layer_.quotas[index].room ? ~Word{0} : 0;
      for (std::size_t w = 0; w < width(); ++w) node.live[w] &= ~(row[w] & if_full);
    });
  }

  [[gnu::noinline]] bool repack(Node& node, TreeSearch<Bitsets>& search, std::size_t live,
                                Ledger::Account& account) {
    const std::size_t items = count_common(node.open, node.open.data());
    const Shape shape = Shape::to_hold(live, items);
    if (shape.width >= width()) return false;
    if (run_.report || run_.guide != nullptr) search.trace(node);
    const std::uint64_t nodes_before = run_.statistics.nodes;
    stack_.repack_and_search(layer_, node.live, node.open, node.chosen, run_);
    const auto nodes = static_cast<Cycles>(run_.statistics.nodes - nodes_before);
    const std::size_t rows = items + layer_.quotas.size();
    const auto price = static_cast<Cycles>(300 + 2 * live +
                                           (rows + std::min<std::size_t>(live, nodes)) * (10 + 3 * width()));
    account.record(nodes * (bitset_step_cycles(width(), rows) - bitset_step_cycles(shape.width, rows)),
                   price);
    return true;
  }

  LayerStack<Cpu>& stack_;
  Layer& layer_;
  Run& run_;
  const Word* item_rows_;
  std::uint32_t* path_;  ///< The options taken in this layer; a node has the first `depth` of them.
};

}  // namespace dlx
