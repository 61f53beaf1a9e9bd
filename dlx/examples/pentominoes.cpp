// Packs the twelve pentominoes into a 6x10 box.
#include <dlx/dlx.hpp>
#include <iostream>

int main() {
  using namespace dlx::tiling;
  const Tiling tiling({.board = box(6, 10), .pieces = piece_set("pentominoes")});
  dlx::Solver solver(tiling.problem());
  std::cout << tiling.letters(solver.first().value_or(dlx::Solution())) << solver.count() << " solutions\n";
}
