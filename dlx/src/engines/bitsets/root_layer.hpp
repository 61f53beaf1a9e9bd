// The first layer of a bitset search, made from the problem itself.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "engines/bitsets/layer.hpp"

namespace dlx {

class RootLayer final : public Layer {
 public:
  explicit RootLayer(const Model& model) : model_(model) {}

  /// Whether a position with this many live options and further choices is within the memory limit.
  [[nodiscard]] bool can_hold(std::size_t live, std::size_t depth) const;

  /// `coverage` tells how many chosen options use each item. Each item must have the options that it needs.
  void load(std::span<const Option> live, std::span<const std::uint32_t> coverage);

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  /// Where an item that some live option uses is to be found.
  struct Place {
    std::uint32_t row = none;
    std::uint32_t open = none;
    std::uint32_t quota = none;
  };

  void number_rows();
  void classify_items(std::span<const std::uint32_t> coverage);
  void fill_rows();
  void find_effect(std::uint32_t option, Word* effect) override;
  Word* row(std::uint32_t number) { return rows_.data() + number * shape.width; }

  const Model& model_;
  std::vector<Item> items_;
  std::vector<Shade> shades_;
  std::vector<Place> places_;              ///< Of each item.
  std::vector<std::uint32_t> shade_rows_;  ///< Of each shade. Row 0 is empty.
  std::vector<Word> rows_;                 ///< The live options that use an item or a shade.
};

}  // namespace dlx
