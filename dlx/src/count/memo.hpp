// Remembers the counts of subtrees, in bounded memory, for as long as that saves work.
#pragma once

#include <algorithm>
#include <dlx/count.hpp>
#include <span>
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
  Memo(const Model& model, std::size_t max_bytes);

  /// Becomes the hook of `context`, if a useful number of keys fits in its memory.
  void attach(SearchContext& context);

  /// The solutions that the search visited, plus those in the subtrees that the memo let it skip.
  Count total(const SearchContext& context);

  /// How much of its memory is not in use.
  [[nodiscard]] std::size_t spare_bytes() const {
    return max_bytes_ - std::min(max_bytes_, entries_.size() * slot_bytes());
  }

  Selection select(SearchContext& context, std::uint32_t children) override;
  void leave(SearchContext& context) override;
  void poll(SearchContext& context, Ticks elapsed) override;

 private:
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

  [[nodiscard]] std::size_t slot_bytes() const;
  void push_key(const Position& position);
  [[nodiscard]] std::span<const Word> top_key() const { return std::span(pending_keys_).last(key_width_); }
  [[nodiscard]] std::size_t bucket_of(std::span<const Word> key) const;
  [[nodiscard]] const Entry* find(std::span<const Word> key) const;
  Entry& slot_to_replace(std::span<const Word> key);
  void store(std::span<const Word> key, Count count, Ticks work);
  void grow();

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
