// Fills a square's rows and columns with eight different words. Shows colours, and visiting solutions.
#include <dlx/dlx.hpp>
#include <iostream>
#include <string>
#include <vector>

int main() {
  constexpr dlx::Item n = 4;
  const std::vector<std::string> words{"area", "bake", "card", "cork", "dart", "iron", "knee",
                                       "lack", "lake", "limb", "mere", "mare", "rear", "tree"};

  // Each row and column needs a word. A cell is shared by two words, which must give it the same colour:
  // their letter. A word has no colour, so it can be used only once.
  constexpr dlx::Item slots = 2 * n, first_cell = slots, first_word = first_cell + n * n;
  dlx::ProblemBuilder builder(slots, n * n + words.size());
  for (dlx::Item slot = 0; slot < slots; ++slot) {
    for (dlx::Item word = 0; word < words.size(); ++word) {
      std::vector<dlx::Use> uses{slot, first_word + word};
      for (dlx::Item i = 0; i < n; ++i) {
        const dlx::Item cell = slot < n ? slot * n + i : i * n + slot - n;
        uses.emplace_back(first_cell + cell, words[word][i]);
      }
      builder.add_option(uses);
    }
  }

  dlx::Solver(builder.build()).for_each([&](dlx::SolutionView solution) {
    for (const dlx::Option row : solution.first(n)) std::cout << words[row % words.size()] << '\n';
    std::cout << '\n';
    return true;  // Go on to the next solution.
  });
}
