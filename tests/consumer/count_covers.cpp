// Uses dlx::dlx alone.
#include <dlx/solver.hpp>

int main() {
  dlx::ProblemBuilder builder(2);
  builder.add_option({0, 1});
  builder.add_option({0});
  builder.add_option({1});
  return dlx::Solver(builder.build()).count_up_to(10) == 2 ? 0 : 1;
}
