// The state of a sparse search: a counter for each item, a flag for each option, and a trail to undo them
// by. A step costs only as much as the options that it touches, and its inner loops have no branches.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "search/context.hpp"
#include "engines/failure_weights.hpp"

namespace dlx {

/// An item's slack is its live options less the options that it still needs. So a slack of 0 forces
/// every one of them, a negative slack is a dead end, and branching takes slack + 1 branches.
class Counters {
 public:
  /// The low half is the slack. The high half sums the live options' numbers, so it names the last one.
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

  void include(Option option, Run& run);
  void exclude(Option option);

  /// Includes forced options until there are none. Returns false, and blames an item, at a dead end.
  bool propagate(Weights& weights, Run& run);

  [[nodiscard]] Mark mark() const { return now_; }
  void undo(Mark mark);

  [[nodiscard]] bool is_live(Option option) const { return live_[option] != 0; }
  [[nodiscard]] std::size_t live_count() const { return model_.usable.size() - now_.hidden; }
  [[nodiscard]] std::span<const Option> chosen() const { return {chosen_.data(), now_.chosen}; }
  [[nodiscard]] std::span<const Counter> items() const { return counters_; }

  /// How many chosen options use each item. It is kept only where there are multiplicities.
  [[nodiscard]] std::span<const std::uint32_t> coverage() const { return coverage_; }

 private:
  struct Range {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  /// An option that gave an item its colour, and its place among the chosen. It is out of date, and needs no
  /// undoing, once that place holds another.
  struct Painter {
    std::uint32_t place = std::numeric_limits<std::uint32_t>::max();
    Option option = 0;
  };

  template <class Visit>
  void for_each_demand(std::span<const Option> options, Visit visit) const;
  [[nodiscard]] std::span<const Option> hidden_since(std::uint32_t first) const {
    return {hidden_.data() + first, now_.hidden - first};
  }

  std::span<const Option> conflicts(Option option);
  std::span<const Option> find_conflicts(Option option);
  bool paint(Item item);
  void hide(std::span<const Option> options);
  void claim_items(Option option);
  void claim_counted_items(Option option);
  void release_counted_items(Option option);
  void discount(std::uint32_t first_hidden);

  const Model& model_;
  bool multiplicities_;
  std::size_t demands_each_;  ///< If all options demand the same number of items; else 0.
  Cycles include_cycles_;     ///< Apart from those for each option that is hidden.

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

  // The options that each option rules out, itself too, kept from their first use while there is room.
  std::vector<Option> conflict_pool_;
  std::vector<Range> conflict_ranges_;
  std::vector<Option> conflict_scratch_;
  std::vector<Painter> painters_;  ///< For each item, if there are colours.
};

}  // namespace dlx
