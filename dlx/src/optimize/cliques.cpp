#include "optimize/cliques.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "util/bits.hpp"

namespace dlx {
namespace {

/// For each of some options, the set of those that it conflicts with, by their places in the list.
class ConflictGraph {
 public:
  ConflictGraph(const Model& model, std::span<const Option> options, Run& run)
      : width_(words_for(options.size())), sets_(options.size() * width_) {
    Table<std::pair<std::uint32_t, Colour>> users;
    users.group(model.items.size(), [&](auto put) {
      for (std::uint32_t place = 0; place < options.size(); ++place) {
        for (const auto [item, colour] : model.uses[options[place]]) put(item, {place, colour});
      }
    });
    for (Item item = 0; item < users.size(); ++item) {
      if (model.bounds[item].max > 1) continue;
      for (const auto& [place, colour] : users[item]) {
        for (const auto& [other, other_colour] : users[item]) {
          const bool agree = place == other || (colour != no_colour && colour == other_colour);
          if (!agree) insert(&sets_[place * width_], other);
        }
      }
      run.spend(static_cast<Cycles>(3 * users[item].size() * users[item].size()));
    }
  }

  /// Starts from `seed`, and keeps adding the earliest option that conflicts with all so far. Sorted.
  [[nodiscard]] std::vector<std::uint32_t> grow_clique(std::uint32_t seed) const {
    std::vector<std::uint32_t> clique{seed};
    std::vector<Word> open(&sets_[seed * width_], &sets_[seed * width_] + width_);
    for (std::size_t w = 0; w < width_; ++w) {
      while (open[w] != 0) {
        clique.push_back(lowest(open[w], w));
        for (std::size_t i = w; i < width_; ++i) open[i] &= sets_[clique.back() * width_ + i];
      }
    }
    std::ranges::sort(clique);
    return clique;
  }

 private:
  std::size_t width_;
  std::vector<Word> sets_;
};

}  // namespace

Table<Option> overfull_cliques(const Model& model, const Program& program, std::span<const double> levels,
                               std::span<const Appraisal::Fixed> margins, Run& run) {
  constexpr std::size_t most_considered = 2048;
  constexpr double overfull = 1.05;

  // The options in use come first, to make a clique overfull. Then those that might take their place.
  std::vector<Program::Column> columns(program.options.size());
  std::iota(columns.begin(), columns.end(), 0);
  const auto in_use = static_cast<std::size_t>(
      std::ranges::count_if(columns, [&](Program::Column column) { return levels[column] > 0; }));
  const std::size_t considered = std::min({columns.size(), 12 * in_use, most_considered});
  std::ranges::partial_sort(columns, columns.begin() + static_cast<std::ptrdiff_t>(considered), {},
                            [&](Program::Column i) { return std::tuple(-levels[i], margins[i], i); });
  std::vector<Option> options(considered);
  for (std::size_t i = 0; i < considered; ++i) options[i] = program.options[columns[i]];
  run.spend(static_cast<Cycles>(10 * columns.size() + 2000 * in_use));

  const ConflictGraph graph(model, options, run);
  std::set<std::vector<std::uint32_t>> seen;
  Table<Option> cliques;
  for (std::uint32_t seed = 0; seed < std::min(in_use, considered); ++seed) {
    const std::vector<std::uint32_t> clique = graph.grow_clique(seed);
    double load = 0;
    for (const std::uint32_t place : clique) load += levels[columns[place]];
    if (load < overfull || !seen.insert(clique).second) continue;
    for (const std::uint32_t place : clique) cliques.add(options[place]);
    cliques.end_row();
  }
  return cliques;
}

}  // namespace dlx
