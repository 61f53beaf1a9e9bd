// Eight queens, none attacking another. Shows primary and secondary items.
#include <dlx/dlx.hpp>
#include <iostream>

int main() {
  constexpr dlx::Item n = 8;

  // Each row and column needs a queen, so they are primary. A diagonal may stay empty, so it is secondary.
  constexpr dlx::Item rows = 0, columns = n, rising = 2 * n, falling = 4 * n - 1;
  dlx::ProblemBuilder builder(2 * n, 2 * (2 * n - 1));
  for (dlx::Item r = 0; r < n; ++r) {
    for (dlx::Item c = 0; c < n; ++c) {
      // This is option r * n + c.
      builder.add_option({rows + r, columns + c, rising + r + c, falling + n - 1 + r - c});
    }
  }

  dlx::Solver solver(builder.build());
  if (const auto solution = solver.first()) {
    for (const dlx::Option square : *solution) {
      for (dlx::Item c = 0; c < n; ++c) std::cout << (c == square % n ? " Q" : " .");
      std::cout << '\n';
    }
  }
  std::cout << solver.count() << " solutions\n";
}
