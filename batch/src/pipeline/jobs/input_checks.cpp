// Keeps jobs from records that they would damage.
#include <stdexcept>

#include "ops/rules.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outcomes.hpp"

namespace dlx::batch {
namespace {

std::string unread_rules_message(const std::string& field) {
  return '"' + field + "\" may hold rules, but it is not read, so this could be taken for another puzzle: " +
         "if it holds none, add --keep " + field;
}

}  // namespace

Job stopping_at_unread_rules(Job job, const std::vector<std::string>& keep) {
  job.make_worker = [make_worker = std::move(job.make_worker), keep](const sudoku::Rules& rules) -> Worker {
    // Where a flag or the puzzle itself states further rules, such a field describes those.
    if (!ops::has_only_boxes(rules)) return make_worker(rules);
    return [work = make_worker(rules), unread = text::UnreadRules(keep)](const Chunk& chunk,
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

Job up_to_symmetry(Job job) {
  job.own_rules = OwnRules::givens_only;
  job.begin_input = [begin_input = std::move(job.begin_input)](const Setting& setting) {
    try {
      ops::box_for_symmetry(setting.rules);
    } catch (const std::invalid_argument& error) {
      throw std::runtime_error(setting.name + ": " + error.what());
    }
    if (setting.layout.symbols.are_candidates()) {
      throw std::runtime_error(setting.name + ": this command takes puzzles as givens, not as candidates");
    }
    if (begin_input) begin_input(setting);
  };
  return job;
}

}  // namespace dlx::batch
