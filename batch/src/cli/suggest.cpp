#include "cli/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dlx::batch {
namespace {

/// The fewest insertions, deletions, replacements and swaps of neighbours between two words.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string suggest(std::string_view typed, const std::vector<std::string_view>& known,
                    std::string_view prefix) {
  std::string_view best;
  std::size_t least = typed.size() / 3 + 2;
  for (const std::string_view word : known) {
    const std::size_t cost =
        typed.size() > 1 && word.starts_with(typed) ? 1 : distance(typed.substr(0, 64), word);
    if (cost < least && cost < word.size()) {
      least = cost;
      best = word;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean '{}{}'?", prefix, best);
}

}  // namespace dlx::batch
