// Collects the equally small repairs of one grid, in whatever order a search meets them.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <span>

namespace dlx::sudoku {

/// Overwrites `diagnosis` with a finding that has no repairs, and keeps its memory.
void set_finding(Diagnosis& diagnosis, Finding finding);

/// Appends `repair`, whose changes may be in any order. Once the repairs pass `Diagnosis::max_changes`,
/// it drops them all, makes the finding `timeout` and returns false.
bool add_repair(Diagnosis& diagnosis, std::span<const Change> repair);

/// Puts the repairs in reading order, and sets the finding by their number.
void conclude(Diagnosis& diagnosis);

}  // namespace dlx::sudoku
