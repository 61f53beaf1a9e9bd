#include "optimize/rounding.hpp"

#include <algorithm>

namespace dlx {
namespace {

/// The latest go first, and the first `kept` stay.
void drop_needless(const Model& model, Solution& solution, std::size_t kept) {
  std::vector<std::uint32_t> covers(model.items.size());
  for (const Option option : solution) {
    for (const Item item : model.demands[option]) ++covers[item];
  }
  const auto is_spare = [&](Item item) { return covers[item] > model.bounds[item].min; };
  for (std::size_t place = solution.size(); place-- > kept;) {
    const auto items = model.demands[solution[place]];
    if (!std::ranges::all_of(items, is_spare)) continue;
    for (const Item item : items) --covers[item];
    solution[place] = solution.back();
    solution.pop_back();
  }
}

}  // namespace

std::optional<Solution> round_levels(const Model& model, std::span<const Option> chosen,
                                     const Program& program, std::span<const double> levels,
                                     Remainder& scratch, Run& run) {
  std::vector<std::pair<double, Option>> in_use;
  for (Program::Column column = 0; column < program.options.size(); ++column) {
    if (levels[column] > 0) in_use.emplace_back(-levels[column], program.options[column]);
  }
  std::ranges::sort(in_use);
  run.spend(static_cast<Cycles>(2 * levels.size() + 30 * chosen.size() + 100 * in_use.size()));

  scratch.enter({{chosen.begin(), chosen.end()}, {}});
  const auto is_needy = [&](Item item) { return scratch.need(item) > 0; };
  for (const auto& [rank, option] : in_use) {
    if (std::ranges::any_of(model.demands[option], is_needy)) scratch.choose(option);
  }
  if (!scratch.is_solution()) return std::nullopt;
  Solution solution = scratch.position().chosen;
  drop_needless(model, solution, chosen.size());
  return solution;
}

}  // namespace dlx
