// The layers of a bitset search, each narrower than the one before, and the memory that they reuse.
#pragma once

#include "engines/bitsets/bitsets.hpp"
#include "engines/bitsets/root_layer.hpp"

namespace dlx {

template <class Cpu>
class LayerStack {
 public:
  LayerStack(const Model& model, Weights& weights) : model_(model), weights_(weights), root_(model) {}

  [[nodiscard]] bool can_hold(std::size_t live, std::size_t depth) const {
    return root_.can_hold(live, depth);
  }

  /// Searches below `run.position`. `coverage` tells how many of its chosen options use each item.
  void load_and_search(std::span<const std::uint32_t> coverage, Run& run) {
    height_ = 0;
    root_.load(run.position.live, coverage);
    search(root_, run);
  }

  /// Searches below a node of the top layer.
  void repack_and_search(Layer& parent, std::span<const Word> live, std::span<const Word> open,
                         std::span<const Word> chosen, Run& run) {
    ++height_;
    PackedLayer<Cpu>& layer = level().layer;
    layer.load(parent, live, open, chosen);
    search(layer, run);
    --height_;
  }

  /// Whether it pays to repack from this width when this many options are live.
  Ledger::Account& account(std::size_t width, std::size_t live) {
    return ledgers_[std::bit_width(width)][live];
  }

  void forget() { ledgers_ = {}; }

  Weights& weights() { return weights_; }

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

  void search(Layer& layer, Run& run) {
    switch (layer.shape.width) {
      case 1: return search_at_width<1>(layer, run);
      case 2: return search_at_width<2>(layer, run);
      case 3: return search_at_width<3>(layer, run);
      case 4: return search_at_width<4>(layer, run);
      case 6: return search_at_width<6>(layer, run);
      case 8: return search_at_width<8>(layer, run);
      default: return search_at_width<any_width>(layer, run);
    }
  }

  template <std::size_t Width>
  void search_at_width(Layer& layer, Run& run) {
    model_.counted.empty() ? explore<Width, false>(layer, run) : explore<Width, true>(layer, run);
  }

  template <std::size_t Width, bool Counted>
  [[gnu::noinline]] void explore(Layer& layer, Run& run) {
    Level& top = level();
    auto& nodes = std::get<Nodes<Width>>(top.nodes);
    const std::size_t max_depth = Counted ? layer.options.size() : layer.item_count;
    if (nodes.size() <= max_depth) nodes.resize(max_depth + 1);
    if (top.path.size() < max_depth) top.path.resize(max_depth);
    Bitsets<Cpu, Width, Counted> bitsets(*this, layer, run, top.path.data());
    bitsets.make_root(nodes.front());
    TreeSearch(bitsets, run).explore(nodes.data());
  }

  const Model& model_;
  Weights& weights_;
  RootLayer root_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::size_t height_ = 0;
  std::array<Ledger, 16> ledgers_{};  ///< For each doubling of the width.
};

}  // namespace dlx
