// The names of Sudoku options, which the command and the Python package share.
#pragma once

#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/rater.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/slips.hpp>

#include "ops/choices.hpp"

namespace dlx::batch {

inline constexpr Choice<sudoku::Variant> variant_choices[]{
    {"none", sudoku::Variant::none},           {"diagonal", sudoku::Variant::diagonal},
    {"windoku", sudoku::Variant::windoku},     {"anti-knight", sudoku::Variant::anti_knight},
    {"anti-king", sudoku::Variant::anti_king}, {"disjoint", sudoku::Variant::disjoint},
    {"latin", sudoku::Variant::latin}};

inline constexpr Choice<sudoku::Symmetry> symmetry_choices[]{
    {"none", sudoku::Symmetry::none},         {"rotate180", sudoku::Symmetry::rotate180},
    {"rotate90", sudoku::Symmetry::rotate90}, {"mirror", sudoku::Symmetry::mirror},
    {"flip", sudoku::Symmetry::flip},         {"diagonal", sudoku::Symmetry::diagonal},
    {"dihedral", sudoku::Symmetry::dihedral}};

inline constexpr Choice<bool sudoku::Slips::*> slip_choices[]{
    {"digit", &sudoku::Slips::digit}, {"move", &sudoku::Slips::move}, {"swap", &sudoku::Slips::swap}};

/// A function, not a constant, because the library names the grades at run time.
inline const auto& grade_choices() {
  using enum sudoku::Grade;
  const auto named = [](sudoku::Grade grade) { return Choice<sudoku::Grade>{to_string(grade), grade}; };
  static const Choice<sudoku::Grade> choices[]{named(easy), named(medium), named(hard), named(diabolical)};
  return choices;
}

}  // namespace dlx::batch
