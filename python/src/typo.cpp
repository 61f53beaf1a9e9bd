// Finds typos, and mends them.
#include <dlx/sudoku/typo.hpp>

#include "choices.hpp"
#include "columns.hpp"
#include "names/sudoku.hpp"

namespace dlx::python {
namespace {

sudoku::Status status_of(sudoku::Finding finding) {
  switch (finding) {
    case sudoku::Finding::ok: return sudoku::Status::unique;
    case sudoku::Finding::typo: return typo_status;
    case sudoku::Finding::ambiguous: return ambiguous_status;
    case sudoku::Finding::multiple: return sudoku::Status::multiple;
    case sudoku::Finding::unrepairable: return unrepairable_status;
    case sudoku::Finding::timeout: break;
  }
  return sudoku::Status::timeout;
}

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

py::tuple typo(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
               std::optional<double> timeout, std::optional<int> max_typos,
               const std::vector<std::string>& slip_names, const py::object& make_change) {
  sudoku::Slips slips{.digit = false};
  for (const std::string& name : slip_names) {
    slips.*value_named(name, batch::slip_choices, "a slip") = true;
  }
  const Batch batch(puzzles, rules);
  std::vector<sudoku::Diagnosis> diagnoses(batch.size());
  const auto make = [&](const Part& part, const sudoku::SolverOptions& options) {
    return sudoku::TypoFinder(*part.rules, {max_typos, options, slips});
  };
  const auto work = [&](sudoku::TypoFinder& finder, const sudoku::Puzzles& chunk, const Part&,
                        std::size_t row) {
    std::vector<sudoku::Diagnosis> found;
    finder.diagnose(chunk, found);
    std::ranges::move(found, &diagnoses[row]);
  };
  in_chunks(batch, {threads, timeout}, make, work);
  for (const std::size_t row : batch.malformed()) diagnoses[row] = {};

  Column<sudoku::Status> statuses(batch);
  GridColumn fixed(batch);
  std::ranges::copy(batch.givens(), fixed.digits().begin());
  py::list repairs;
  batch.for_each_row([&](const Part& part, std::size_t row) {
    statuses[row] = status_of(diagnoses[row].finding);
    repairs.append(repairs_of(diagnoses[row], part.rules->size(), make_change));
    if (statuses[row] != typo_status) return;
    for (const sudoku::Change& change : diagnoses[row].changes) {
      part.grid(fixed.digits(), row)[change.cell] = change.to;
    }
  });
  const auto write = [&](const Part& part, std::size_t row, sudoku::GridView grid) -> py::object {
    if (statuses[row] == typo_status) return batch.rewrite(part, row, grid);
    return py::reinterpret_borrow<py::object>(batch.string(row));
  };
  return py::make_tuple(finish(statuses, batch), fixed.result(write), batch.unwrap(repairs));
}

}  // namespace

void bind_typo(py::module_& module) { module.def("typo", typo); }

}  // namespace dlx::python
