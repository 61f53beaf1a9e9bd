#include "jobs/grader.hpp"

#include <algorithm>

namespace dlx::batch {

using sudoku::blank;

Grader::Grader(const sudoku::Rules& rules) : finder_(rules), filled_{sudoku::Grids(rules.cells())} {
  filled_.givens.resize(1);
}

void Grader::grade(const Question& question, std::string_view answer, Grade& grade) {
  grade.answer.resize(question.solution.size());
  grade.readable = !answer.empty() && question.chunk.read_grid(answer, grade.answer);
  if (!grade.readable) std::ranges::fill(grade.answer, blank);
  grade.solution.assign(question.solution.begin(), question.solution.end());
  grade.changes.clear();
  if (grade.answer == grade.solution) return;

  if (!question.unique) prefer_nearby_solution(question, grade);
  for (sudoku::Cell cell = 0; cell != grade.answer.size(); ++cell) {
    if (grade.answer[cell] == grade.solution[cell]) continue;
    grade.changes.push_back({cell, grade.answer[cell], grade.solution[cell]});
  }
}

void Grader::prefer_nearby_solution(const Question& question, Grade& grade) {
  const sudoku::GridView givens = question.chunk.givens(question.index);
  const std::span<sudoku::Digit> filled = filled_.givens[0];
  for (std::size_t cell = 0; cell < filled.size(); ++cell) {
    const bool answered = givens[cell] == blank && grade.answer[cell] != blank;
    filled[cell] = answered ? grade.answer[cell] : question.solution[cell];
  }
  finder_.diagnose(filled_, diagnoses_);
  const sudoku::Diagnosis& diagnosis = diagnoses_[0];
  const std::size_t nearest = diagnosis.finding == sudoku::Finding::ok ? 1 : diagnosis.repair_count();
  for (std::size_t repair = 0; repair < nearest; ++repair) {
    sudoku::Grid mended(filled.begin(), filled.end());
    for (const sudoku::Change& change : diagnosis.repair(repair)) mended[change.cell] = change.to;
    if (question.chunk.puzzle(question.index).allows(mended)) return grade.solution.swap(mended);
  }
}

}  // namespace dlx::batch
