// The state of a sparse search: a counter for each item, a flag for each option, and a trail to undo them
// by. A step costs only as much as the options that it touches, and its inner loops have no branches.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "search/context.hpp"
#include "util/compiler.hpp"

namespace dlx {

/// Failure-weighted branching, after Boussemart, Hemery, Lecoutre and Sais (2004).
/// An item's weight is one more than the number of dead ends that it has caused. A search branches on the
/// item whose number of branches, divided by its weight, is least.
class FailureWeights {
 public:
  explicit FailureWeights(std::size_t items) : inverse_weights_(items, 1) {}

  /// For each item, one over its weight.
  [[nodiscard]] const float* inverse_weights() const { return inverse_weights_.data(); }

  void bump(Item item) { inverse_weights_[item] /= 1 + inverse_weights_[item]; }
  void forget() { std::fill(inverse_weights_.begin(), inverse_weights_.end(), 1.0F); }

 private:
  std::vector<float> inverse_weights_;
};

/// An item's slack is the number of its live options minus the number that it still needs. So a slack of 0
/// forces all of them, a negative slack is a dead end, and branching on the item takes slack + 1 branches.
class Counters {
 public:
  /// The low half is the slack. The high half is the sum of the live options' numbers, so when only one
  /// option is left, it is that option.
  using Counter = std::uint64_t;
  static constexpr std::int32_t slack_of(Counter counter) { return static_cast<std::int32_t>(counter); }

  /// An item that needs no more options has at least this slack, which no other item reaches.
  static constexpr std::int32_t satisfied = 1 << 30;

  /// A state to return to.
  struct Mark {
    std::uint32_t chosen = 0;
    std::uint32_t hidden = 0;
    std::uint32_t unmet = 0;  ///< The sum of the items' needs.
  };

  explicit Counters(const Model& model);

  /// Returns false if the forced options conflict.
  bool start(const Subproblem& part);

  void include(Option option, SearchContext& context);
  void exclude(Option option);

  /// Includes forced options until there are none. At a dead end it returns false, and bumps the weight of
  /// the item that failed if there are `weights`.
  bool propagate(SearchContext& context, FailureWeights* weights = nullptr);

  [[nodiscard]] Mark mark() const { return now_; }
  void undo(Mark mark);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] bool is_live(Option option) const { return live_[option] != 0; }
  [[nodiscard]] std::size_t live_count() const { return model_.usable.size() - now_.hidden; }
  [[nodiscard]] std::span<const Option> chosen() const { return {chosen_.data(), now_.chosen}; }
  [[nodiscard]] std::span<const Counter> items() const { return counters_; }
  [[nodiscard]] std::int32_t slack(Item item) const { return slack_of(counters_[item]); }

  /// About how many items the live options list in all.
  [[nodiscard]] std::uint64_t live_uses() const {
    return std::uint64_t{live_count()} * model_.uses.value_count() /
           std::max<std::size_t>(model_.uses.size(), 1);
  }

  /// Appends them in the order of `Model::usable`.
  void list_live(std::vector<Option>& out) const {
    std::size_t count = out.size();
    out.resize(count + live_count() + 1);
    for (const Option option : model_.usable) {
      out[count] = option;
      count += is_live(option) ? 1 : 0;
    }
    out.pop_back();
  }

  /// How many chosen options use each item. It is kept only where there are multiplicities.
  [[nodiscard]] std::span<const std::uint32_t> coverage() const { return coverage_; }

 private:
  struct Range {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  /// The option that gave an item its colour, and its index among the chosen options. The record is stale
  /// once that index holds another option, so it needs no undoing.
  struct ColourSource {
    std::uint32_t place = std::numeric_limits<std::uint32_t>::max();
    Option option = 0;
  };

  template <class Visit>
  void for_each_required_item(std::span<const Option> options, Visit visit) const;
  [[nodiscard]] std::span<const Option> hidden_since(std::uint32_t first) const {
    return {hidden_.data() + first, now_.hidden - first};
  }

  std::span<const Option> conflicts(Option option);
  std::span<const Option> find_conflicts(Option option);
  bool set_colour(Item item);
  void hide(std::span<const Option> options);
  void cover_items(Option option);
  void cover_with_multiplicities(Option option);
  void uncover_with_multiplicities(Option option);
  void update_counters(std::uint32_t first_hidden);

  const Model& model_;
  bool multiplicities_;
  std::size_t items_per_option_;  ///< The number of required items, if all options have the same; else 0.
  Ticks include_ticks_;           ///< The work of `include`, apart from that for each option that it hides.

  std::vector<std::uint16_t> initial_live_;
  std::vector<Counter> initial_counters_;
  std::uint32_t initial_unmet_ = 0;

  Mark now_;
  std::vector<std::uint16_t> live_;  ///< Not bytes, since a store to one of those could alias anything.
  std::vector<Counter> counters_;
  std::vector<std::uint32_t> coverage_;
  bool failed_ = false;  ///< Whether an item in `tight_` has negative slack.

  // Stacks with room to spare, so that a loop can always write an entry and then count it or not.
  std::vector<Option> chosen_;
  std::vector<Option> hidden_;
  std::vector<Item> tight_;  ///< Items whose slack has fallen to 0 or less.
  std::uint32_t tight_count_ = 0;

  // A cache of the options that each option rules out, itself included. It is filled on first use, while
  // there is room.
  std::vector<Option> conflict_pool_;
  std::vector<Range> conflict_ranges_;
  std::vector<Option> conflict_scratch_;
  std::vector<ColourSource> colour_sources_;  ///< For each item, if there are colours.
};

/// A choice scans no more items than this, so that a dive through millions of items is not quadratic.
inline constexpr std::size_t max_items_scanned = 1 << 16;

/// The item with the fewest branches for its weight, among `scan_limit` items from `first_open`, which must
/// need an option. Positive floats are ordered as their bits are. So with an item's index in the low bits,
/// the best of a block is an integer minimum, which vectorises. It is inlined, to be compiled for its
/// caller's instruction set.
DLX_ALWAYS_INLINE inline Item choose_item(const Counters& state, const FailureWeights& weights,
                                          Item first_open, std::size_t scan_limit) {
  constexpr std::int32_t block = 1 << 10;
  constexpr std::int32_t worst = std::numeric_limits<std::int32_t>::max();
  const std::size_t end = std::min(state.items().size(), first_open + scan_limit);
  std::int32_t least = worst;
  Item best = first_open;
  for (Item start = first_open; start < end; start += block) {
    const Counters::Counter* const counters = state.items().data() + start;
    const float* const inverse_weights = weights.inverse_weights() + start;
    const auto length = static_cast<std::int32_t>(std::min<std::size_t>(block, end - start));
    std::int32_t key = worst;
    for (std::int32_t i = 0; i < length; ++i) {
      const std::int32_t spare = Counters::slack_of(counters[i]);
      const auto score = std::bit_cast<std::int32_t>(static_cast<float>(spare + 1) * inverse_weights[i]);
      key = std::min(key, (score & -block) | i | (spare >= Counters::satisfied ? worst : 0));
    }
    if ((key | (block - 1)) >= least) continue;
    least = key | (block - 1);
    best = start + static_cast<Item>(key & (block - 1));
  }
  return best;
}

}  // namespace dlx
