// Chooses how to branch on a symmetric problem, and keeps one branch from each set of equivalent ones.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "symmetry/option_sets.hpp"
#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Above this size, a group has symmetries left after several choices.
inline constexpr std::uint64_t large_group = 200;

struct OrbitBranch {
  Subproblem part;
  std::uint64_t copies = 1;  ///< How many equivalent branches it stands for.
  double share = 0;          ///< Its part of all the branches, if they are of equal size.
  bool has_symmetry = true;  ///< Whether one of the symmetries keeps it.
};

/// Finds the symmetries that keep a set of options, and passes each generator on. Returns their number, or 0
/// if it gave up.
using FindGenerators = std::function<Count(std::span<const Option> kept, const ProblemGraph::OnGenerator&)>;

/// Sorted.
using OptionSet = std::vector<Option>;

inline OptionSet without(const OptionSet& options, const OptionSet& removed) {
  OptionSet rest;
  std::ranges::set_difference(options, removed, std::back_inserter(rest));
  return rest;
}

/// Subsets of some disjoint sets of options, and which of them a symmetry maps to each other.
class SubsetClasses {
 public:
  /// Adds the subsets that a solution can have, with a size in the range. Returns false if there are too
  /// many.
  bool add(const Problem& problem, const OptionSet& options, Multiplicity sizes) {
    constexpr std::size_t most_tried = 10'000;
    std::vector<OptionSet> found{{}};
    for (std::size_t next = 0; next < found.size() && found[next].size() < sizes.max; ++next) {
      const auto first = next == 0 ? options.begin() : std::ranges::upper_bound(options, found[next].back());
      for (const Option option : std::span(first, options.end())) {
        if (sizes.max > 1 && ++tried_ > most_tried) return false;
        found.push_back(found[next]);
        found.back().push_back(option);
        if (next > 0 && !coverage_of(problem, found.back())) found.pop_back();
      }
    }
    for (OptionSet& subset : found) {
      if (subset.size() < sizes.min) continue;
      numbers_.emplace(subset, subsets_.size());
      subsets_.push_back({std::move(subset), sets_.size(), subsets_.size()});
    }
    sets_.push_back(options);
    return true;
  }

  /// The symmetry must keep each of the sets.
  void join_images(std::span<const int> images) {
    for (std::size_t number = 0; number < subsets_.size(); ++number) {
      OptionSet image = subsets_[number].options;
      for (Option& option : image) option = static_cast<Option>(images[option]);
      std::ranges::sort(image);
      const auto [low, high] = std::minmax({root_of(number), root_of(numbers_.at(image))});
      subsets_[high].parent = low;
    }
  }

  /// A branch has exactly its subset of one set, and nothing of the sets before that. If the sets are
  /// `exclusive`, choosing an option already excludes the rest.
  std::vector<OrbitBranch> branches(const Count& group_size, bool exclusive) {
    constexpr std::size_t most_exclusions = 20'000'000;
    if (!exclusive && subsets_.size() * subsets_.size() > most_exclusions) return {};
    std::vector<std::uint64_t> copies(subsets_.size());
    for (std::size_t number = 0; number < subsets_.size(); ++number) ++copies[root_of(number)];
    std::vector<OrbitBranch> branches;
    for (std::size_t number = 0; number < subsets_.size(); ++number) {
      if (copies[number] == 0) continue;
      const auto& [options, set, parent] = subsets_[number];
      Subproblem part{options, exclusive ? OptionSet() : without(sets_[set], options)};
      for (const OptionSet& earlier : std::span(sets_).first(set)) {
        part.excluded.insert(part.excluded.end(), earlier.begin(), earlier.end());
      }
      branches.push_back({std::move(part), copies[number], 1 / static_cast<double>(subsets_.size()),
                          copies[number] < group_size});
    }
    if (branches.size() == subsets_.size()) branches.clear();
    return branches;
  }

 private:
  struct Subset {
    OptionSet options;
    std::size_t set;
    std::size_t parent;  ///< In a union-find forest.
  };

  std::size_t root_of(std::size_t number) {
    while (subsets_[number].parent != number) {
      number = subsets_[number].parent = subsets_[subsets_[number].parent].parent;
    }
    return number;
  }

  std::vector<OptionSet> sets_;
  std::vector<Subset> subsets_;
  std::map<OptionSet, std::size_t> numbers_;
  std::size_t tried_ = 0;
};

/// Makes one branch of all the choices that have no symmetry left, so that the search is still free to start
/// with another item.
inline void join_plain_choices(std::vector<OrbitBranch>& branches, const OptionSet& choices) {
  const auto plain =
      std::stable_partition(branches.begin(), branches.end(), std::mem_fn(&OrbitBranch::has_symmetry));
  if (plain == branches.end()) return;
  OptionSet kept;
  for (auto branch = plain; branch != branches.end(); ++branch) kept.push_back(branch->part.forced.front());
  plain->part = {{}, without(choices, kept)};
  plain->share *= static_cast<double>(kept.size());
  branches.erase(plain + 1, branches.end());
}

/// Returns nothing if the group would not reduce the branches. Every option must have a primary item.
/// It branches on the options of one item, which uses only the symmetries that fix the item. If a small group
/// fixes no item, it branches on the orbits of those options instead, one after another.
inline std::vector<OrbitBranch> find_orbit_branches(const Problem& problem, const ProblemGraph::Group& group,
                                                    const FindGenerators& find_generators) {
  const std::vector<OptionSet> options_of = options_by_item(problem);
  std::vector<OptionSet> orbits(problem.option_count());
  for (Option option = 0; option < orbits.size(); ++option) orbits[group.orbits[option]].push_back(option);
  const bool is_small = group.size <= large_group;

  std::optional<Item> best;
  std::tuple<bool, double, std::size_t> best_score;
  for (Item item = 0; item < options_of.size(); ++item) {
    const std::vector<Option> leaders = one_of_each_orbit(options_of[item], group.orbits);
    std::size_t reach = 0;  // The options that are equivalent to one of the item's.
    for (const Option option : leaders) reach += orbits[group.orbits[option]].size();
    if (!problem.is_primary(item) || reach == leaders.size()) continue;
    const std::size_t size = options_of[item].size();
    const auto classes = static_cast<double>(leaders.size());
    const bool is_fixed = reach == size && problem.multiplicity(item) == Multiplicity{};
    const bool is_optional = problem.multiplicity(item).min == 0;
    const auto score = is_small ? std::tuple(!is_fixed,
                                             is_fixed      ? classes * classes / static_cast<double>(size)
                                             : is_optional ? 1
                                                           : 0,
                                             size)
                                : std::tuple(leaders.size() == size, classes, ~size);
    if (!best || score < best_score) std::tie(best, best_score) = std::pair(item, score);
  }
  if (!best) return {};
  const OptionSet& options = options_of[*best];
  const Multiplicity multiplicity = problem.multiplicity(*best);

  SubsetClasses classes;
  const auto find_branches = [&](std::span<const Option> kept, bool exclusive) {
    const Count size =
        find_generators(kept, [&](std::span<const int> images) { classes.join_images(images); });
    return size == 0 ? std::vector<OrbitBranch>() : classes.branches(size, exclusive);
  };
  const auto add_orbit = [&](Option option) {
    const OptionSet& orbit = orbits[group.orbits[option]];
    return classes.add(problem, orbit, {1, static_cast<std::uint32_t>(orbit.size())});
  };
  if (is_small && std::get<0>(best_score) &&
      std::ranges::all_of(one_of_each_orbit(options, group.orbits), add_orbit)) {
    if (multiplicity.min == 0) classes.add(problem, {}, {0, 1});  // For the solutions with none of them.
    return find_branches({}, false);
  }
  classes = {};
  if (!classes.add(problem, options, multiplicity)) return {};
  std::vector<OrbitBranch> branches = find_branches(options, multiplicity == Multiplicity{});
  if (is_small && multiplicity == Multiplicity{}) join_plain_choices(branches, options);
  return branches;
}

}  // namespace dlx::batch
