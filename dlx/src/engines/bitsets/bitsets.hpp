// The search structure for few live options. A node is a handful of words, so nothing needs undoing: taking
// an option is an AND, and counting an item's options is a population count.
#pragma once

#include "engines/bitsets/layer.hpp"
#include "engines/bitsets/packed_layer.hpp"
#include "engines/sparse/counters.hpp"
#include "search/tree_search.hpp"

namespace dlx {

template <class Cpu>
class LayerStack;

template <std::size_t Width>
struct BitsetNode {
  Bits<Width> live;
  Bits<Shape::item_width_for(Width)> open;
  Bits<Width> chosen;      ///< Kept only where there are multiplicities.
  const Word* row;         ///< The next child takes the first live option in this set.
  std::uint32_t row_from;  ///< The words of `row` before this one are empty.
  std::uint32_t depth;
  std::uint32_t children;
};

/// `HasMultiplicities` tells whether any item's multiplicity is not exactly 1.
template <class Cpu, std::size_t Width, bool HasMultiplicities>
class Bitsets {
 public:
  using Node = BitsetNode<Width>;

  Bitsets(LayerStack<Cpu>& stack, Layer& layer, SearchContext& context, std::uint32_t* path)
      : stack_(stack), layer_(layer), context_(context), item_rows_(layer.item_rows.data()), path_(path) {}

  void make_root(Node& root) const {
    if constexpr (is_wide) {
      layer_.find_extents();
      make_room(root);
    }
    fill_first(root.live.data(), width(), layer_.options.size());
    fill_first(root.open.data(), root.open.size(), layer_.item_count);
    if (HasMultiplicities) fill_first(root.chosen.data(), width(), 0);
    root.depth = 0;
  }

  DLX_ALWAYS_INLINE bool expand(Node& node) {
    node.children = 0;
    Branch best;
    for (;;) {
      best = smallest_item(node);
      if (HasMultiplicities && best.size > 1) best = tightest_cardinality(node, best);
      if (best.size > 1) break;
      if (best.size == 0) return false;
      take(node, node, first_common(node.live, best.row, best.from));
    }
    const bool solved = best.row == nullptr;
    if (solved && !HasMultiplicities) return true;
    // In a solution, any option that is still live fits within the multiplicities, and gives another.
    if (solved) best = {node.live.data(), count_live(node)};
    node.row = best.row;
    if constexpr (is_wide) node.row_from = best.from;
    node.children = best.size;
    return solved;
  }

  DLX_ALWAYS_INLINE void descend(Node& parent, Node& child) {
    const std::uint32_t option = first_common(parent.live, parent.row, parent.row_from);
    if constexpr (is_wide) make_room(child);
    take(parent, child, option);
    erase(parent.live.data(), bounded(option));
  }

  void skip(Node& parent) const {
    erase(parent.live.data(), first_common(parent.live, parent.row, parent.row_from));
  }

  void exclude(Node& node, std::span<const Option> options) const {
    for_each_member(node.live, [&](std::uint32_t option) {
      if (options.empty() || options.front() != layer_.options[option]) return;
      erase(node.live.data(), bounded(option));
      options = options.subspan(1);
    });
  }

  bool delegate(const Node& node, TreeSearch<Bitsets>& search) {
    if constexpr (Width == 1) return false;
    const std::size_t live = count_live(node);
    if (2 * words_for(live) > width()) return false;
    EffortBudget& budget = stack_.budget(width(), live);
    return budget.allows_try() && repack(node, search, live, budget);
  }

  void list_chosen(const Node& node, std::vector<Option>& out) const {
    for (std::uint32_t i = 0; i < node.depth; ++i) out.push_back(layer_.options[path_[i]]);
  }

  void list_live(const Node& node, std::vector<Option>& out) const {
    for_each_member(node.live, [&](std::uint32_t option) { out.push_back(layer_.options[option]); });
  }

  [[nodiscard]] Ticks step_ticks() const {
    return bitset_step_ticks(width(), layer_.item_count, layer_.extent_percentage);
  }

 private:
  static constexpr bool is_wide = Width == any_width;
  static constexpr std::size_t effect_width =
      HasMultiplicities ? any_width : Width + Shape::item_width_for(Width);

  /// An item to branch on, and the number of branches.
  struct Branch {
    const Word* row = nullptr;
    std::uint32_t size = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t from = 0;
  };

  [[nodiscard]] std::size_t width() const { return is_wide ? layer_.shape.width : Width; }

  /// Returns the same number. With one word, this tells the compiler which word the option is in.
  static std::size_t bounded(std::uint32_t option) { return Width == 1 ? option % word_bits : option; }

  void make_room(Node& node) const {
    node.live.resize(width());
    node.open.resize(layer_.shape.item_width);
    node.chosen.resize(HasMultiplicities ? width() : 0);
  }

  [[nodiscard]] DLX_ALWAYS_INLINE std::uint32_t count_live(const Node& node) const {
    const Word* const live = node.live.data();
    return is_wide ? Cpu::count_common(live, live, width()) : count_common(node.live, live);
  }

  [[nodiscard]] DLX_ALWAYS_INLINE Branch branch_on(const Node& node, std::size_t item) const {
    const Word* const row = item_rows_ + item * width();
    if constexpr (!is_wide) return {row, count_common(node.live, row)};
    const Layer::Extent extent = layer_.item_extents[item];
    return {row, Cpu::count_common(node.live.data() + extent.from, row + extent.from, extent.width),
            extent.from};
  }

  /// Stops at the first item that leaves no choice.
  [[nodiscard]] DLX_ALWAYS_INLINE Branch smallest_item(const Node& node) const {
    constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t least = none;  // A size and an item, so that one minimum finds both.
    for (std::size_t w = 0; w < node.open.size(); ++w) {
      for (Word rest = node.open[w]; rest != 0; rest &= rest - 1) {
        const std::uint64_t item = lowest(rest, w);
        const Branch branch = branch_on(node, item);
        if (branch.size <= 1) return branch;
        least = std::min(least, std::uint64_t{branch.size} << 32 | item);
      }
    }
    if (least == none) return {};
    const auto item = static_cast<std::uint32_t>(least);
    return {item_rows_ + item * width(), static_cast<std::uint32_t>(least >> 32),
            is_wide ? layer_.item_extents[item].from : 0};
  }

  /// An item that needs n of its s live options has s - n + 1 branches, one for each that can be first.
  [[nodiscard]] Branch tightest_cardinality(const Node& node, Branch best_item) const {
    FailureWeights& weights = stack_.weights();
    Branch best;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t index = 0; index < layer_.unmet_cardinalities; ++index) {
      const Cardinality& cardinality = layer_.cardinalities[index];
      const Word* const row = &layer_.cardinality_rows[index * width()];
      const std::uint32_t taken = count_common(node.chosen, row);
      if (taken >= cardinality.need) continue;
      const std::uint32_t attainable = taken + count_common(node.live, row);
      if (attainable < cardinality.need) weights.bump(cardinality.item);
      if (attainable <= cardinality.need) return {row, attainable == cardinality.need ? 1U : 0U};
      const std::uint32_t size = attainable - cardinality.need + 1;
      const float score = static_cast<float>(size) * weights.inverse_weights()[cardinality.item];
      if (score < least) {
        least = score;
        best = {row, size};
      }
    }
    return best.size < best_item.size ? best : best_item;
  }

  /// `after` may be `before`.
  DLX_ALWAYS_INLINE void take(const Node& before, Node& after, std::uint32_t option) {
    const Word* const effect = layer_.effect<effect_width>(option);
    subtract(before.live, effect, after.live);
    subtract(before.open, effect + width(), after.open);
    const std::uint32_t depth = before.depth;
    path_[depth] = option;
    after.depth = depth + 1;
    ++context_.statistics.nodes;
    if constexpr (is_wide) context_.spend(step_ticks());
    if constexpr (HasMultiplicities) {
      after.chosen = before.chosen;
      update_cardinalities(after, option, {effect + width() + after.open.size(), layer_.cardinality_width});
    }
  }

  void update_cardinalities(Node& node, std::uint32_t option, std::span<const Word> cardinalities) const {
    insert(node.chosen.data(), bounded(option));
    for_each_member(cardinalities, [&](std::uint32_t index) {
      const Word* const row = &layer_.cardinality_rows[index * width()];
      const Word if_full = count_common(node.chosen, row) == layer_.cardinalities[index].room ? ~Word{0} : 0;
      for (std::size_t w = 0; w < width(); ++w) node.live[w] &= ~(row[w] & if_full);
    });
  }

  DLX_NOINLINE bool repack(const Node& node, TreeSearch<Bitsets>& search, std::size_t live,
                           EffortBudget& budget) {
    const std::size_t items = count_common(node.open, node.open.data());
    const Shape shape = Shape::to_hold(live, items);
    if (shape.width >= width()) return false;
    if (context_.report || context_.hook != nullptr) search.update_chosen(node);
    const std::uint64_t nodes_before = context_.statistics.nodes;
    stack_.repack_and_search(layer_, node.live, node.open, node.chosen, context_);

    // The overhead is that of packing the rows, and the effect of each option that was taken.
    const std::size_t nodes = context_.statistics.nodes - nodes_before;
    const std::size_t rows = items + layer_.cardinalities.size();
    const std::size_t overhead = 300 + 2 * live + (rows + std::min(live, nodes)) * (10 + 3 * width());
    const Ticks saving = bitset_step_ticks(width(), rows, layer_.extent_percentage) -
                         bitset_step_ticks(shape.width, rows, layer_.extent_percentage);
    budget.record_try(static_cast<Ticks>(nodes) * saving, static_cast<Ticks>(overhead));
    return true;
  }

  LayerStack<Cpu>& stack_;
  Layer& layer_;
  SearchContext& context_;
  const Word* item_rows_;
  std::uint32_t* path_;  ///< The options taken in this layer; a node has the first `depth` of them.
};

}  // namespace dlx
