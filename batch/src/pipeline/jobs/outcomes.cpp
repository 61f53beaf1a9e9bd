#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {

namespace {

/// The likely reason why a puzzle has not exactly one solution, if the record shows one.
std::string unread_rules_remark(const Chunk& chunk, std::size_t index) {
  text::UnreadRules finder;
  const std::string field = find_unread_rules(finder, chunk, *chunk.record(index));
  return field.empty() ? "" : "; \"" + field + "\" may hold rules, but it is not read";
}

}  // namespace

std::string find_unread_rules(text::UnreadRules& finder, const Chunk& chunk, const text::Record& record) {
  return finder.find(chunk.setting().layout, record, chunk.bytes(), chunk.heading(record));
}

std::string explain(sudoku::Status status, const Chunk& chunk, std::size_t index) {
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
  const std::string cause = results.wants_cause(index) ? explain(outcome, chunk, index) : "";
  results.add(index, {status, solution, is_fine(status) ? "" : to_string(status), cause},
              {Value::cells(solution)});
}

}  // namespace dlx::batch
