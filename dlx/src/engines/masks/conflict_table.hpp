// Which options conflict, with each primary item seen as a variable whose domain is a word of its options.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model/model.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Some of the options of one primary item, as bits of its domain.
struct DomainMask {
  Word options;
  Item item;
};

class ConflictTable {
 public:
  /// The `supports` are the options of one item that are compatible with the dependents, which are options of
  /// other items. Once the item has none of the supports left, the dependents can be removed.
  struct SupportGroup {
    Word supports;
    std::uint32_t first_dependent;
    std::uint32_t dependent_count;
  };

  /// Throws std::invalid_argument for a multiplicity, or a primary item with more than 64 options.
  explicit ConflictTable(const Model& model)
      : model_(model),
        conflict_rows_(model.uses.size(), unknown),
        scratch_(std::max(model.uses.size(), model.items.size())) {
    std::size_t size = 0;
    for (Item item = 0; item < model.items.size(); ++item) {
      if (!model.items[item].primary) continue;
      size = item + 1;
      if (model.options_of[item].size() > word_bits || !model.multiplicity_items.empty()) {
        throw std::invalid_argument(
            "with sums or Search::masks, each primary item must be covered exactly once and be in at most 64 "
            "options");
      }
    }
    std::vector<std::size_t> filled(size);
    for (Option option = 0; option < model.uses.size(); ++option) {
      for (const Item item : model.required_items[option]) bits_.add({bit_of(filled[item]++), item});
      bits_.end_row();
    }
    options_.group(size, [&](auto put) {
      for (Option option = 0; option < model.uses.size(); ++option) {
        for (const Item item : model.required_items[option]) put(item, option);
      }
    });
    support_rows_.assign(size, unknown);
    support_thresholds_.assign(size, word_bits);
  }

  /// One more than the last primary item.
  [[nodiscard]] std::size_t size() const { return options_.size(); }

  /// In increasing order, which is that of their bits. A secondary item has none.
  [[nodiscard]] std::span<const Option> options_of(Item item) const { return options_[item]; }

  /// The option's bit in the domain of each of its primary items.
  [[nodiscard]] std::span<const DomainMask> bits_of(Option option) const { return bits_[option]; }

  /// While the item has more options than this, every other option still has a support among them.
  [[nodiscard]] int support_threshold(Item item) const { return support_thresholds_[item]; }

  // These are worked out on first use. They give each option by its bit in its first primary item. A view is
  // valid until the next call.

  std::span<const DomainMask> conflicts(Option option) {
    if (conflict_rows_[option] == unknown) [[unlikely]] {
      find_conflicts(option);
    }
    return conflicts_[conflict_rows_[option]];
  }

  std::span<const SupportGroup> support_groups(Item item) {
    if (support_rows_[item] == unknown) [[unlikely]] {
      find_supports(item);
    }
    return support_groups_[support_rows_[item]];
  }

  [[nodiscard]] std::span<const DomainMask> dependents(const SupportGroup& group) const {
    return std::span(dependents_).subspan(group.first_dependent, group.dependent_count);
  }

 private:
  static constexpr std::size_t unknown = SIZE_MAX;

  /// Visits each other option that conflicts with this one, once for each item that they conflict over, apart
  /// from `skipped`.
  template <class Visit>
  void for_each_conflict(Option option, std::optional<Item> skipped, Visit visit) const {
    for (const auto [item, colour] : model_.uses[option]) {
      if (item == skipped) continue;
      const Colour* colours = model_.colours_of[item].data();
      for (const Option other : model_.options_of[item]) {
        if (colour == no_colour ? other != option : *colours++ != colour) visit(other);
      }
    }
  }

  DLX_NOINLINE void find_conflicts(Option option) {
    std::uint32_t* touched_end = touched_.data();
    for_each_conflict(option, std::nullopt, [&](Option other) {
      const DomainMask first_bit = bits_[other].front();
      *touched_end = first_bit.item;
      touched_end += scratch_[first_bit.item] == 0 ? 1 : 0;
      scratch_[first_bit.item] |= first_bit.options;
    });
    conflict_rows_[option] = conflicts_.size();
    for (const Item item : std::span(touched_.data(), touched_end)) {
      conflicts_.add({std::exchange(scratch_[item], 0), item});
    }
    conflicts_.end_row();
  }

  /// An option that conflicts with only one of the item's options is left to `conflicts`.
  DLX_NOINLINE void find_supports(Item item) {
    const std::span<const Option> own = options_[item];
    std::uint32_t* touched_end = touched_.data();
    for (std::size_t index = 0; index < own.size(); ++index) {
      for_each_conflict(own[index], item, [&](Option other) {
        *touched_end = other;
        touched_end += scratch_[other] == 0 ? 1 : 0;
        scratch_[other] |= bit_of(index);
      });
    }
    for (const Option option : own) scratch_[option] = 0;

    auto* found_end = found_.data();
    for (const Option other : std::span(touched_.data(), touched_end)) {
      const Word conflicting = std::exchange(scratch_[other], 0);
      *found_end = {~conflicting, other};
      found_end += (conflicting & (conflicting - 1)) != 0 ? 1 : 0;
    }
    const std::span found(found_.data(), found_end);
    std::ranges::sort(found);

    support_rows_[item] = support_groups_.size();
    support_thresholds_[item] = 0;
    for (auto next = found.begin(); next != found.end();) {
      SupportGroup group{next->first, static_cast<std::uint32_t>(dependents_.size()), 0};
      for (; next != found.end() && next->first == group.supports; ++next) {
        const DomainMask first_bit = bits_[next->second].front();
        if (group.dependent_count == 0 || dependents_.back().item != first_bit.item) {
          dependents_.push_back({0, first_bit.item});
          ++group.dependent_count;
        }
        dependents_.back().options |= first_bit.options;
      }
      support_groups_.add(group);
      support_thresholds_[item] = std::max(support_thresholds_[item], std::popcount(~group.supports));
    }
    support_groups_.end_row();
  }

  const Model& model_;
  Table<Option> options_;
  Table<DomainMask> bits_;

  std::vector<std::size_t> conflict_rows_;  ///< Each option's row of `conflicts_`, or `unknown`.
  Table<DomainMask> conflicts_;
  std::vector<std::size_t> support_rows_;  ///< Each item's row of `support_groups_`, or `unknown`.
  std::vector<int> support_thresholds_;
  Table<SupportGroup> support_groups_;
  std::vector<DomainMask> dependents_;

  // Between calls the words are 0. The two lists have room to spare, so that adding to them takes no branch.
  std::vector<Word> scratch_;
  std::vector<std::uint32_t> touched_ = std::vector<std::uint32_t>(scratch_.size() + 1);
  std::vector<std::pair<Word, Option>> found_ = std::vector<std::pair<Word, Option>>(scratch_.size() + 1);
};

}  // namespace dlx
