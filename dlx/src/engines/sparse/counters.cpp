#include "engines/sparse/counters.hpp"

#include <algorithm>
#include <utility>

namespace dlx {
namespace {

constexpr std::size_t max_pooled_conflicts = 4 << 20;
constexpr std::size_t max_conflicts_to_pool = 1 << 10;

/// What a live option adds to the counter of each of its required items.
constexpr Counters::Counter contribution_of(Option option) { return Counters::Counter{option} << 32 | 1; }

}  // namespace

Counters::Counters(const Model& model)
    : model_(model),
      multiplicities_(!model.multiplicity_items.empty()),
      items_per_option_(model.required_items.common_length()),
      include_ticks_(80 + static_cast<Ticks>(std::min(model.mean_conflicts, 4 * max_conflicts_to_pool))),
      initial_live_(model.uses.size()),
      coverage_(model.items.size()),
      chosen_(model.usable.size()),
      hidden_(model.usable.size() + 1),
      tight_(model.items.size() + model.required_items.value_count() + 1),
      conflict_ranges_(model.uses.size()),
      colour_sources_(model.item_colour_count > 1 ? model.items.size() : 0) {
  for (const Multiplicity bounds : model.bounds) {
    initial_counters_.push_back(bounds.min == 0 ? satisfied : -Counter{bounds.min});
    initial_unmet_ += bounds.min;
  }
  for (const Option option : model.usable) {
    initial_live_[option] = 1;
    for (const Item item : model.required_items[option]) initial_counters_[item] += contribution_of(option);
  }
}

/// Calls `visit(option, item)`. Latin squares and Sudoku are common, and their loops are unrolled.
template <class Visit>
DLX_ALWAYS_INLINE inline void Counters::for_each_required_item(std::span<const Option> options,
                                                               Visit visit) const {
  const auto visit_rows = [&](auto required_items_of) {
    for (const Option option : options) {
      for (const Item item : required_items_of(option)) visit(option, item);
    }
  };
  switch (items_per_option_) {
    case 3: return visit_rows([&](Option option) { return model_.required_items.fixed_row<3>(option); });
    case 4: return visit_rows([&](Option option) { return model_.required_items.fixed_row<4>(option); });
    default: return visit_rows([&](Option option) { return model_.required_items[option]; });
  }
}

bool Counters::start(const Subproblem& part) {
  now_ = {0, 0, initial_unmet_};
  live_ = initial_live_;
  counters_ = initial_counters_;
  if (multiplicities_) std::ranges::fill(coverage_, 0);
  hide(part.excluded);
  for (const Option option : part.forced) {
    if (!is_live(option)) return false;
    cover_items(option);
  }
  for_each_required_item(hidden_since(0),
                         [&](Option option, Item item) { counters_[item] -= contribution_of(option); });
  failed_ = false;
  tight_count_ = 0;
  for (Item item = 0; item < counters_.size(); ++item) {
    tight_[tight_count_] = item;
    tight_count_ += slack_of(counters_[item]) <= 0 ? 1 : 0;
    failed_ |= slack_of(counters_[item]) < 0;
  }
  return true;
}

inline std::span<const Option> Counters::conflicts(Option option) {
  const Range range = conflict_ranges_[option];
  return range.size != 0 ? std::span(conflict_pool_.data() + range.start, range.size)
                         : find_conflicts(option);
}

/// The options that the latest chosen option rules out. It may leave out those that are hidden already.
std::span<const Option> Counters::find_conflicts(Option option) {
  std::vector<Option>& found = conflict_scratch_;
  found.assign(1, option);
  bool whole = true;
  for (const auto [item, colour] : model_.uses[option]) {
    if (model_.bounds[item].max > 1) continue;
    if (colour != no_colour && model_.options_of[item].size() > max_conflicts_to_pool && !set_colour(item)) {
      whole = false;
      continue;
    }
    const Colour* colours = model_.colours_of[item].data();
    for (const Option other : model_.options_of[item]) {
      if (*colours++ != colour || (colour == no_colour && other != option)) found.push_back(other);
    }
  }
  if (whole && found.size() <= max_conflicts_to_pool &&
      conflict_pool_.size() + found.size() <= max_pooled_conflicts) {
    conflict_ranges_[option] = {static_cast<std::uint32_t>(conflict_pool_.size()),
                                static_cast<std::uint32_t>(found.size())};
    conflict_pool_.insert(conflict_pool_.end(), found.begin(), found.end());
  }
  return found;
}

/// Returns false if an earlier chosen option has given the item its colour, and so has hidden the others.
bool Counters::set_colour(Item item) {
  ColourSource& source = colour_sources_[item];
  const std::uint32_t latest = now_.chosen - 1;
  if (source.place < latest && chosen_[source.place] == source.option) return false;
  source = {latest, chosen_[latest]};
  return true;
}

/// The caller must update the counters afterwards.
inline void Counters::hide(std::span<const Option> options) {
  std::uint16_t* const live = live_.data();
  Option* hidden = hidden_.data() + now_.hidden;
  DLX_UNROLL_4
  for (const Option option : options) {
    *hidden = option;
    hidden += std::exchange(live[option], 0);
  }
  now_.hidden = static_cast<std::uint32_t>(hidden - hidden_.data());
}

inline void Counters::cover_items(Option option) {
  chosen_[now_.chosen++] = option;
  hide(conflicts(option));
  if (multiplicities_) return cover_with_multiplicities(option);
  for_each_required_item({&option, 1}, [&](Option, Item item) {
    counters_[item] += satisfied + 1;
    --now_.unmet;
  });
}

void Counters::cover_with_multiplicities(Option option) {
  for (const Use use : model_.uses[option]) {
    const auto [min, max] = model_.bounds[use.item];
    const std::uint32_t coverage = ++coverage_[use.item];
    if (coverage == max && max > 1) hide(model_.options_of[use.item]);
    if (coverage > min) continue;
    counters_[use.item] += coverage == min ? satisfied + 1 : 1;
    --now_.unmet;
  }
}

void Counters::uncover_with_multiplicities(Option option) {
  for (const Use use : model_.uses[option]) {
    const std::uint32_t min = model_.bounds[use.item].min;
    const std::uint32_t coverage = coverage_[use.item]--;
    if (coverage <= min) counters_[use.item] -= coverage == min ? satisfied + 1 : 1;
  }
}

inline void Counters::update_counters(std::uint32_t first_hidden) {
  Counter* const counters = counters_.data();
  Item* tight = tight_.data() + tight_count_;
  std::int32_t signs = 0;
  for_each_required_item(hidden_since(first_hidden), [&](Option option, Item item) {
    const std::int32_t new_slack = slack_of(counters[item] -= contribution_of(option));
    *tight = item;
    tight += new_slack <= 0 ? 1 : 0;
    signs |= new_slack;
  });
  tight_count_ = static_cast<std::uint32_t>(tight - tight_.data());
  failed_ |= signs < 0;
}

void Counters::include(Option option, SearchContext& context) {
  const std::uint32_t first_hidden = now_.hidden;
  cover_items(option);
  update_counters(first_hidden);
  ++context.statistics.nodes;
  context.spend(include_ticks_ + 15 * Ticks{now_.hidden - first_hidden});
}

void Counters::exclude(Option option) {
  hide({&option, 1});
  update_counters(now_.hidden - 1);
}

bool Counters::propagate(SearchContext& context, FailureWeights* weights) {
  for (std::uint32_t next = 0; next < tight_count_ && !failed_; ++next) {
    const Item item = tight_[next];
    if (slack(item) != 0) continue;
    if (!multiplicities_) {
      include(static_cast<Option>(counters_[item] >> 32), context);
      continue;
    }
    for (const Option option : model_.options_of[item]) {
      if (is_live(option) && !failed_) include(option, context);
    }
  }
  const auto tight = std::span(tight_.data(), std::exchange(tight_count_, 0));
  if (!failed_) return true;
  if (weights == nullptr) return false;
  weights->bump(*std::ranges::find_if(tight, [&](Item item) { return slack(item) < 0; }));
  return false;
}

void Counters::undo(Mark mark) {
  Counter* const counters = counters_.data();
  for (const Option option : hidden_since(mark.hidden)) live_[option] = 1;
  for_each_required_item(hidden_since(mark.hidden),
                         [&](Option option, Item item) { counters[item] += contribution_of(option); });
  const auto released = chosen().subspan(mark.chosen);
  if (multiplicities_) {
    for (const Option option : released) uncover_with_multiplicities(option);
  } else {
    for_each_required_item(released, [&](Option, Item item) { counters[item] -= satisfied + 1; });
  }
  now_ = mark;
  failed_ = false;
}

}  // namespace dlx
