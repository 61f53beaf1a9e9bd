// What the rules alone say about a puzzle's givens, without any search.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <vector>

namespace dlx::sudoku {

/// Every pair of givens that clash, once for each house that they share.
std::vector<Clash> all_clashes(const Rules& rules, GridView givens);

/// No puzzle with fewer givens has exactly one solution. Two digits that are never given can be swapped,
/// and classic rules need 17 givens (McGuire, Tugemann and Civario, 2012).
inline int fewest_givens(const Rules& rules) { return rules.classic() ? 17 : rules.size() - 1; }

}  // namespace dlx::sudoku
