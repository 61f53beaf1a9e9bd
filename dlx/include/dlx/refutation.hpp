// Short proofs that a problem has no solution, such as the colouring argument for a mutilated chessboard.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <optional>
#include <string>
#include <vector>

namespace dlx {

/// Weights that cannot balance. An option weighs as much as the items that it uses without a colour, so a
/// solution can be weighed by its options or by its items. Without a modulus, the items weigh more than any
/// set of options. With one, every option weighs a multiple of it, and the items do not.
struct Refutation {
  std::vector<std::int32_t> weights;  ///< For each item.
  std::uint32_t modulus = 0;
};

/// Looks for one, without any search, and checks it in integers. Nothing does not mean that there is a
/// solution. Throws Interrupted. Solvers also do this during a long search, and end when it succeeds.
/// It makes no guesses, but `max_guesses` stops it after roughly the work of that many in a large problem.
[[nodiscard]] std::optional<Refutation> refute(const Problem& problem, const Limits& limits = {});

/// The argument in a few lines of English. Throws std::invalid_argument if it does not hold.
[[nodiscard]] std::string explain(const Problem& problem, const Refutation& refutation);

}  // namespace dlx
