// Remembers the counts of subtrees, in bounded memory, while that pays.
#pragma once

#include <algorithm>
#include <dlx/count.hpp>
#include <span>
#include <vector>

#include "util/bits.hpp"
#include "search/context.hpp"

namespace dlx {

/// What is left to decide at a node depends only on its live options, on how often each item with a
/// multiplicity is covered, and on whether an item without live options is still uncovered, which the total
/// coverage tells. That is the key, and it is compared in full. It holds in any subproblem.
///
/// The memo attends to nodes only while it has credit. A look-up costs its price, a hit earns the work
/// that it saved, and a small share of all other work pays for a fresh try now and then.
class Memo final : public Guide {
 public:
  Memo(const Model& model, std::size_t max_bytes);

  /// Becomes the guide of `run`, if a useful number of keys fits in its memory.
  void attach(Run& run);

  /// The solutions that `run` visited, and those that the memo spared it.
  Count total(const Run& run);

  /// How much of its memory is not in use.
  [[nodiscard]] std::size_t spare_bytes() const {
    return max_bytes_ - std::min(max_bytes_, entries_.size() * slot_bytes());
  }

  Selection select(Run& run, std::uint32_t children) override;
  void leave(Run& run) override;
  void tick(Run& run) override;

 private:
  struct Entry {
    Count count;
    Cycles work = 0;      ///< 0 in an empty slot.
    std::size_t key = 0;  ///< Its place in `keys_`.
  };

  /// A node whose subtree is being counted.
  struct Pending {
    Count outside;  ///< The solutions that were counted before it, within the pending node above.
    Cycles started;
  };

  [[nodiscard]] std::size_t slot_bytes() const;
  void push_key(const Position& position);
  [[nodiscard]] std::span<const Word> top_key() const { return std::span(pending_keys_).last(key_width_); }
  [[nodiscard]] std::size_t bucket_of(std::span<const Word> key) const;
  [[nodiscard]] const Entry* find(std::span<const Word> key) const;
  Entry& victim(std::span<const Word> key);
  void store(std::span<const Word> key, Count count, Cycles work);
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
  std::uint64_t visited_ = 0;  ///< The run's solutions that have been added to a subtotal.

  Cycles credit_ = 0;
  Cycles saved_ = 0;  ///< Part of the work that hits have saved, which the nodes above them would have cost.
  Cycles last_tick_ = 0;
};

}  // namespace dlx
