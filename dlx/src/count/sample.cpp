// Draws solutions uniformly, by numbering them all and finding those that have random numbers.
#include <algorithm>
#include <random>
#include <span>
#include <stdexcept>

#include "count/sampling.hpp"

namespace dlx {
namespace {

/// The same on every platform, which the standard's distributions are not.
unsigned random_digit(std::mt19937_64& random, unsigned bound) {
  for (;;) {
    const auto digit = static_cast<unsigned>(random() >> 60);
    if (digit < bound) return digit;
  }
}

/// Draws decimal digits until they make a number below `bound`, which at least half of all tries do.
Count random_below(std::mt19937_64& random, const std::string& bound) {
  std::string digits = bound;
  while (digits >= bound) {
    for (std::size_t place = 0; place < digits.size(); ++place) {
      digits[place] = static_cast<char>('0' + random_digit(random, place == 0 ? bound[0] - '0' + 1 : 10));
    }
  }
  return Count::parse(digits).value_or(0);
}

/// Sorted, so that their order does not depend on the engine.
std::vector<Solution> list_solutions(Solver& solver, const Subproblem& part, SearchContext& context) {
  std::vector<Solution> solutions;
  const auto keep = [&](SolutionView solution) {
    solutions.emplace_back(solution.begin(), solution.end());
    return true;
  };
  context.call_nested(solver, [&] { return solver.for_each(keep, part); });
  std::ranges::sort(solutions);
  return solutions;
}

/// The number of the solution that is to be the result's element `sample`.
struct Draw {
  Count number;
  std::size_t sample;
};

/// The solutions of `part` have the numbers from `first` to just below `end`. `draws` are those in that
/// range.
struct NumberRange {
  Subproblem part;
  Count first;
  Count end;
  std::span<const Draw> draws;
};

/// Listing is quicker than dividing where a good share of the solutions are drawn.
bool is_worth_listing(const NumberRange& range) {
  constexpr std::size_t most_listed = 1 << 16;
  return (Count(range.first) += std::min(64 * range.draws.size(), most_listed)) >= range.end;
}

/// Sorted by number.
std::vector<Draw> draw_numbers(std::size_t how_many, const Count& total, std::uint64_t seed,
                               SearchContext& context) {
  constexpr Ticks per_digit = 100;
  constexpr Ticks per_comparison = 20;
  std::mt19937_64 random(seed);
  const std::string bound = total.to_string();
  std::vector<Draw> draws;
  draws.reserve(how_many);
  while (draws.size() < how_many) {
    context.spend(per_digit * std::ssize(bound));
    draws.push_back({random_below(random, bound), draws.size()});
  }
  std::ranges::sort(draws, [&](const Draw& a, const Draw& b) {
    context.spend(per_comparison);
    return a.number < b.number;
  });
  return draws;
}

/// Calls `visit(draw, solution)` for each draw of the range. `solutions` are all those of the range.
template <class Visit>
void match_draws(const std::vector<Solution>& solutions, const NumberRange& range, SearchContext& context,
                 Visit visit) {
  constexpr Ticks per_draw = 100;
  auto solution = solutions.begin();
  Count number = range.first;
  for (const Draw& draw : range.draws) {
    for (; number < draw.number; number += 1) ++solution;
    context.spend(per_draw + std::ssize(*solution));
    visit(draw, *solution);
  }
}

/// A split may give only one part, but that part has more options decided, so this always makes progress.
void subdivide(Solver& solver, NumberRange range, std::vector<NumberRange>& pending, SearchContext& context) {
  std::vector<Subproblem> parts = context.call_nested(solver, [&] { return solver.split(2, range.part); });
  for (std::size_t i = 0; !range.draws.empty(); ++i) {
    const auto count_part = [&] { return solver.count(parts[i]); };
    const Count end =
        i + 1 == parts.size() ? range.end : context.call_nested(solver, count_part) += range.first;
    const auto inside = static_cast<std::size_t>(
        std::ranges::lower_bound(range.draws, end, {}, &Draw::number) - range.draws.begin());
    if (inside > 0) pending.push_back({std::move(parts[i]), range.first, end, range.draws.first(inside)});
    range.first = end;
    range.draws = range.draws.subspan(inside);
  }
}

}  // namespace

std::vector<Solution> draw_samples(Solver& solver, const Subproblem& whole, std::size_t how_many,
                                   std::uint64_t seed, SearchContext& context) {
  const Count total = how_many == 0 ? 0 : context.call_nested(solver, [&] { return solver.count(whole); });
  if (total == 0) return {};
  std::size_t bytes_left = std::size_t{2} << 30;  // The samples are all held at once.
  const auto take_memory = [&](std::size_t count, std::size_t bytes_each) {
    if (count > bytes_left / bytes_each) {
      throw std::length_error(
          "the samples would take more than 2 GiB: draw fewer at a time, with other seeds");
    }
    bytes_left -= count * bytes_each;
  };
  const std::size_t large_number_bytes = total.to_uint64() ? 0 : total.to_string().size() / 2;
  take_memory(how_many, sizeof(Draw) + large_number_bytes + sizeof(Solution));
  const std::vector<Draw> draws = draw_numbers(how_many, total, seed, context);

  std::vector<Solution> samples(how_many);
  std::vector<NumberRange> pending{{whole, 0, total, draws}};
  while (!pending.empty()) {
    const NumberRange range = std::move(pending.back());
    pending.pop_back();
    if (!is_worth_listing(range)) {
      subdivide(solver, range, pending, context);
      continue;
    }
    const std::vector<Solution> solutions = list_solutions(solver, range.part, context);
    match_draws(solutions, range, context,
                [&](const Draw&, const Solution& drawn) { take_memory(drawn.size(), sizeof(Option)); });
    match_draws(solutions, range, context,
                [&](const Draw& draw, const Solution& drawn) { samples[draw.sample] = drawn; });
  }
  return samples;
}

}  // namespace dlx
