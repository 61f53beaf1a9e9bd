// Prints the simd engine's answers to the puzzles on standard input, each as given and with one cell
// damaged, and then some generated puzzles of other sizes, for comparison between processors. It needs only
// dlx::sudoku, so it is easy to cross-build.
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/solver.hpp>
#include <dlx/sudoku/text.hpp>
#include <iostream>
#include <random>

int main(int argc, char** argv) try {
  using namespace dlx::sudoku;
  if (argc > 1) use_instruction_set(argv[1]);
  std::cerr << instruction_set() << '\n';

  std::mt19937 random(1);
  Puzzles puzzles;
  for (std::string line; std::getline(std::cin, line);) {
    Grid grid = parse_grid(line);
    puzzles.givens.push_back(grid);
    const std::size_t cell = random() % grid.size();
    grid[cell] = grid[cell] == blank ? 1 + random() % 9 : blank;
    puzzles.givens.push_back(grid);
  }

  Answers answers;
  Solver(Rules(), {.engine = Engine::simd}).solve(puzzles, answers, 5);
  for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
    const Outcome& outcome = answers.outcomes[index];
    std::cout << to_string(outcome.status) << ' ' << outcome.solutions << ' '
              << (outcome.solutions > 0 ? to_line(answers.solutions[index]) : "") << '\n';
  }

  for (const int size : {4, 6, 10, 16}) {
    const Rules rules(size);
    Generator(rules, {.clues = size * size * 9 / 20}).generate(0, 4, puzzles, answers);
    Solver(rules, {.engine = Engine::simd}).solve(puzzles, answers);
    for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
      std::cout << to_line(puzzles.givens[index], rules) << ' ' << to_line(answers.solutions[index], rules)
                << '\n';
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
