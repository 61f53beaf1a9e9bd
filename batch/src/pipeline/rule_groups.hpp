// Processes a chunk in which some puzzles carry their own rules. Consecutive records with the same rules form
// a group, and each group goes to a worker that was made for those rules.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "ops/rules.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

/// The workers that one thread keeps between chunks. Each is made when it is first needed.
struct ThreadWorkers {
  Worker plain;    ///< For the file's own rules.
  Worker variant;  ///< The latest that was made for a puzzle's own rules.
  std::optional<sudoku::Rules> variant_rules;
};

/// Serves one chunk. It reads a record's rules only when it reaches that record, so that few are in memory at
/// once.
class RuleGrouper {
 public:
  RuleGrouper(const Job& job, const Options& options, ThreadWorkers& workers, Results& results)
      : job_(job), options_(options), workers_(workers), results_(results) {}

  /// Leaves `found` without records. A record counts as malformed if its rules cannot be read, or the job
  /// does not support them.
  void process(text::Records& found) {
    constexpr std::uint32_t past_the_end = UINT32_MAX;
    for (std::size_t good = 0, bad = 0, own = 0;;) {
      const std::uint32_t next_good =
          good < found.records.size() ? found.records[good].whole.begin : past_the_end;
      const std::uint32_t next_bad =
          bad < found.malformed.size() ? found.malformed[bad].record.whole.begin : past_the_end;
      const std::uint32_t next_own =
          own < found.variants.size() ? found.variants[own].whole.begin : past_the_end;
      if (next_own < std::min(next_good, next_bad)) {
        add_variant(found.variants[own++]);
      } else if (next_bad < next_good) {
        add_malformed(found.malformed[bad].record, bad < found.errors.size() ? found.errors[bad] : "");
        ++bad;
      } else if (next_good != past_the_end) {
        add(found.records[good], config_.rules, puzzle_at(found.puzzles, good));
        ++good;
      } else {
        break;
      }
    }
    end_group();
    found.records.clear();
    found.malformed.clear();
    results_.set_chunk(whole_);
    if (waiting_.empty()) return;
    results_.in_order([groups = std::move(waiting_)](const Chunk& same, Results& out) {
      for (const std::shared_ptr<Group>& group : groups) {
        out.set_chunk(group->chunk, group->progress);
        if (group->step) group->step(group->chunk, out);
        out.end_group();
      }
      out.set_chunk(same);
    });
  }

 private:
  struct Group {
    Group(InputConfig own, const Slice& slice) : config(std::move(own)), chunk(config, slice, &found) {
      found.puzzles.givens = sudoku::Grids(config.rules.cells());
    }

    InputConfig config;
    text::Records found;
    Chunk chunk;
    Results::Step step;
    Results::Progress progress{};  ///< Where the worker stopped and the step continues.
  };

  void add(const text::Record& record, const sudoku::Rules& rules, sudoku::PuzzleView puzzle) {
    if (!group_ || group_->config.rules != rules) begin_group(rules);
    puzzle.append_to(group_->found.puzzles);
    group_->found.records.push_back(record);
  }

  void add_malformed(const text::Record& record, std::string cause) {
    if (!group_) begin_group(config_.rules);
    group_->found.malformed.push_back({record, static_cast<std::uint32_t>(group_->found.records.size())});
    group_->found.errors.push_back(std::move(cause));
  }

  void add_variant(const text::Record& record) {
    std::optional<sudoku::VariantPuzzle> puzzle;
    Worker new_worker;
    try {
      puzzle = read(record);
      if (puzzle->rules != config_.rules && puzzle->rules != workers_.variant_rules) {
        new_worker = job_.make_worker(puzzle->rules);
      }
    } catch (const std::invalid_argument& error) {
      return add_malformed(record, error.what());
    }
    if (new_worker) {
      end_group();
      workers_.variant = std::move(new_worker);
      workers_.variant_rules = puzzle->rules;
    }
    add(record, puzzle->rules, puzzle_at(puzzle->clues, 0));
  }

  [[nodiscard]] sudoku::VariantPuzzle read(const text::Record& record) const {
    sudoku::VariantPuzzle puzzle =
        ops::read_own_rules(variant_text(config_.layout, record.puzzle.in(whole_.bytes())), config_.rules,
                            options_.box || !options_.regions.empty());
    const OwnRules accepted = job_.own_rules;
    check_argument(accepted == OwnRules::any || puzzle.clues.exclusions.empty(), givens_only_message);
    if (accepted == OwnRules::same_as_file && puzzle.rules != config_.rules) {
      const auto& constraints = puzzle.rules.constraints();
      throw std::invalid_argument(
          "this command cannot follow " +
          (constraints.empty() ? "a puzzle's own size or layout" : "the rule " + constraints.front().name));
    }
    return puzzle;
  }

  void begin_group(const sudoku::Rules& rules) {
    end_group();
    InputConfig own = config_;
    own.rules = rules;
    if (rules.size() != config_.rules.size()) own.layout.symbols = text::Symbols(rules.size());
    group_ = std::make_shared<Group>(std::move(own), whole_.slice());
  }

  void end_group() {
    if (!group_) return;
    const std::shared_ptr<Group> group = std::exchange(group_, nullptr);
    results_.set_chunk(group->chunk);
    if (group->chunk.size() > 0) {
      (group->config.rules == config_.rules ? workers_.plain : workers_.variant)(group->chunk, results_);
    }
    group->step = results_.take_step();
    group->progress = results_.progress();
    group->step || !waiting_.empty() ? waiting_.push_back(group) : results_.end_group();
  }

  const Job& job_;
  const Options& options_;
  ThreadWorkers& workers_;
  Results& results_;
  const Chunk& whole_ = results_.chunk();
  const InputConfig& config_ = whole_.config();
  std::shared_ptr<Group> group_;
  std::vector<std::shared_ptr<Group>> waiting_;  ///< The groups that must be finished in a serial step.
};

}  // namespace dlx::batch
