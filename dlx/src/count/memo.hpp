// Remembers the counts of subtrees, in bounded memory, for as long as that saves work.
#pragma once

#include <algorithm>
#include <dlx/count.hpp>
#include <span>
#include <utility>
#include <vector>

#include "search/context.hpp"
#include "util/bits.hpp"

namespace dlx {

/// The count below a node depends only on three things: its live options, how often each item with a
/// multiplicity is covered, and whether an item without live options is still uncovered, which the total
/// coverage tells. Those are the key. It is compared in full, and is valid in any subproblem.
///
/// The memo looks at nodes only while its budget has ticks. A look-up is charged to the budget, and a hit is
/// granted the work that it saved. A small share of all other work pays for a new try now and then.
class Memo final : public SearchHook {
 public:
  Memo(const Model& model, std::size_t max_bytes)
      : model_(model),
        max_bytes_(max_bytes),
        key_width_(1 + words_for(model.uses.size()) + (model.multiplicity_items.size() + 1) / 2) {
    // A third of the memory is kept for the old table while it doubles, and for the pending nodes.
    max_slots_ = std::bit_floor(max_bytes / 3 * 2 / slot_bytes());
  }

  /// Becomes the hook of `context`, if a useful number of keys fits in its memory.
  void attach(SearchContext& context) {
    pending_.clear();
    pending_keys_.clear();
    subtotal_ = 0;
    visited_ = 0;
    saved_ = 0;
    if (max_slots_ < bucket_size) return;
    if (entries_.empty()) {
      coverage_.resize(model_.items.size());
      budget_ = EffortBudget(ticks_for_a_try);
      grow();
    }
    context.set_hook(*this, budget_.has_ticks());
  }

  /// The solutions that the search visited, plus those in the subtrees that the memo let it skip.
  Count total(const SearchContext& context) {
    subtotal_ += context.solutions - std::exchange(visited_, context.solutions);
    return subtotal_;
  }

  /// How much of its memory is not in use.
  [[nodiscard]] std::size_t spare_bytes() const {
    return max_bytes_ - std::min(max_bytes_, entries_.size() * slot_bytes());
  }

  Selection select(SearchContext& context, std::uint32_t children) override {
    const Position& position = context.position;
    const auto overhead =
        static_cast<Ticks>(500 + 8 * (position.live.size() + position.chosen.size()) + 120 * key_width_);
    budget_.charge(overhead);
    context.hook_enabled = budget_.has_ticks();
    push_key(position);
    const Entry* const entry = find(top_key());
    if (entry == nullptr && pending_.size() < max_slots_ / 4) {
      pending_.push_back({total(context), context.spent() + saved_});
      subtotal_ = 0;
      context.request_leave();
      return {0, children};
    }
    pending_keys_.resize(pending_keys_.size() - key_width_);
    if (entry == nullptr) return {0, children};
    subtotal_ += entry->count;
    budget_.grant(entry->work, max_balance);
    saved_ += std::min(entry->work, 8 * overhead);
    ++context.statistics.memo_hits;
    return {};
  }

  void leave(SearchContext& context) override {
    if (keys_.size() / key_width_ > entries_.size() / 2 && entries_.size() < max_slots_) grow();
    store(top_key(), total(context), 1 + context.spent() + saved_ - pending_.back().started);
    subtotal_ += pending_.back().outside;
    pending_.pop_back();
    pending_keys_.resize(pending_keys_.size() - key_width_);
  }

  void poll(SearchContext& context, Ticks elapsed) override {
    budget_.grant(elapsed / work_per_granted_tick);
    if (budget_.balance() >= ticks_for_a_try) context.hook_enabled = true;
  }

 private:
  static constexpr std::size_t bucket_size = 4;
  static constexpr std::size_t first_slots = 256;
  static constexpr Ticks ticks_for_a_try = 1'000'000;
  static constexpr Ticks max_balance = 200'000'000;
  static constexpr Ticks work_per_granted_tick = 100;

  struct Entry {
    Count count;
    Ticks work = 0;       ///< 0 in an empty slot.
    std::size_t key = 0;  ///< Its place in `keys_`.
  };

  /// A node whose subtree is being counted.
  struct Pending {
    Count outside;  ///< The solutions that were counted before it, within the pending node above.
    Ticks started;
  };

  /// A count has at most one bit for each option, so its digits take about as much room as its key.
  [[nodiscard]] std::size_t slot_bytes() const { return sizeof(Entry) + 2 * key_width_ * sizeof(Word); }

  void push_key(const Position& position) {
    pending_keys_.resize(pending_keys_.size() + key_width_);
    Word* const key = pending_keys_.data() + pending_keys_.size() - key_width_;
    for (const Option option : position.chosen) key[0] += model_.required_items[option].size();
    for (const Option option : position.live) insert(key + 1, option);
    if (model_.multiplicity_items.empty()) return;

    for (const Item item : model_.multiplicity_items) coverage_[item] = 0;
    for (const Option option : position.chosen) {
      for (const Use use : model_.uses[option]) ++coverage_[use.item];
    }
    Word* const coverages = key + 1 + words_for(model_.uses.size());
    for (std::size_t i = 0; i < model_.multiplicity_items.size(); ++i) {
      coverages[i / 2] |= Word{coverage_[model_.multiplicity_items[i]]} << (i % 2 * 32);
    }
  }

  [[nodiscard]] std::span<const Word> top_key() const { return std::span(pending_keys_).last(key_width_); }

  [[nodiscard]] std::size_t bucket_of(std::span<const Word> key) const {
    constexpr Word odd = 0x9E3779B97F4A7C15;
    Word hash = 0;
    for (const Word word : key) {
      hash = (hash ^ word) * odd;
      hash ^= hash >> 32;
    }
    return static_cast<std::size_t>(hash * odd >> 32) * bucket_size & (entries_.size() - 1);
  }

  [[nodiscard]] const Entry* find(std::span<const Word> key) const {
    const std::size_t first = bucket_of(key);
    for (std::size_t slot = first; slot < first + bucket_size && entries_[slot].work != 0; ++slot) {
      if (std::equal(key.begin(), key.end(), &keys_[entries_[slot].key])) return &entries_[slot];
    }
    return nullptr;
  }

  /// The slot to overwrite: an empty one in the key's bucket, or else the entry that took the least work.
  Entry& slot_to_replace(std::span<const Word> key) {
    return *std::ranges::min_element(std::span(entries_).subspan(bucket_of(key), bucket_size), {},
                                     &Entry::work);
  }

  void store(std::span<const Word> key, Count count, Ticks work) {
    Entry& entry = slot_to_replace(key);
    if (entry.work == 0) {
      entry.key = keys_.size();
      keys_.resize(keys_.size() + key_width_);
    }
    std::ranges::copy(key, &keys_[entry.key]);
    entry.count = std::move(count);
    entry.work = work;
  }

  /// Each bucket becomes two, so no entry is lost.
  void grow() {
    std::vector<Entry> old(std::min(std::max(2 * entries_.size(), first_slots), max_slots_));
    entries_.swap(old);
    keys_.reserve(entries_.size() * key_width_);
    for (Entry& entry : old) {
      if (entry.work != 0) slot_to_replace({&keys_[entry.key], key_width_}) = std::move(entry);
    }
  }

  const Model& model_;
  std::size_t max_bytes_;
  std::size_t key_width_;
  std::size_t max_slots_;
  std::vector<std::uint32_t> coverage_;  ///< Scratch, for each item.

  std::vector<Entry> entries_;
  std::vector<Word> keys_;

  std::vector<Pending> pending_;
  std::vector<Word> pending_keys_;
  Count subtotal_;             ///< Within the innermost pending node.
  std::uint64_t visited_ = 0;  ///< How many of the search's solutions have been added to a subtotal.

  EffortBudget budget_;
  Ticks saved_ = 0;  ///< Part of the work that hits have saved. It counts as work of the nodes above them.
};

}  // namespace dlx
