// Guesses a solution from a linear program's levels.
#pragma once

#include <optional>
#include <span>

#include "optimize/linear_program.hpp"

namespace dlx {

/// Adds to the `chosen` options those in use that fit and meet a need, fullest first, and then takes out any
/// that later ones made needless. Nothing unless that is a solution. `scratch` is overwritten.
std::optional<Solution> round_levels(const Model& model, std::span<const Option> chosen,
                                     const Program& program, std::span<const double> levels,
                                     Remainder& scratch, Run& run);

}  // namespace dlx
