// The layers of a bitset search, each narrower than the one before, and the memory that they reuse.
#pragma once

#include "engines/bitsets/bitsets.hpp"
#include "engines/bitsets/layer.hpp"

namespace dlx {

template <class Cpu>
class LayerStack {
 public:
  LayerStack(const Model& model, FailureWeights& weights) : model_(model), weights_(weights), root_(model) {}

  [[nodiscard]] bool can_hold(std::size_t live, std::size_t depth) const {
    return root_.can_hold(live, depth);
  }

  /// Searches below `context.position`. `coverage` tells how many of its chosen options use each item.
  void load_and_search(std::span<const std::uint32_t> coverage, SearchContext& context) {
    height_ = 0;
    root_.load(context.position.live, coverage);
    search(root_, context);
  }

  /// Searches below a node of the top layer.
  void repack_and_search(Layer& parent, std::span<const Word> live, std::span<const Word> open,
                         std::span<const Word> chosen, SearchContext& context) {
    ++height_;
    PackedLayer<Cpu>& layer = level().layer;
    layer.load(parent, live, open, chosen);
    search(layer, context);
    --height_;
  }

  /// The budget for repacking from this width when this many options are live.
  EffortBudget& budget(std::size_t width, std::size_t live) {
    return repack_budgets_[std::bit_width(width)][live];
  }

  void forget() { repack_budgets_ = {}; }

  FailureWeights& weights() { return weights_; }

 private:
  template <std::size_t Width>
  using Nodes = std::vector<BitsetNode<Width>>;

  struct Level {
    PackedLayer<Cpu> layer;
    std::vector<std::uint32_t> path;
    std::tuple<Nodes<1>, Nodes<2>, Nodes<3>, Nodes<4>, Nodes<6>, Nodes<8>, Nodes<any_width>> nodes;
  };

  Level& level() {
    while (levels_.size() <= height_) levels_.push_back(std::make_unique<Level>());
    return *levels_[height_];
  }

  void search(Layer& layer, SearchContext& context) {
    switch (layer.shape.width) {
      case 1: return search_at_width<1>(layer, context);
      case 2: return search_at_width<2>(layer, context);
      case 3: return search_at_width<3>(layer, context);
      case 4: return search_at_width<4>(layer, context);
      case 6: return search_at_width<6>(layer, context);
      case 8: return search_at_width<8>(layer, context);
      default: return search_at_width<any_width>(layer, context);
    }
  }

  template <std::size_t Width>
  void search_at_width(Layer& layer, SearchContext& context) {
    model_.multiplicity_items.empty() ? explore<Width, false>(layer, context)
                                      : explore<Width, true>(layer, context);
  }

  template <std::size_t Width, bool HasMultiplicities>
  DLX_NOINLINE void explore(Layer& layer, SearchContext& context) {
    Level& top = level();
    auto& nodes = std::get<Nodes<Width>>(top.nodes);
    const std::size_t max_depth = HasMultiplicities ? layer.options.size() : layer.item_count;
    if (nodes.size() <= max_depth) nodes.resize(max_depth + 1);
    if (top.path.size() < max_depth) top.path.resize(max_depth);
    Bitsets<Cpu, Width, HasMultiplicities> bitsets(*this, layer, context, top.path.data());
    bitsets.make_root(nodes.front());
    TreeSearch(bitsets, context).explore(nodes.data());
  }

  const Model& model_;
  FailureWeights& weights_;
  RootLayer root_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::size_t height_ = 0;
  std::array<BudgetsBySize, 16> repack_budgets_{};  ///< For each doubling of the width.
};

}  // namespace dlx
