// Builds a Diagnosis from equally small repairs, in whatever order a search finds them.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <span>

namespace dlx::sudoku {

/// Overwrites `diagnosis` with a finding that has no repairs, and keeps its memory.
inline void set_finding(Diagnosis& diagnosis, Finding finding) {
  diagnosis.finding = finding;
  diagnosis.typos = 0;
  diagnosis.changes.clear();
  diagnosis.ends.clear();
}

/// Appends `repair`, which undoes `typos` slips and has its changes in any order. Once the repairs pass
/// `Diagnosis::max_changes`, it drops them all, makes the finding `timeout` and returns false.
bool add_repair(Diagnosis& diagnosis, std::span<const Change> repair, std::size_t typos);

/// Puts the repairs in reading order, each once, and sets the finding by their number.
void finish_diagnosis(Diagnosis& diagnosis);

}  // namespace dlx::sudoku
