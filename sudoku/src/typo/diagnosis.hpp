// Builds a Diagnosis from equally small repairs, in whatever order a search finds them.
#pragma once

#include <algorithm>
#include <dlx/sudoku/typo.hpp>
#include <span>
#include <utility>
#include <vector>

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
inline bool add_repair(Diagnosis& diagnosis, std::span<const Change> repair, std::size_t typos) {
  std::vector<Change>& changes = diagnosis.changes;
  if (changes.size() + repair.size() > Diagnosis::max_changes) {
    diagnosis = {Finding::timeout, typos, {}};
    return false;
  }
  diagnosis.typos = typos;
  std::vector<std::uint32_t>& ends = diagnosis.ends;
  if (ends.empty() && repair.size() != typos) {
    for (std::size_t end = typos; end <= changes.size(); end += typos) ends.push_back(end);
  }
  if (!ends.empty() || repair.size() != typos) ends.push_back(changes.size() + repair.size());
  const auto added = changes.insert(changes.end(), repair.begin(), repair.end());
  std::sort(added, changes.end());
  return true;
}

/// Puts the repairs in reading order, each once: different slips can add up to the same changes. Sets the
/// finding by their number.
inline void finish_diagnosis(Diagnosis& diagnosis) {
  if (diagnosis.repair_count() > 1) {
    using Repair = std::span<const Change>;
    std::vector<Repair> repairs(diagnosis.repair_count());
    for (std::size_t index = 0; index < repairs.size(); ++index) repairs[index] = diagnosis.repair(index);
    std::ranges::sort(repairs, std::ranges::lexicographical_compare);
    repairs.erase(std::unique(repairs.begin(), repairs.end(), std::ranges::equal), repairs.end());
    Diagnosis sorted;
    sorted.changes.reserve(diagnosis.changes.size());
    for (const Repair repair : repairs) add_repair(sorted, repair, diagnosis.typos);
    diagnosis = std::move(sorted);
  }
  const std::size_t count = diagnosis.repair_count();
  diagnosis.finding = count == 0 ? Finding::unrepairable : count == 1 ? Finding::typo : Finding::ambiguous;
}

}  // namespace dlx::sudoku
