// Problems that assign numbers, letters or colours.
#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <string>

#include "cover_problems.hpp"
#include "random.hpp"

namespace dlx::problems {
namespace {

/// Calls `visit(a, b)` for each ordered pair of different numbers below n.
template <class Visit>
void for_each_pair(Item n, Visit visit) {
  for (Item a = 0; a < n; ++a) {
    for (Item b = 0; b < n; ++b) {
      if (a != b) visit(a, b);
    }
  }
}

}  // namespace

Problem langford(Item n) {
  ProblemBuilder builder(3 * n);
  for (Item k = 1; k <= n; ++k) {
    for (Item slot = 0; slot + k + 1 < 2 * n; ++slot) builder.add_option({k - 1, n + slot, n + slot + k + 1});
  }
  return builder.build();
}

Problem latin_squares(Item n) {
  ProblemBuilder builder(3 * n * n);
  for (Item cell = 0; cell < n * n; ++cell) {
    for (Item digit = 0; digit < n; ++digit) {
      if (cell < n && cell != digit) continue;
      builder.add_option({cell, (n + cell / n) * n + digit, (2 * n + cell % n) * n + digit});
    }
  }
  return builder.build();
}

Problem sudoku(Item box, Item clues, std::uint64_t seed) {
  const Item n = box * box;
  const auto items_of = [=](Item cell, Item digit) {
    const Item r = cell / n;
    const Item c = cell % n;
    return std::array{cell, (n + r) * n + digit, (2 * n + c) * n + digit,
                      (3 * n + r / box * box + c / box) * n + digit};
  };
  std::vector<Item> cells(n * n);
  std::iota(cells.begin(), cells.end(), 0);
  Random random(seed);
  for (std::size_t i = cells.size() - 1; i > 0; --i) std::swap(cells[i], cells[random.below(i + 1)]);

  // The items that the clues settle are left out.
  std::vector<bool> settled(4 * n * n);
  for (const Item cell : std::span(cells).first(clues)) {
    for (const Item item : items_of(cell, (cell / n * box + cell / n / box + cell % n) % n)) {
      settled[item] = true;
    }
  }
  ProblemBuilder builder;
  std::vector<Item> numbers(settled.size());
  for (Item item = 0; item < settled.size(); ++item) {
    if (!settled[item]) numbers[item] = builder.add_primary();
  }
  for (Item option = 0; option < n * n * n; ++option) {
    const auto items = items_of(option / n, option % n);
    if (std::ranges::any_of(items, [&](Item item) -> bool { return settled[item]; })) continue;
    builder.add_option({numbers[items[0]], numbers[items[1]], numbers[items[2]], numbers[items[3]]});
  }
  return builder.build();
}

Problem set_partitions(Item n) {
  ProblemBuilder builder(n);
  for (unsigned set = 1; set < 1U << n; ++set) {
    std::vector<Use> uses;
    for (Item item = 0; item < n; ++item) {
      if ((set >> item & 1) != 0) uses.emplace_back(item);
    }
    builder.add_option(uses);
  }
  return builder.build();
}

Problem graceful_paths(Item n) {
  const Item vertex = 2 * (n - 1);
  const Item label = vertex + n;
  ProblemBuilder builder(vertex, 2 * n);
  for (Item v = 0; v + 1 < n; ++v) {
    for_each_pair(n, [&](Item a, Item b) {
      const Item difference = n - 2 + std::max(a, b) - std::min(a, b);
      builder.add_option(
          {v, difference, {vertex + v, a}, {vertex + v + 1, b}, {label + a, v}, {label + b, v + 1}});
    });
  }
  return builder.build();
}

Problem costas_arrays(Item n) {
  // An option gives two rows their columns, and uses up the vector between them.
  ProblemBuilder builder(0, 2 * n + 2 * n * n);
  for_each_pair(n, [&](Item upper, Item lower) {
    if (upper > lower) return;
    const Item rows = builder.add_primary();
    for_each_pair(n, [&](Item a, Item b) {
      const Item vector = 2 * n + (lower - upper) * 2 * n + n + b - a;
      builder.add_option({rows, vector, {upper, a}, {lower, b}, {n + a, upper}, {n + b, lower}});
    });
  });
  return builder.build();
}

Problem grid_colourings(Item length, Item width) {
  ProblemBuilder builder(0, length * width);
  const auto add_edge = [&](Item from, Item to) {
    const Item edge = builder.add_primary();
    for_each_pair(3, [&](Colour a, Colour b) { builder.add_option({edge, {from, a}, {to, b}}); });
  };
  for (Item cell = 0; cell < length * width; ++cell) {
    if (cell % width > 0) add_edge(cell - 1, cell);
    if (cell >= width) add_edge(cell - width, cell);
  }
  return builder.build();
}

Problem word_squares(Item n, std::size_t words, std::uint64_t seed) {
  constexpr std::string_view letters = "eeeeeeaaaaassssoooorrriiillltttnnnuuddccppmmhgbykfwv";
  Random random(seed);
  std::set<std::string> vocabulary;
  while (vocabulary.size() < words) {
    std::string word(n, ' ');
    for (char& letter : word) letter = letters[random.below(letters.size())];
    vocabulary.insert(word);
  }
  ProblemBuilder builder(2 * n, n * n + words);
  for (Item slot = 0; slot < 2 * n; ++slot) {
    Item word_item = 2 * n + n * n;
    for (const std::string& word : vocabulary) {
      std::vector<Use> uses{slot, word_item++};
      for (Item i = 0; i < n; ++i) {
        uses.emplace_back(2 * n + (slot < n ? slot * n + i : i * n + slot - n), word[i] - 'a');
      }
      builder.add_option(uses);
    }
  }
  return builder.build();
}

}  // namespace dlx::problems
