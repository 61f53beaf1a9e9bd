// The results of `dlx bench`, in each output format.
#pragma once

#include <span>
#include <string>

#include "cli/bench/comparison.hpp"

namespace dlx::batch {

std::string to_table(std::span<const Comparison> comparisons);
std::string to_csv(std::span<const Comparison> comparisons);
std::string to_json_lines(std::span<const Comparison> comparisons);

/// A bar chart of the rates, on a logarithmic scale.
std::string to_svg(std::span<const Comparison> comparisons);

}  // namespace dlx::batch
