// Says what a file seems to be, when `dlx cover` cannot take it as it is. A guess here only words an error:
// it never changes how anything is read.
#pragma once

#include <cstddef>
#include <dlx/text.hpp>
#include <optional>
#include <string_view>

namespace dlx::batch {

/// For the binary files of other programs, a whole message.
std::optional<std::string_view> binary_dialect(std::string_view bytes);

// The likely cause of a fault on `line`, counted from 1.
std::optional<std::string_view> dialect_for_dlx(std::string_view text, std::size_t line);
std::optional<std::string_view> dialect_for_matrix(std::string_view text, std::size_t line);

/// Nearly any line passes for names. Whether this problem, which can have no solution, came about that way.
bool is_problem_by_accident(const Problem& problem);

}  // namespace dlx::batch
