#include <algorithm>
#include <dlx/sudoku/scorer.hpp>

#include "core/validate.hpp"

namespace dlx::sudoku {

Scorer::Scorer(const Rules& rules, const SolverOptions& options)
    : size_(rules.size()), finder_(rules, {.solver = options}), filled_{Grids(rules.cells())} {
  filled_.givens.resize(1);
}

void Scorer::score(const Question& question, GridView answer, Score& score) {
  const GridView givens = question.puzzle.givens;
  for (const GridView grid : {givens, question.solution, answer}) validate(grid, size_);
  score.right_cells = givens.size();
  score.right_blanks = score.blanks = std::ranges::count(givens, blank);
  score.solution.assign(question.solution.begin(), question.solution.end());
  score.changes.clear();
  if (std::equal(answer.begin(), answer.end(), score.solution.begin())) return;

  if (!question.unique) prefer_nearby_solution(question, answer, score.solution);
  for (Cell cell = 0; cell != answer.size(); ++cell) {
    if (answer[cell] == score.solution[cell]) continue;
    score.changes.push_back({cell, answer[cell], score.solution[cell]});
    --score.right_cells;
    score.right_blanks -= givens[cell] == blank ? 1 : 0;
  }
}

void Scorer::prefer_nearby_solution(const Question& question, GridView answer, Grid& solution) {
  const std::span<Digit> filled = filled_.givens[0];
  for (std::size_t cell = 0; cell < filled.size(); ++cell) {
    const bool answered = question.puzzle.givens[cell] == blank && answer[cell] != blank;
    filled[cell] = answered ? answer[cell] : question.solution[cell];
  }
  finder_.diagnose(filled_, diagnoses_);
  const Diagnosis& diagnosis = diagnoses_[0];
  const std::size_t nearest = diagnosis.finding == Finding::ok ? 1 : diagnosis.repair_count();
  for (std::size_t repair = 0; repair < nearest; ++repair) {
    Grid repaired(filled.begin(), filled.end());
    for (const Change& change : diagnosis.repair(repair)) repaired[change.cell] = change.to;
    if (question.puzzle.allows(repaired)) return solution.swap(repaired);
  }
}

}  // namespace dlx::sudoku
