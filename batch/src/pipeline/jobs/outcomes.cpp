#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {

namespace {

/// The likely reason why a puzzle does not have exactly one solution, if the record shows one.
std::string unread_rules_remark(const Chunk& chunk, std::size_t index) {
  text::UnreadRuleFinder finder;
  const std::string field = find_unread_rules(finder, chunk, *chunk.record(index));
  return field.empty() ? "" : "; \"" + field + "\" may hold rules, but dlx does not read this field";
}

}  // namespace

std::string find_unread_rules(text::UnreadRuleFinder& finder, const Chunk& chunk,
                              const text::Record& record) {
  return finder.find(chunk.config().layout, record, chunk.bytes(), chunk.heading(record));
}

std::string describe_failure(sudoku::Status status, const Chunk& chunk, std::size_t index) {
  switch (status) {
    case sudoku::Status::multiple:
      return "the puzzle has more than one solution" + unread_rules_remark(chunk, index);
    case sudoku::Status::unsolvable: return "the puzzle has no solution" + unread_rules_remark(chunk, index);
    case sudoku::Status::timeout: return "time ran out";
    case sudoku::Status::invalid:
      return "givens clash: " + text::describe_clash(chunk.givens(index), chunk.rules(), chunk.symbols());
    default: return {};
  }
}

void add_outcome(sudoku::Status outcome, sudoku::GridView solution, const Chunk& chunk, std::size_t index,
                 Results& results) {
  const Status status = status_of(outcome);
  if (!ops::has_solution(outcome)) solution = {};
  const std::string cause = results.wants_cause(index) ? describe_failure(outcome, chunk, index) : "";
  results.add(index, {status, solution, is_success(status) ? "" : to_string(status), cause},
              {Value::cells(solution)});
}

}  // namespace dlx::batch
