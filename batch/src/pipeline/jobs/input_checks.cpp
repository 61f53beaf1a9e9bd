// Says why a puzzle failed, and stops a job before it damages records that it does not fully understand.
#include <dlx/sudoku/variants.hpp>
#include <stdexcept>

#include "ops/rules.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

std::string unread_rules_message(const std::string& field) {
  return '"' + field +
         "\" may hold rules, but dlx does not read this field and so could mistake the puzzle for another: "
         "if it holds none, add --keep " +
         field;
}

/// The likely reason why a puzzle does not have exactly one solution, if the record shows one.
std::string unread_rules_remark(const Chunk& chunk, std::size_t index) {
  const std::string field = find_unread_rules(chunk, index);
  return field.empty() ? "" : "; \"" + field + "\" may hold rules, but dlx does not read this field";
}

/// Names a rule that the clues break, if there is one.
std::string breach_remark(const Chunk& chunk, std::size_t index) {
  const std::string breach = describe_breach(chunk.rules(), chunk.puzzle(index));
  return breach.empty() ? "" : "; " + breach;
}

}  // namespace

Job with_unread_rules_check(Job job, const std::vector<std::string>& keep) {
  job.make_worker = [make_worker = std::move(job.make_worker), keep](const sudoku::Rules& rules) -> Worker {
    // If a flag or the puzzle itself states further rules, such a field is taken to describe those.
    if (!ops::has_only_boxes(rules)) return make_worker(rules);
    return [work = make_worker(rules), keep](const Chunk& chunk, Results& results) {
      for (std::size_t index = 0; index < chunk.size(); ++index) {
        const std::string field = find_unread_rules(chunk, index, keep);
        if (!field.empty()) throw RecordError(*chunk.record(index), unread_rules_message(field));
      }
      work(chunk, results);
    };
  };
  return job;
}

Job with_symmetry_check(Job job) {
  job.own_rules = OwnRules::givens_only;
  job.begin_input = [begin_input = std::move(job.begin_input)](const InputConfig& config) {
    with_name_in_errors<std::invalid_argument>(config.name, [&] { ops::box_for_symmetry(config.rules); });
    config.require(!config.layout.symbols.are_candidates(), givens_only_message);
    if (begin_input) begin_input(config);
  };
  return job;
}

std::string find_unread_rules(const Chunk& chunk, std::size_t index, std::span<const std::string> ignored) {
  const text::Record& record = *chunk.record(index);
  return text::find_unread_rules(chunk.config().layout, record, chunk.bytes(), chunk.heading(record),
                                 ignored);
}

std::string describe_failure(sudoku::Status status, const Chunk& chunk, std::size_t index) {
  switch (status) {
    case sudoku::Status::multiple:
      return "the puzzle has more than one solution" + unread_rules_remark(chunk, index);
    case sudoku::Status::unsolvable:
      return "the puzzle has no solution" + breach_remark(chunk, index) + unread_rules_remark(chunk, index);
    case sudoku::Status::timeout: return "time ran out";
    case sudoku::Status::invalid:
      return "clues clash: " + text::describe_clash(chunk.givens(index), chunk.rules(), chunk.symbols()) +
             breach_remark(chunk, index);
    default: return {};
  }
}

}  // namespace dlx::batch
