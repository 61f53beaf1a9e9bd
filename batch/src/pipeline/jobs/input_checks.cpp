// Checks that stop a job before it damages records that it does not fully understand.
#include <stdexcept>

#include "ops/rules.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

std::string unread_rules_message(const std::string& field) {
  return '"' + field +
         "\" may hold rules, but dlx does not read this field and so could mistake the puzzle for another: "
         "if it holds none, add --keep " +
         field;
}

}  // namespace

Job with_unread_rules_check(Job job, const std::vector<std::string>& keep) {
  job.make_worker = [make_worker = std::move(job.make_worker), keep](const sudoku::Rules& rules) -> Worker {
    // If a flag or the puzzle itself states further rules, such a field is taken to describe those.
    if (!ops::has_only_boxes(rules)) return make_worker(rules);
    return [work = make_worker(rules), unread = text::UnreadRuleFinder(keep)](const Chunk& chunk,
                                                                              Results& results) mutable {
      for (const text::Record& record : chunk.found()->records) {
        const std::string field = find_unread_rules(unread, chunk, record);
        if (!field.empty()) throw RecordError(record, unread_rules_message(field));
      }
      work(chunk, results);
    };
  };
  return job;
}

Job with_symmetry_check(Job job) {
  job.own_rules = OwnRules::givens_only;
  job.begin_input = [begin_input = std::move(job.begin_input)](const InputConfig& config) {
    try {
      ops::box_for_symmetry(config.rules);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(config.name + ": " + error.what());
    }
    if (config.layout.symbols.are_candidates()) {
      throw std::runtime_error(
          config.name + ": this command needs puzzles written as givens, not as candidates (pencil marks)");
    }
    if (begin_input) begin_input(config);
  };
  return job;
}

}  // namespace dlx::batch
