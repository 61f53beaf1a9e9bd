// Says what a file seems to be, when it cannot be read as an exact-cover problem. A guess here only words an
// error: it never changes how anything is read.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ops/problem.hpp"

namespace dlx::batch::ops {

/// For the binary files of other programs, a whole message.
std::optional<std::string> binary_dialect(std::string_view bytes, const FormFlags& flags);

/// The likely cause of a fault on `line`, counted from 1, of a text that was read in `form`.
std::optional<std::string> dialect_of(std::string_view text, ProblemForm form, std::size_t line,
                                      const FormFlags& flags);

/// Nearly any line passes for names. Whether this problem, which can have no solution, came about that way.
bool is_problem_by_accident(const Problem& problem);

}  // namespace dlx::batch::ops
