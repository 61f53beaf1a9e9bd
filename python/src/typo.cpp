// Finds typos, and corrects them.
#include "ops/typo.hpp"

#include "columns.hpp"
#include "ops/sudoku_choices.hpp"

namespace dlx::python {
namespace {

py::list repairs_of(const sudoku::Diagnosis& diagnosis, int size, const py::object& make_change) {
  py::list repairs;
  for (std::size_t index = 0; index < diagnosis.repair_count(); ++index) {
    py::list changes;
    for (const auto& [cell, from, to] : diagnosis.repair(index)) {
      changes.append(make_change(cell / size, cell % size, from, to));
    }
    repairs.append(changes);
  }
  return repairs;
}

py::tuple typo(const BatchArguments& arguments, py::handle solutions, bool guesses,
               std::optional<int> max_typos, const std::optional<std::vector<std::string>>& slip_names,
               const py::object& make_change) {
  sudoku::Slips slips = slip_names ? sudoku::Slips{.digit = false} : ops::all_slips;
  for (const std::string& name : slip_names.value_or(std::vector<std::string>())) {
    slips.*value_named(name, batch::slip_choices, "a slip") = true;
  }
  const bool needs_moves = slip_names && slips.move;
  Batch batch(arguments);
  if (needs_moves) batch.reject_candidates(ops::moves_need_givens);
  const ExtraGrids stored = batch.read_extra_grids(solutions, "solutions");

  std::vector<sudoku::Diagnosis> diagnoses(batch.size());
  Column<Status> statuses(batch);
  Column<bool> mended(batch);
  std::ranges::fill(mended.values(), false);
  GridColumn fixed(batch);
  const auto make = [&](const Part& part, const sudoku::SolverOptions& options) {
    return ops::TypoChecker(*part.rules,
                            {{max_typos, options, slips}, ops::Keys::stored, guesses, needs_moves});
  };
  const auto work = [&](ops::TypoChecker& checker, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    sudoku::Grids chunk_solutions(part.rules->cells());
    for (std::size_t index = 0; index < chunk.givens.size() && !stored.all().empty(); ++index) {
      chunk_solutions.push_back(part.grid(stored.all(), row + index));
    }
    checker.check(chunk, chunk_solutions);
    sudoku::Grid grid;
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      statuses[row] = checker.status(index);
      const bool is_puzzle = statuses[row] != Status::malformed && !batch.is_malformed(row);
      if (is_puzzle) diagnoses[row] = checker.diagnosis(index);
      mended[row] = is_puzzle && checker.fix(index, grid) == Status::fixed;
      std::ranges::copy(mended[row] ? grid : chunk.givens[index], part.grid(fixed.digits(), row).begin());
    }
  };
  in_chunks(batch, make, work);

  py::list repairs;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    repairs.append(repairs_of(diagnoses[row], part.rules->size(), make_change));
  });
  const auto write = [&](const Part& part, std::size_t row, sudoku::GridView grid) -> py::object {
    if (mended[row]) return batch.rewrite(part, row, grid);
    return py::reinterpret_borrow<py::object>(batch.string(row));
  };
  return py::make_tuple(status_result(statuses, batch), fixed.result(write), batch.unwrap(repairs),
                        mended.result());
}

}  // namespace

void bind_typo(py::module_& module) { module.def("typo", typo); }

}  // namespace dlx::python
