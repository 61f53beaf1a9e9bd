// Why a problem has no solution: the items that conflict, or a short proof such as the colouring argument for
// a mutilated chessboard.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <optional>
#include <string>
#include <vector>

namespace dlx {

/// Items whose rules cannot all hold, even if every other item is ignored.
struct Conflict {
  std::vector<Item> items;
  bool is_minimal = true;  ///< They can hold if any one is ignored too. False if a limit came first.
};

/// Returns nothing if `part` has a solution. It searches many times, and the limits are for all of that.
/// Throws Interrupted if they end the first search.
[[nodiscard]] std::optional<Conflict> find_conflict(const Problem& problem, const Subproblem& part = {},
                                                    const Limits& limits = {});

/// A proof that there is no solution, by a weight for each item. An option weighs the sum of the items that
/// it uses without a colour. A solution must weigh the same whether you add up its options or the items that
/// they cover, and the proof shows that it cannot:
///
/// - If `modulus` is 0, the items that must be covered weigh more than any set of options does.
/// - Otherwise every option weighs a multiple of `modulus`, but the items that must be covered do not.
struct Refutation {
  std::vector<std::int32_t> weights;  ///< For each item.
  std::uint32_t modulus = 0;
};

/// Looks for such a proof, without searching for solutions, and checks it in exact integer arithmetic. If it
/// finds none, the problem may still have no solution. A solver tries this by itself during a long search.
///
/// Throws Interrupted at a limit. It makes no guesses, so it takes `max_guesses` as a limit on work: about as
/// much as that many guesses take in a large problem.
[[nodiscard]] std::optional<Refutation> refute(const Problem& problem, const Limits& limits = {});

/// The proof in a few lines of English. Throws std::invalid_argument if it is not a valid proof for the
/// problem.
[[nodiscard]] std::string explain(const Problem& problem, const Refutation& refutation);

}  // namespace dlx
