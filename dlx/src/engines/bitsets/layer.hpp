// A subproblem as bit matrices, with its live options and open items renumbered from 0.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "util/bits.hpp"
#include "model/model.hpp"
#include "search/context.hpp"

namespace dlx {

/// An item that more than one option may still cover.
struct Quota {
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

/// The cost of a typical step of a search on a layer with this many rows of this width. In a wide layer,
/// only this `percentage` of a row is scanned.
constexpr Cycles bitset_step_cycles(std::size_t width, std::size_t rows, std::size_t percentage = 100) {
  if (width <= Shape::widest_fixed) return static_cast<Cycles>(30 + (rows / 2 + 6) * (2 + width) / 2);
  return static_cast<Cycles>(48 + width + rows * (6 + width * percentage / 200) / 4);
}

/// An open item needs exactly one more option. Secondary items and colours show only as conflicts.
///
/// An option's effect is three sets, back to back, and is worked out on first use:
///
///     | options that it rules out, itself too | open items that it covers | quotas that it counts for |
///       shape.width words                       shape.item_width words      quota_width words
class Layer {
 public:
  virtual ~Layer() = default;

  /// A caller that knows the effect's width at compile time gives it, and saves a few cycles.
  template <std::size_t KnownWidth = any_width>
  const Word* effect(std::size_t option) {
    const std::size_t slot = KnownWidth == any_width ? option & slot_mask_ : option;
    Word* const row = effects_.data() + slot * (KnownWidth == any_width ? effect_width_ : KnownWidth);
    if (occupants_[slot] != option) [[unlikely]] {
      occupants_[slot] = static_cast<std::uint32_t>(option);
      find_effect(occupants_[slot], row);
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

  std::vector<Quota> quotas;
  std::size_t needy_quotas = 0;  ///< The quotas after these have no need.
  std::size_t quota_width = 0;
  std::vector<Word> quota_rows;  ///< The options of each quota.

 protected:
  /// Sizes the rest to suit `options`, `item_count` and `quotas`, and forgets all effects.
  void lay_out();

 private:
  virtual void find_effect(std::uint32_t option, Word* effect) = 0;

  // Effects take the square of the options' number in bits, so in a wide layer options share slots.
  std::vector<Word> effects_;
  std::vector<std::uint32_t> occupants_;
  std::size_t effect_width_ = 0;
  std::size_t slot_mask_ = 0;
};

}  // namespace dlx
