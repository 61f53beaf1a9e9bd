// Which options conflict, with each primary item seen as a variable whose domain is a word of its options.
#pragma once

#include <span>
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
  explicit ConflictTable(const Model& model);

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
    if (!conflict_ranges_[option].known) [[unlikely]] {
      find_conflicts(option);
    }
    return std::span(conflicts_).subspan(conflict_ranges_[option].start, conflict_ranges_[option].size);
  }

  std::span<const SupportGroup> support_groups(Item item) {
    if (!support_ranges_[item].known) [[unlikely]] {
      find_supports(item);
    }
    return std::span(support_groups_).subspan(support_ranges_[item].start, support_ranges_[item].size);
  }

  [[nodiscard]] std::span<const DomainMask> dependents(const SupportGroup& group) const {
    return std::span(dependents_).subspan(group.first_dependent, group.dependent_count);
  }

 private:
  struct Range {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    bool known = false;
  };

  template <class Visit>
  void for_each_conflict(Option option, Visit visit) const;
  void find_conflicts(Option option);
  void find_supports(Item item);

  const Model& model_;
  Table<Option> options_;
  Table<DomainMask> bits_;

  std::vector<Range> conflict_ranges_;
  std::vector<DomainMask> conflicts_;
  std::vector<Range> support_ranges_;
  std::vector<int> support_thresholds_;
  std::vector<SupportGroup> support_groups_;
  std::vector<DomainMask> dependents_;

  // Between calls the words are 0.
  std::vector<Word> scratch_;
  std::vector<std::uint32_t> touched_;
};

}  // namespace dlx
