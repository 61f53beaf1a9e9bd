// Removes the values that cannot meet one `Sum`.
#pragma once

#include <algorithm>
#include <dlx/solver.hpp>
#include <map>
#include <vector>

#include "engines/masks/conflict_table.hpp"
#include "util/message.hpp"

namespace dlx {

/// A subtracted value v is added as 31 - v, which reverses the bits of its mask, so all terms are treated
/// alike. Terms whose values must all differ form a group, which gives tighter bounds on their sum.
class SumPropagator {
 public:
  static constexpr std::size_t max_values = 32;

  struct Term {
    Item item;
    bool subtracted;
    std::uint32_t group;
    std::uint32_t weight = 1;  ///< How many listings of the item it stands for.
  };

  /// Throws std::invalid_argument unless each item is primary, with at most `max_values` options.
  SumPropagator(const Sum& sum, const Model& model, ConflictTable& table) {
    for (const auto* items : {&sum.added, &sum.subtracted}) {
      for (const Item item : *items) {
        if (item >= table.size() || !model.items[item].primary ||
            table.options_of(item).size() > max_values) {
          refuse("item ", item,
                 " cannot be in a sum: it must be a primary item that is in at most 32 options");
        }
      }
    }
    constexpr std::int64_t beyond_reach = std::int64_t{1} << 60;
    total_ = std::clamp(sum.total, -beyond_reach, beyond_reach) + top_value * std::ssize(sum.subtracted);
    std::vector<Term> repeated;
    add_terms(without_repeated(sum.added, false, repeated), false, table);
    add_terms(without_repeated(sum.subtracted, true, repeated), true, table);
    first_repeated_ = terms_.size();
    terms_.insert(terms_.end(), repeated.begin(), repeated.end());
    open_.resize(terms_.size());
  }

  /// Appends options that `masks` has and that the sum rules out. Returns false if the sum cannot be met. It
  /// may overlook either, but it is exact once each item has one option left.
  DLX_ALWAYS_INLINE bool revise(const Word* masks, std::vector<DomainMask>& ruled_out) {
    std::int64_t rest = total_;
    Open* end = open_.data();
    const auto note = [&](const Term& term, std::int64_t weight) {
      const auto mask = static_cast<Values>(masks[term.item]);
      const Values values = term.subtracted ? reverse_bits(mask) : mask;
      const bool is_open = (values & (values - 1)) != 0;
      *end = {&term, values};
      end += is_open;
      rest -= is_open ? 0 : weight * least_of(values);
    };
    for (const Term& term : terms().first(first_repeated_)) note(term, 1);
    const std::span single(open_.data(), end);
    for (const Term& term : terms().subspan(first_repeated_)) note(term, term.weight);
    const std::span open(open_.data(), end);
    if (open.empty()) return rest == 0;
    const bool can_be_met = open.size() <= few_terms && open.size() == single.size()
                                ? keep_supported(open, rest)
                                : keep_within_bounds(single, open.subspan(single.size()), rest);
    if (!can_be_met) return false;
    for (const auto& [term, values, kept] : open) {
      const Values lost = values & ~kept;
      if (lost != 0) ruled_out.push_back({term->subtracted ? reverse_bits(lost) : lost, term->item});
    }
    return true;
  }

  [[nodiscard]] std::span<const Term> terms() const { return terms_; }

 private:
  using Values = std::uint32_t;

  /// A term that has several values left.
  struct Open {
    const Term* term;
    Values values;
    Values kept = 0;
  };

  /// The values of a group's open terms: all of them, those that make the least sum, and those that make the
  /// greatest.
  struct Extremes {
    Values all = 0;
    Values lowest = 0;
    Values highest = 0;
  };

  static constexpr int top_value = max_values - 1;

  /// With up to this many open terms, every combination of values is tried.
  static constexpr std::size_t few_terms = 3;

  /// An item that is listed more often is one term with a weight. That bounds it better, but puts it in no
  /// group.
  static constexpr std::uint32_t most_copies = 4;

  static constexpr Values reverse_bits(Values bits) {
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    bits = (bits & 0x0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F);
    // This compiles to one byte swap.
    return bits << 24 | (bits & 0xFF00) << 8 | (bits >> 8 & 0xFF00) | bits >> 24;
  }

  // Of a set of values that is not empty.
  static constexpr int least_of(Values values) { return std::countr_zero(values); }
  static constexpr int greatest_of(Values values) { return top_value - std::countl_zero(values); }

  static constexpr Values from_value(int value) { return ~Values{0} << value; }
  static constexpr Values up_to_value(int value) { return ~Values{0} >> (top_value - value); }

  /// `low` may be below every value, and `high` above.
  static constexpr Values within(std::int64_t low, std::int64_t high) {
    return from_value(static_cast<int>(std::max<std::int64_t>(low, 0))) &
           up_to_value(static_cast<int>(std::min<std::int64_t>(high, top_value)));
  }

  /// The set of `total - v` for each value v of a set, which is given with its bits reversed.
  static constexpr Values complements(Values reversed, std::int64_t total) {
    const bool is_in_reach = static_cast<std::uint64_t>(total) <= 2 * top_value;
    return is_in_reach ? static_cast<Values>(Word{reversed} << top_value >> (2 * top_value - total)) : 0;
  }

  /// The set of `items` that the conflicts keep from ever having the same value as `item`.
  static Word find_differing(Item item, std::span<const Item> items, ConflictTable& table) {
    Word differing = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (items[index] != item) differing |= bit_of(index);
    }
    const std::span<const Option> own = table.options_of(item);
    for (std::size_t value = 0; value < own.size(); ++value) {
      const std::span<const DomainMask> conflicts = table.conflicts(own[value]);
      for (Word rest = differing; rest != 0; rest &= rest - 1) {
        const std::span<const Option> theirs = table.options_of(items[lowest(rest, 0)]);
        if (value >= theirs.size()) continue;
        const DomainMask same_value = table.bits_of(theirs[value]).front();
        const auto first_bit = std::ranges::find(conflicts, same_value.item, &DomainMask::item);
        const bool differs = first_bit != conflicts.end() && (first_bit->options & same_value.options) != 0;
        if (!differs) differing ^= rest & -rest;
      }
    }
    return differing;
  }

  /// The items that are not listed often. Each of the others becomes one term in `repeated`.
  static std::vector<Item> without_repeated(const std::vector<Item>& items, bool subtracted,
                                            std::vector<Term>& repeated) {
    std::map<Item, std::uint32_t> times;
    for (const Item item : items) ++times[item];
    for (const auto& [item, weight] : times) {
      if (weight > most_copies) repeated.push_back({item, subtracted, 0, weight});
    }
    std::vector<Item> single = items;
    std::erase_if(single, [&](Item item) { return times[item] > most_copies; });
    return single;
  }

  /// Each group is the largest all-different set that a greedy pass finds, from any of the items that are
  /// left.
  void add_terms(std::span<const Item> items, bool subtracted, ConflictTable& table) {
    for (std::size_t start = 0; start < items.size(); start += word_bits) {
      const std::span<const Item> some = items.subspan(start, std::min(word_bits, items.size() - start));
      std::vector<Word> partners;
      for (const Item item : some) partners.push_back(find_differing(item, some, table));
      for (Word left = ~Word{0} >> (word_bits - some.size()); left != 0;) {
        Word best = 0;
        for (Word seeds = left; seeds != 0; seeds &= seeds - 1) {
          Word group = seeds & -seeds;
          for (Word fit = left & partners[lowest(seeds, 0)]; fit != 0; fit &= partners[lowest(fit, 0)]) {
            group |= fit & -fit;
          }
          if (std::popcount(group) > std::popcount(best)) best = group;
        }
        left &= ~best;
        for (; best != 0; best &= best - 1) {
          terms_.push_back({some[lowest(best, 0)], subtracted, static_cast<std::uint32_t>(extremes_.size())});
        }
        extremes_.emplace_back();
      }
    }
  }

  /// Finds the least sum of a group greedily: each term takes the first unused value from its own least value
  /// up. The set of used values does not depend on the order of the terms, and no other choice has a smaller
  /// sum. The greatest sum is found likewise.
  bool keep_within_bounds(std::span<Open> open, std::span<Open> repeated, std::int64_t rest) {
    for (Extremes& group : extremes_) group = {};
    for (const Open& one : open) extremes_[one.term->group].all |= one.values;
    std::int64_t room_up = rest;
    std::int64_t room_down = -rest;
    for (const Open& one : open) {
      Extremes& group = extremes_[one.term->group];
      const Values above = group.all & ~group.lowest & from_value(least_of(one.values));
      const Values below = group.all & ~group.highest & up_to_value(greatest_of(one.values));
      if (above == 0 || below == 0) return false;
      group.lowest |= above & -above;
      group.highest |= Values{1} << greatest_of(below);
      room_up -= least_of(above);
      room_down += greatest_of(below);
    }
    for (const Open& one : repeated) {
      room_up -= std::int64_t{one.term->weight} * least_of(one.values);
      room_down += std::int64_t{one.term->weight} * greatest_of(one.values);
    }
    if (room_up < 0 || room_down < 0) return false;
    for (Open& one : repeated) {
      one.kept = within(greatest_of(one.values) - room_down / one.term->weight,
                        least_of(one.values) + room_up / one.term->weight);
    }

    // If a term takes another value, at best it frees the last of the consecutive used values that it is
    // among.
    for (Open& one : open) {
      const Extremes& group = extremes_[one.term->group];
      const Values free_above = group.all & ~group.lowest & from_value(least_of(one.values));
      const Values free_below = group.all & ~group.highest & up_to_value(greatest_of(one.values));
      const int freed_low = greatest_of(group.lowest & ((free_above & -free_above) - 1));
      const int freed_high = least_of(group.highest & from_value(greatest_of(free_below | 1)));
      one.kept = within(freed_high - room_down, freed_low + room_up);
    }
    return true;
  }

  /// Adds to each term's `kept` the values that it takes in some combination that adds up to `rest`.
  static bool keep_supported(std::span<Open> open, std::int64_t rest) {
    Open& first = open[0];
    if (open.size() == 1) {
      first.kept = first.values & complements(reverse_bits(1), rest);
      return first.kept != 0;
    }
    Open& second = open[1];
    const auto in_one_group = [](const Open& a, const Open& b) { return a.term->group == b.term->group; };
    const Values first_reversed = reverse_bits(first.values);
    const Values second_reversed = reverse_bits(second.values);
    const auto pair_up = [&](std::int64_t total, Values first_barred, Values second_barred) {
      const Values half =
          in_one_group(first, second) && total % 2 == 0 ? complements(reverse_bits(1), total / 2) : 0;
      const Values firsts = first.values & complements(second_reversed, total) & ~half & ~first_barred;
      first.kept |= firsts;
      second.kept |= second.values & complements(first_reversed, total) & ~half & ~second_barred;
      return firsts != 0;
    };
    if (open.size() == 2) return pair_up(rest, 0, 0);

    Open& third = open[2];
    const Values bars_first = in_one_group(first, third) ? ~Values{0} : 0;
    const Values bars_second = in_one_group(second, third) ? ~Values{0} : 0;
    for (Values left = third.values; left != 0; left &= left - 1) {
      const Values same = left & -left;
      const std::int64_t total = rest - least_of(left);
      const Values partner = complements(reverse_bits(1), total - least_of(left));
      if (pair_up(total, (same & bars_first) | (partner & bars_second),
                  (same & bars_second) | (partner & bars_first))) {
        third.kept |= same;
      }
    }
    return third.kept != 0;
  }

  std::vector<Term> terms_;  ///< By group, and then those that have a weight.
  std::size_t first_repeated_;
  std::int64_t total_;
  std::vector<Open> open_;
  std::vector<Extremes> extremes_;  ///< By group.
};

}  // namespace dlx
