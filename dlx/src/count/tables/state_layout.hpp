// How the states of a table are packed into bits, so that two are tested and combined a word at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "count/tables/join_tree.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Each item has a field within one word. Items that are never in the same bag may have the same bits.
///
/// - An exclusive or needed item has one bit.
/// - A counted item has its count, and a guard bit above. Adding a bias carries into the guard exactly if the
///   count has reached a bound.
/// - Each colour of an item is a different half of the field's bits, so none is a subset of another. A use
///   without a colour sets them all.
class StateLayout {
 public:
  struct Field {
    std::size_t word = 0;
    int shift = 0;
    int width = 0;

    [[nodiscard]] Word mask() const { return ((Word{1} << width) - 1) << shift; }
    [[nodiscard]] Word top_bit() const { return Word{1} << (shift + width - 1); }
  };

  StateLayout(const Model& model, std::span<const ItemSummary> items, const JoinTree& tree)
      : fields_(items.size()), colour_codes_(model.item_colour_count) {
    for (Item item = 0; item < items.size(); ++item) fields_[item].width = width_of(items[item]);
    choose_colour_codes(model);

    // From the root down, an item is placed where it is finished, beside those that are finished later.
    for (std::size_t node = tree.nodes.size(); node-- > 0;) {
      std::ranges::fill(used_, 0);
      for (const auto [item, outside] : tree.bags[node]) {
        if (outside != 0) used_[fields_[item].word] |= fields_[item].mask();
      }
      for (const auto [item, outside] : tree.bags[node]) {
        if (outside == 0) place(fields_[item]);
      }
    }
  }

  [[nodiscard]] std::size_t words() const { return used_.size(); }
  [[nodiscard]] const Field& operator[](Item item) const { return fields_[item]; }

  /// The bits of the item's word after one use of it.
  [[nodiscard]] Word bits_of(Item item, ItemKind kind, ItemColour colour) const {
    const Field& field = fields_[item];
    if (kind == ItemKind::counted) return Word{1} << field.shift;
    return colour == 0 ? field.mask() : colour_codes_[colour] << field.shift;
  }

 private:
  static int width_of(ItemSummary item) {
    if (item.kind == ItemKind::counted) return static_cast<int>(std::bit_width(item.values)) + 1;
    if (item.kind != ItemKind::coloured) return static_cast<int>(item.values);
    int width = 2;
    for (std::uint64_t halves = 2; halves < item.values; ++width) {
      halves = halves * (width + 1) / (width / 2 + 1);  // The central binomial coefficient.
    }
    return width;
  }

  void choose_colour_codes(const Model& model) {
    std::vector<Word> latest(fields_.size());
    for (const Option option : model.usable) {
      const ItemColour* colours = model.item_colours[option].data();
      for (const Use use : model.uses[option]) {
        const ItemColour colour = *colours++;
        if (colour == 0 || colour_codes_[colour] != 0) continue;
        Word& code = latest[use.item];
        while (std::popcount(++code) != fields_[use.item].width / 2) {
        }
        colour_codes_[colour] = code;
      }
    }
  }

  void place(Field& field) {
    for (;; ++field.word) {
      if (field.word == used_.size()) used_.push_back(0);
      Word& used = used_[field.word];
      for (field.shift = std::countr_one(used); field.shift + field.width <= int{word_bits}; ++field.shift) {
        if ((used & field.mask()) != 0) continue;
        used |= field.mask();
        return;
      }
    }
  }

  std::vector<Field> fields_;
  std::vector<Word> colour_codes_;  ///< For each `ItemColour`.
  std::vector<Word> used_;
};

}  // namespace dlx
