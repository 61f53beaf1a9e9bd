#include "engines/masks/conflict_table.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace dlx {

ConflictTable::ConflictTable(const Model& model)
    : model_(model),
      conflict_ranges_(model.uses.size()),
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
  support_ranges_.resize(size);
  support_thresholds_.assign(size, word_bits);
}

/// Visits each other option that conflicts with this one, once for each item that they conflict over.
template <class Visit>
void ConflictTable::for_each_conflict(Option option, Visit visit) const {
  for (const auto [item, colour] : model_.uses[option]) {
    const Colour* colours = model_.colours_of[item].data();
    for (const Option other : model_.options_of[item]) {
      if (*colours++ != colour || (colour == no_colour && other != option)) visit(other);
    }
  }
}

void ConflictTable::find_conflicts(Option option) {
  touched_.clear();
  for_each_conflict(option, [&](Option other) {
    const DomainMask first_bit = bits_[other].front();
    if (scratch_[first_bit.item] == 0) touched_.push_back(first_bit.item);
    scratch_[first_bit.item] |= first_bit.options;
  });
  conflict_ranges_[option] = {static_cast<std::uint32_t>(conflicts_.size()),
                              static_cast<std::uint32_t>(touched_.size()), true};
  for (const Item item : touched_) conflicts_.push_back({std::exchange(scratch_[item], 0), item});
}

/// An option that conflicts with only one of the item's options is left to `conflicts`.
void ConflictTable::find_supports(Item item) {
  const std::span<const Option> own = options_[item];
  touched_.clear();
  for (std::size_t index = 0; index < own.size(); ++index) {
    for_each_conflict(own[index], [&](Option other) {
      if (scratch_[other] == 0) touched_.push_back(other);
      scratch_[other] |= bit_of(index);
    });
  }
  for (const Option option : own) scratch_[option] = 0;

  std::vector<std::pair<Word, Option>> found;
  for (const Option other : touched_) {
    const Word conflicting = std::exchange(scratch_[other], 0);
    if ((conflicting & (conflicting - 1)) != 0) found.emplace_back(~conflicting, other);
  }
  std::ranges::sort(found);

  const std::size_t start = support_groups_.size();
  support_thresholds_[item] = 0;
  for (const auto& [supports, other] : found) {
    if (support_groups_.size() == start || support_groups_.back().supports != supports) {
      support_groups_.push_back({supports, static_cast<std::uint32_t>(dependents_.size()), 0});
      support_thresholds_[item] = std::max(support_thresholds_[item], std::popcount(~supports));
    }
    const DomainMask first_bit = bits_[other].front();
    if (support_groups_.back().dependent_count == 0 || dependents_.back().item != first_bit.item) {
      dependents_.push_back({0, first_bit.item});
      ++support_groups_.back().dependent_count;
    }
    dependents_.back().options |= first_bit.options;
  }
  support_ranges_[item] = {static_cast<std::uint32_t>(start),
                           static_cast<std::uint32_t>(support_groups_.size() - start), true};
}

}  // namespace dlx
