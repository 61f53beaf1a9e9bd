#include "cover_samples.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

#include "cover_problems.hpp"

namespace dlx::test {
namespace {

Count cost_of(const Problem& problem, SolutionView solution) {
  Count total;
  for (const Option option : solution) total += problem.cost(option);
  return total;
}

}  // namespace

std::vector<Search> searches_for(const Problem& problem) {
  std::vector<int> options_of(problem.item_count());
  for (Option option = 0; option < problem.option_count(); ++option) {
    for (const Use use : problem.uses(option)) ++options_of[use.item];
  }
  std::vector<Search> searches(std::begin(every_search), std::end(every_search));
  for (Item item = 0; item < problem.item_count(); ++item) {
    const bool suits_masks = problem.multiplicity(item) == Multiplicity{} && options_of[item] <= 64;
    if (problem.is_primary(item) && !suits_masks) std::erase(searches, Search::masks);
  }
  return searches;
}

Problem random_problem(std::mt19937& random, unsigned items, unsigned options) {
  const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
  const unsigned counted_in_4 = below(2) * (1 + below(4));
  const unsigned colours = below(2) * (1 + below(3));
  const Cost cost_unit = below(2) == 0 ? 0 : below(8) == 0 ? Cost{1} << 60 : 1;
  const unsigned primary = items / 2 + below(items / 2 + 1);
  const unsigned total = primary + below(2) * (1 + below(items));

  ProblemBuilder builder;
  std::vector<bool> is_primary(total);
  for (Item item = 0; item < primary; ++item) is_primary[item] = true;
  for (Item item = 1; item < total; ++item) {
    std::vector<bool>::swap(is_primary[item], is_primary[below(item + 1)]);
  }
  for (Item item = 0; item < total; ++item) {
    const unsigned max = 1 + below(3);
    const Multiplicity multiplicity =
        below(4) < counted_in_4 ? Multiplicity{below(max + 1), max} : Multiplicity{};
    is_primary[item] ? builder.add_primary({}, multiplicity) : builder.add_secondary();
  }
  const unsigned mean_length = 1 + below(2) + items / 6 + (total - primary) / 4;
  for (unsigned left = options - below(options / 2); left > 0; --left) {
    std::set<Item> used;
    for (unsigned length = mean_length + below(2); length > 0; --length) used.insert(below(total));
    std::vector<Use> uses;
    uses.reserve(used.size());
    for (const Item item : used) {
      uses.emplace_back(item, is_primary[item] || colours == 0 || below(5) == 0 ? no_colour : below(colours));
    }
    builder.add_option(uses, cost_unit * below(16));
  }
  return builder.build();
}

Problem random_narrow_problem(std::mt19937& random, unsigned items, unsigned options) {
  const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
  const unsigned counted_in_6 = below(2) * (1 + below(3));
  const unsigned secondary_in_6 = below(2) * (1 + below(3));
  const unsigned colours = below(2) * (1 + below(7));
  const bool is_tree = below(2) == 0;
  ProblemBuilder builder;
  std::vector<Item> parents;
  std::vector<bool> is_primary;
  for (Item item = 0; item < items; ++item) {
    parents.push_back(item == 0 ? 0 : is_tree ? below(item) : item - 1);
    is_primary.push_back(below(6) >= secondary_in_6);
    const unsigned max = below(5) == 0 ? 100 : 1 + below(4);
    const Multiplicity multiplicity =
        below(6) < counted_in_6 ? Multiplicity{below(std::min(max, 2U) + 1), max} : Multiplicity{};
    is_primary.back() ? builder.add_primary({}, multiplicity) : builder.add_secondary();
  }
  for (unsigned option = 0; option < options; ++option) {
    std::set<Item> used{option < items ? option : below(items)};
    for (unsigned steps = option < items ? below(2) : 1 + below(3); steps > 0; --steps) {
      used.insert(parents[*used.begin()]);
    }
    if (used.size() > 2 && below(2) == 0) used.erase(std::next(used.begin()));
    std::vector<Use> uses;
    uses.reserve(used.size());
    for (const Item item : used) {
      uses.emplace_back(item, is_primary[item] || colours == 0 || below(5) == 0 ? no_colour : below(colours));
    }
    builder.add_option(uses);
  }
  return problems::shuffled(builder.build(), random());
}

Problem with_open_and_closed_items(std::mt19937& random, const Problem& problem) {
  ProblemBuilder builder;
  for (Item item = 0; item < problem.item_count(); ++item) {
    const Multiplicity times = problem.multiplicity(item);
    const Multiplicity choices[] = {{0}, {times.min, Multiplicity::unlimited}, times, times, times, times};
    problem.is_primary(item) ? builder.add_primary({}, choices[random() % std::size(choices)])
                             : builder.add_secondary();
  }
  for (Option option = 0; option < problem.option_count(); ++option) {
    builder.add_option(problem.uses(option), problem.cost(option));
  }
  return builder.build();
}

Subproblem random_subproblem(std::mt19937& random, const Problem& problem) {
  Subproblem part;
  for (auto* list : {&part.forced, &part.excluded}) {
    for (auto left = random() % 3; left > 0; --left) list->push_back(random() % problem.option_count());
  }
  return part;
}

bool is_solution(const Problem& problem, const Subproblem& part, const Solution& options) {
  std::vector<std::vector<Colour>> given(problem.item_count());
  for (const Option option : options) {
    const auto uses = problem.uses(option);
    if (std::ranges::none_of(uses, [&](Use use) { return problem.is_primary(use.item); })) return false;
    for (const Use use : uses) given[use.item].push_back(use.colour);
  }
  for (Item item = 0; item < given.size(); ++item) {
    const std::vector<Colour>& colours = given[item];
    const auto agrees = [&](Colour colour) { return colour != no_colour && colour == colours.front(); };
    if (colours.size() < problem.multiplicity(item).min) return false;
    if (colours.size() > problem.multiplicity(item).max && !std::ranges::all_of(colours, agrees)) {
      return false;
    }
  }
  const auto chosen = [&](Option option) { return std::ranges::binary_search(options, option); };
  return std::ranges::all_of(part.forced, chosen) && std::ranges::none_of(part.excluded, chosen);
}

std::vector<Solution> brute_force(const Problem& problem, const Subproblem& part) {
  std::vector<Solution> solutions;
  for (unsigned subset = 0; subset < 1U << problem.option_count(); ++subset) {
    Solution options;
    for (Option option = 0; option < problem.option_count(); ++option) {
      if ((subset >> option & 1) != 0) options.push_back(option);
    }
    if (is_solution(problem, part, options)) solutions.push_back(options);
  }
  return sorted(solutions);
}

std::vector<Count> usage_in(const Problem& problem, const std::vector<Solution>& solutions) {
  std::vector<Count> usage(problem.option_count());
  for (const Solution& solution : solutions) {
    for (const Option option : solution) usage[option] += 1;
  }
  return usage;
}

bool is_uniform(const std::vector<Solution>& samples, const std::vector<Solution>& all) {
  std::map<Solution, double> counts;
  for (const Solution& solution : all) counts[solution] = 0;
  for (const Solution& sample : samples) ++counts[sample];
  const auto kinds = static_cast<double>(all.size());
  const double expected = static_cast<double>(samples.size()) / kinds;
  double chi_square = 0;
  for (const auto& [solution, count] : counts) {
    chi_square += (count - expected) * (count - expected) / expected;
  }
  return counts.size() == all.size() && std::abs(chi_square - (kinds - 1)) < 5 * std::sqrt(2 * kinds) + 5;
}

bool are_cheapest(const Problem& problem, const std::vector<PricedSolution>& best,
                  const std::vector<Solution>& all, std::size_t how_many) {
  std::multiset<Count> costs;
  for (const Solution& solution : all) costs.insert(cost_of(problem, solution));
  std::set<Solution> seen;
  auto expected = costs.begin();
  return best.size() == std::min(how_many, all.size()) &&
         std::ranges::all_of(best, [&](const PricedSolution& found) {
           return found.cost == *expected++ && found.cost == cost_of(problem, found.options) &&
                  std::ranges::binary_search(all, found.options) && seen.insert(found.options).second;
         });
}

Problem pigeons(Item holes) {
  ProblemBuilder builder(holes + 1, holes);
  for (Item pigeon = 0; pigeon <= holes; ++pigeon) {
    for (Item hole = 0; hole < holes; ++hole) builder.add_option({pigeon, {holes + 1 + hole, pigeon}});
  }
  return builder.build();
}

Problem side_by_side(const std::vector<Problem>& problems) {
  ProblemBuilder builder;
  std::vector<Item> first_items{0};
  std::size_t most_options = 0;
  for (const Problem& problem : problems) {
    for (Item item = 0; item < problem.item_count(); ++item) {
      problem.is_primary(item) ? builder.add_primary({}, problem.multiplicity(item))
                               : builder.add_secondary();
    }
    first_items.push_back(first_items.back() + static_cast<Item>(problem.item_count()));
    most_options = std::max(most_options, problem.option_count());
  }
  for (Option option = 0; option < most_options; ++option) {
    for (std::size_t i = 0; i < problems.size(); ++i) {
      if (option >= problems[i].option_count()) continue;
      std::vector<Use> uses;
      for (const Use use : problems[i].uses(option)) uses.emplace_back(first_items[i] + use.item, use.colour);
      builder.add_option(uses);
    }
  }
  return builder.build();
}

Problem trap_before(Option solutions, Item holes) {
  const Item way = holes + 1;
  const Item last_item = way + 1;
  ProblemBuilder builder(last_item + 1, holes);
  builder.add_option({way, last_item});
  std::vector<Item> way_out(way + 1);
  std::iota(way_out.begin(), way_out.end(), 0);
  builder.add_option(way_out);
  for (Option option = 0; option < solutions; ++option) builder.add_option({last_item});
  for (Item pigeon = 0; pigeon <= holes; ++pigeon) {
    for (Item hole = 0; hole < holes; ++hole) builder.add_option({pigeon, last_item + 1 + hole});
  }
  return builder.build();
}

ParsedProblem parse(std::string text) {
  std::ranges::replace(text, '/', '\n');
  std::istringstream in(text);
  return read_problem(in);
}

std::string to_text(const Problem& problem) {
  std::ostringstream out;
  write_problem(out, problem);
  return out.str();
}

std::vector<Solution> sorted(std::vector<Solution> solutions) {
  std::sort(solutions.begin(), solutions.end());
  return solutions;
}

}  // namespace dlx::test
