// A solver's outcomes as users see them.
#pragma once

#include <string>

#include "pipeline/output/results.hpp"
#include "text/fields.hpp"

namespace dlx::batch {

using ops::status_of;

/// The name of the record's first field that may hold rules; empty if there is none.
std::string find_unread_rules(text::UnreadRuleFinder& finder, const Chunk& chunk, const text::Record& record);

/// The message for a puzzle whose status is a failure.
std::string describe_failure(sudoku::Status status, const Chunk& chunk, std::size_t index);

/// Adds a result of `solve`. The solution is shown only if the outcome has one.
void add_outcome(sudoku::Status outcome, sudoku::GridView solution, const Chunk& chunk, std::size_t index,
                 Results& results);

}  // namespace dlx::batch
