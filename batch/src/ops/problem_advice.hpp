// Guesses what a file is, when it cannot be read as an exact-cover problem. A guess only improves the error
// message: it never changes how anything is read.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ops/problem.hpp"

namespace dlx::batch::ops {

/// Returns a whole message if this is another program's binary file.
std::optional<std::string> advice_for_binary_file(std::string_view bytes, const FormatFlags& flags);

/// The likely cause of an error on `line`, counted from 1, of a text that was read in `format`.
std::optional<std::string> advice_for(std::string_view text, ProblemFileFormat format, std::size_t line,
                                      const FormatFlags& flags);

/// Nearly any line parses as a list of item names. Returns whether this problem has no solution only because
/// some other text was taken for such a list.
bool was_parsed_by_accident(const Problem& problem);

}  // namespace dlx::batch::ops
