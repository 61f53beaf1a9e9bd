// One step of the dynamic program: finds the pairs of states that go together, and what they make.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "count/tables/state_layout.hpp"

namespace dlx {

/// Everything about a problem that its joins need.
struct JoinPlan {
  const Model& model;
  std::span<const ItemSummary> items;
  JoinTree tree;
  StateLayout layout{model, items, tree};
};

template <class State>
Word hash_of_state(const State& state) {
  Word hash = 0;
  for (const Word word : state) hash = ((hash ^ hash >> 32) + word) * 0x9E3779B97F4A7C15;
  return hash;
}

/// A hash join. An item that is finished here, and must be covered once, is covered by exactly one side. So
/// the right side is grouped by those items, and each state on the left meets only one group.
template <class State>
class Join {
 public:
  struct Pair {
    State joined;
    std::uint32_t left;
    std::uint32_t right;
  };

  /// If the node has options, `right` is ignored. The right side is then no option, followed by each of them.
  Join(const JoinPlan& plan, std::size_t node, std::span<const State> right) : plan_(plan) {
    for (const JoinTree::Share share : plan.tree.bags[node]) add_item(share);
    if (const std::span<const Option> options = plan.tree.options[node]; !options.empty()) {
      add_right({});
      for (const Option option : options) add_right(state_of(option));
    } else {
      right_.reserve(right.size());
      for (const State& state : right) add_right(state);
    }
    std::ranges::sort(right_, {}, [](const Right& side) { return std::pair(side.group, side.row); });
    for (std::uint32_t place = 0; place < right_.size(); ++place) {
      if (place == 0 || right_[place].group != groups_.back().key) {
        groups_.push_back({right_[place].group, place});
      }
      groups_.back().end = place + 1;
      largest_group_ = std::max<std::size_t>(largest_group_, place + 1 - groups_.back().first);
    }
    rows_at_a_time_ = std::clamp<std::size_t>(8192 / largest_group_, 1, max_rows);
  }

  static constexpr std::size_t bytes_for_each_right_state = 5 * sizeof(State) + 4 * sizeof(Word);

  /// Finds the pairs of the next few states of `left`, from `next` on, and advances `next`. The result lasts
  /// until the next call.
  std::span<const Pair> find_pairs(std::span<const State> left, std::uint32_t& next, SearchContext& context) {
    const std::uint32_t first = next;
    next = static_cast<std::uint32_t>(std::min(left.size(), first + rows_at_a_time_));
    pairs_.resize(std::max(pairs_.size(), (next - first) * largest_group_));
    Pair* found = pairs_.data();
    std::size_t tried = 0;
    if (groups_.size() > few_groups) {
      for (std::uint32_t row = first; row < next; ++row) {
        const std::span<const Right> sides = sides_of(rule_.group_for(left[row]));
        found = try_pairs(left, {&row, 1}, sides, found);
        tried += 8 + 2 * sides.size();
      }
    } else {
      // With the states of one group gathered first, no branch depends on a state.
      std::array<std::uint32_t, max_rows> rows;
      for (const Group group : groups_) {
        std::size_t count = 0;
        for (std::uint32_t row = first; row < next; ++row) {
          rows[count] = row;
          count += rule_.group_for(left[row]) == group.key ? 1 : 0;
        }
        found = try_pairs(left, {rows.data(), count}, {&right_[group.first], group.end - group.first}, found);
        tried += (next - first) / 2 + count * (group.end - group.first);
      }
    }
    context.spend(static_cast<Ticks>(tried * (1 + 3 * State().size())));
    return {pairs_.data(), found};
  }

 private:
  static constexpr std::size_t max_rows = 256;
  static constexpr std::size_t few_groups = 4;

  struct Right {
    State bits{};  ///< Its fields, apart from counts.
    State counts{};
    State conflicts{};  ///< The bits that a state on the left must not have.
    Word group = 0;
    std::uint32_t row = 0;
  };

  struct Group {
    Word key = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  struct Rule {
    State exclusive{}, counts{}, guards{}, finished{};
    State required{};  ///< The finished one-bit items that must be covered.
    State exact{};     ///< Those of them that are exclusive.
    State too_many{};  ///< Biases that carry into the guard of a count above its maximum.
    State enough{};    ///< Biases that carry into the guard of a count that can still reach its minimum.

    [[nodiscard]] Word group_for(const State& left) const {
      State uncovered;
      for (std::size_t w = 0; w < left.size(); ++w) uncovered[w] = exact[w] & ~left[w];
      return hash_of_state(uncovered);
    }

    template <bool HasCounts>
    bool combine(const State& left, const Right& right, State& joined) const {
      Word faults = 0;
      for (std::size_t w = 0; w < left.size(); ++w) {
        Word both = left[w] | right.bits[w];
        if constexpr (HasCounts) {
          both += right.counts[w];
          faults |= guards[w] & ((both + too_many[w]) | ~(both + enough[w]));
        }
        faults |= (left[w] & right.conflicts[w]) | (required[w] & ~both);
        joined[w] = both & ~finished[w];
      }
      return faults == 0;
    }
  };

  /// Writes the pairs that go together from `found` on, and returns their end.
  Pair* try_pairs(std::span<const State> left, std::span<const std::uint32_t> rows,
                  std::span<const Right> sides, Pair* found) const {
    const auto try_all = [&, rule = rule_](auto has_counts) {
      for (const Right& listed : sides) {
        const Right side = listed;  // Copies, which the writes below cannot alias, stay in registers.
        for (const std::uint32_t row : rows) {
          found->left = row;
          found->right = side.row;
          found += rule.template combine<has_counts>(left[row], side, found->joined) ? 1 : 0;
        }
      }
    };
    has_counts_ ? try_all(std::true_type()) : try_all(std::false_type());
    return found;
  }

  void add_item(JoinTree::Share share) {
    const StateLayout::Field& field = plan_.layout[share.item];
    const ItemKind kind = plan_.items[share.item].kind;
    const auto [min, max] = plan_.model.bounds[share.item];
    const std::size_t w = field.word;
    if (share.outside == 0) rule_.finished[w] |= field.mask();
    if (kind == ItemKind::exclusive) rule_.exclusive[w] |= field.mask();
    if (kind == ItemKind::coloured) coloured_.push_back(field);
    if (kind == ItemKind::counted) {
      has_counts_ = true;
      rule_.counts[w] |= field.mask();
      rule_.guards[w] |= field.top_bit();
      rule_.too_many[w] |= field.top_bit() - (Word{max + 1} << field.shift);
      rule_.enough[w] |= field.top_bit() - (Word{min - std::min(min, share.outside)} << field.shift);
    } else if (share.outside == 0 && min == 1) {
      rule_.required[w] |= field.mask();
    }
    rule_.exact[w] = rule_.required[w] & rule_.exclusive[w];
  }

  [[nodiscard]] State state_of(Option option) const {
    State state{};
    const ItemColour* colours = plan_.model.item_colours[option].data();
    for (const Use use : plan_.model.uses[option]) {
      state[plan_.layout[use.item].word] |=
          plan_.layout.bits_of(use.item, plan_.items[use.item].kind, *colours++);
    }
    return state;
  }

  void add_right(const State& state) {
    Right side{.row = static_cast<std::uint32_t>(right_.size())};
    State covered;
    for (std::size_t w = 0; w < state.size(); ++w) {
      side.bits[w] = state[w] & ~rule_.counts[w];
      side.counts[w] = state[w] & rule_.counts[w];
      side.conflicts[w] = state[w] & rule_.exclusive[w];
      covered[w] = state[w] & rule_.exact[w];
    }
    for (const StateLayout::Field& field : coloured_) {
      const Word colour = state[field.word] & field.mask();
      if (colour != 0) side.conflicts[field.word] |= colour == field.mask() ? colour : field.mask() ^ colour;
    }
    side.group = hash_of_state(covered);
    right_.push_back(side);
  }

  /// A binary search without branches.
  [[nodiscard]] std::span<const Right> sides_of(Word key) const {
    const Group* group = groups_.data();
    for (std::size_t size = groups_.size(); size > 1; size -= size / 2) {
      group += group[size / 2].key <= key ? size / 2 : 0;
    }
    return {&right_[group->first], group->key == key ? group->end - group->first : 0};
  }

  const JoinPlan& plan_;
  Rule rule_;
  bool has_counts_ = false;
  std::vector<StateLayout::Field> coloured_;
  std::vector<Right> right_;
  std::vector<Group> groups_;
  std::size_t largest_group_ = 1;
  std::size_t rows_at_a_time_;
  std::vector<Pair> pairs_;
};

}  // namespace dlx
