#include "jobs/outcomes.hpp"

namespace dlx::batch {

Status status_of(sudoku::Status status) {
  return {to_string(status), status == sudoku::Status::unique || status == sudoku::Status::solved};
}

std::string explain(sudoku::Status status, const Chunk& chunk, std::size_t index) {
  switch (status) {
    case sudoku::Status::multiple: return "the puzzle has more than one solution";
    case sudoku::Status::unsolvable: return "the puzzle has no solution";
    case sudoku::Status::timeout: return "time ran out";
    case sudoku::Status::invalid:
      return "givens clash: " + text::describe_clash(chunk.givens(index), chunk.rules(), chunk.symbols());
    default: return {};
  }
}

void add_outcome(sudoku::Status outcome, sudoku::GridView solution, const Chunk& chunk, std::size_t index,
                 Results& results) {
  const Status status = status_of(outcome);
  if (!status.fine && outcome != sudoku::Status::multiple) solution = {};
  const std::string cause = results.wants_cause() ? explain(outcome, chunk, index) : "";
  results.add(index, {status, solution, status.fine ? "" : status.name, cause}, {Value::cells(solution)});
}

}  // namespace dlx::batch
