// A subproblem as bit matrices, with its live options and open items renumbered from 0.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "search/context.hpp"
#include "util/bits.hpp"

namespace dlx {

/// A cardinality constraint: an item that more than one further option may cover.
struct Cardinality {
  std::uint32_t need;  ///< How many more must.
  std::uint32_t room;  ///< How many more may.
  Item item;
};

/// The number of words in a set of options, and in a set of open items.
struct Shape {
  static constexpr std::size_t widest_fixed = 8;
  static constexpr std::size_t wide_step = 4;  ///< Greater widths are multiples of this.

  /// Each width for which the search is compiled has room for this many words of items.
  static constexpr std::size_t item_width_for(std::size_t width) { return std::min<std::size_t>(width, 4); }

  static constexpr std::size_t in_whole_steps(std::size_t width) {
    return (width + wide_step - 1) / wide_step * wide_step;
  }

  static constexpr Shape to_hold(std::size_t options, std::size_t items) {
    std::size_t width = std::max<std::size_t>({words_for(options), words_for(items), 1});
    if (width > widest_fixed || words_for(items) > item_width_for(widest_fixed)) {
      return {in_whole_steps(std::max(words_for(options), widest_fixed + 1)), words_for(items)};
    }
    if (width > 4) width += width % 2;
    return {width, item_width_for(width)};
  }

  std::size_t width = 0;
  std::size_t item_width = 0;
};

/// The work of a typical search step on a layer with this many rows of this width. In a wide layer, only this
/// `percentage` of a row is scanned.
constexpr Ticks bitset_step_ticks(std::size_t width, std::size_t rows, std::size_t percentage = 100) {
  if (width <= Shape::widest_fixed) return static_cast<Ticks>(30 + (rows / 2 + 6) * (2 + width) / 2);
  return static_cast<Ticks>(48 + width + rows * (6 + width * percentage / 200) / 4);
}

/// An open item is one that needs exactly one more option. Secondary items and colours appear only as
/// conflicts.
///
/// The effect of taking an option is three sets, back to back, and is worked out on first use:
///
///     | options that it rules out, itself too | open items that it covers | cardinalities that it is in |
///       shape.width words                       shape.item_width words      cardinality_width words
class Layer {
 public:
  virtual ~Layer() = default;

  /// A caller that knows the effect's width at compile time gives it, and saves a few cycles.
  template <std::size_t KnownWidth = any_width>
  const Word* effect(std::size_t option) {
    const std::size_t slot = KnownWidth == any_width ? option & slot_mask_ : option;
    Word* const row = effects_.data() + slot * (KnownWidth == any_width ? effect_width_ : KnownWidth);
    if (cached_options_[slot] != option) [[unlikely]] {
      cached_options_[slot] = static_cast<std::uint32_t>(option);
      find_effect(cached_options_[slot], row);
    }
    return row;
  }

  /// The words of a row that hold all its options, in whole steps of `Shape::wide_step`. An item's options
  /// are often listed together, and then a wide search has little of its row to scan.
  struct Extent {
    std::uint32_t from;
    std::uint32_t width;
  };

  /// Fills `item_extents` and `extent_percentage`.
  void find_extents();

  Shape shape;
  std::vector<Option> options;  ///< The problem's number for each.
  std::size_t item_count = 0;
  std::vector<Word> item_rows;  ///< The options of each open item.
  std::vector<Extent> item_extents;
  std::size_t extent_percentage = 100;  ///< Of a row, on average.

  std::vector<Cardinality> cardinalities;
  std::size_t unmet_cardinalities = 0;  ///< The cardinalities after these need no more options.
  std::size_t cardinality_width = 0;
  std::vector<Word> cardinality_rows;  ///< The options of each cardinality.

 protected:
  /// Sizes the rest to suit `options`, `item_count` and `cardinalities`, and forgets all effects.
  void lay_out();

 private:
  virtual void find_effect(std::uint32_t option, Word* effect) = 0;

  // All effects together take a number of bits that is quadratic in the options. So in a wide layer they are
  // a direct-mapped cache, in which several options share a slot.
  std::vector<Word> effects_;
  std::vector<std::uint32_t> cached_options_;
  std::size_t effect_width_ = 0;
  std::size_t slot_mask_ = 0;
};

/// The first layer of a bitset search, made from the problem itself.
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
    std::uint32_t cardinality = none;
  };

  void number_rows();
  void classify_items(std::span<const std::uint32_t> coverage);
  void fill_rows();
  void find_effect(std::uint32_t option, Word* effect) override;
  Word* row(std::uint32_t number) { return rows_.data() + number * shape.width; }

  const Model& model_;
  std::vector<Item> items_;
  std::vector<ItemColour> item_colours_;
  std::vector<Place> places_;               ///< Of each item.
  std::vector<std::uint32_t> colour_rows_;  ///< Of each pair of an item and a colour. Row 0 is empty.
  std::vector<Word> rows_;                  ///< The live options that use an item, or give it one colour.
};

}  // namespace dlx
