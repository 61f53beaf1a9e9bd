#include "pipeline/rule_groups.hpp"

#include <stdexcept>

#include "ops/rules.hpp"

namespace dlx::batch {

struct PartWorker::Part {
  Part(Setting own, const Slice& slice) : setting(std::move(own)), chunk(setting, slice, &found) {
    found.puzzles.givens = sudoku::Grids(setting.rules.cells());
  }

  Setting setting;
  text::Records found;
  Chunk chunk;
  Results::Step step;
  Results::Progress progress{};  ///< Where the worker left off, and the step goes on.
};

class PartWorker::Divider {
 public:
  Divider(PartWorker& owner, const Setting& setting, const Slice& slice, Worker& plain, Results& results)
      : owner_(owner), setting_(setting), slice_(slice), plain_(plain), results_(results) {}

  void add(const text::Record& record, const sudoku::Rules& rules, sudoku::PuzzleView puzzle) {
    if (!part_ || part_->setting.rules != rules) begin_part(rules);
    puzzle.append_to(part_->found.puzzles);
    part_->found.records.push_back(record);
  }

  void add_malformed(const text::Record& record, std::string cause) {
    if (!part_) begin_part(setting_.rules);
    part_->found.malformed.push_back({record, static_cast<std::uint32_t>(part_->found.records.size())});
    part_->found.causes.push_back(std::move(cause));
  }

  void add_variant(const text::Record& record) {
    std::optional<sudoku::VariantPuzzle> puzzle;
    Worker newcomer;
    try {
      puzzle = read(record);
      if (puzzle->rules != setting_.rules && puzzle->rules != owner_.guest_rules_) {
        newcomer = owner_.job_.make_worker(puzzle->rules);
      }
    } catch (const std::invalid_argument& error) {
      return add_malformed(record, error.what());
    }
    if (newcomer) {
      end_part();
      owner_.guest_ = std::move(newcomer);
      owner_.guest_rules_ = puzzle->rules;
    }
    add(record, puzzle->rules, puzzle_at(puzzle->clues, 0));
  }

  /// Returns the parts that wait for their turn in the output.
  std::vector<std::shared_ptr<Part>> finish() {
    end_part();
    return std::move(waiting_);
  }

 private:
  [[nodiscard]] sudoku::VariantPuzzle read(const text::Record& record) const {
    const Options& options = owner_.options_;
    sudoku::VariantPuzzle puzzle =
        ops::read_own_rules(variant_text(setting_.layout, record.puzzle.in(slice_.bytes.view())),
                            setting_.rules, options.box || !options.regions.empty());
    const OwnRules taken = owner_.job_.own_rules;
    if (taken != OwnRules::any && !puzzle.clues.exclusions.empty()) {
      throw std::invalid_argument("this command takes puzzles as givens, not as candidates");
    }
    if (taken == OwnRules::as_the_file && puzzle.rules != setting_.rules) {
      const auto& constraints = puzzle.rules.constraints();
      throw std::invalid_argument(
          "this command cannot follow " +
          (constraints.empty() ? "a puzzle's own size or layout" : "the rule " + constraints.front().name));
    }
    return puzzle;
  }

  void begin_part(const sudoku::Rules& rules) {
    end_part();
    Setting own = setting_;
    own.rules = rules;
    if (rules.size() != setting_.rules.size()) own.layout.symbols = text::Symbols(rules.size());
    part_ = std::make_shared<Part>(std::move(own), slice_);
  }

  void end_part() {
    if (!part_) return;
    const std::shared_ptr<Part> part = std::exchange(part_, nullptr);
    results_.turn_to(part->chunk);
    if (part->chunk.size() > 0) {
      (part->setting.rules == setting_.rules ? plain_ : owner_.guest_)(part->chunk, results_);
    }
    part->step = results_.take_step();
    part->progress = results_.progress();
    part->step || !waiting_.empty() ? waiting_.push_back(part) : results_.end_part();
  }

  PartWorker& owner_;
  const Setting& setting_;
  const Slice& slice_;
  Worker& plain_;
  Results& results_;
  std::shared_ptr<Part> part_;
  std::vector<std::shared_ptr<Part>> waiting_;
};

void PartWorker::operator()(const Setting& setting, const Slice& slice, text::Records& found, Worker& plain,
                            Results& results) {
  const Chunk& whole = results.chunk();
  Divider divider(*this, setting, slice, plain, results);
  constexpr std::uint32_t past_the_end = UINT32_MAX;
  for (std::size_t sound = 0, bad = 0, own = 0;;) {
    const std::uint32_t next_sound =
        sound < found.records.size() ? found.records[sound].whole.begin : past_the_end;
    const std::uint32_t next_bad =
        bad < found.malformed.size() ? found.malformed[bad].record.whole.begin : past_the_end;
    const std::uint32_t next_own =
        own < found.variants.size() ? found.variants[own].whole.begin : past_the_end;
    if (next_own < std::min(next_sound, next_bad)) {
      divider.add_variant(found.variants[own++]);
    } else if (next_bad < next_sound) {
      divider.add_malformed(found.malformed[bad].record, bad < found.causes.size() ? found.causes[bad] : "");
      ++bad;
    } else if (next_sound != past_the_end) {
      divider.add(found.records[sound], setting.rules, puzzle_at(found.puzzles, sound));
      ++sound;
    } else {
      break;
    }
  }
  std::vector<std::shared_ptr<Part>> waiting = divider.finish();
  found.records.clear();
  found.malformed.clear();
  results.turn_to(whole);
  if (waiting.empty()) return;
  results.in_order([parts = std::move(waiting)](const Chunk& same, Results& out) {
    for (const std::shared_ptr<Part>& part : parts) {
      out.turn_to(part->chunk, part->progress);
      if (part->step) part->step(part->chunk, out);
      out.end_part();
    }
    out.turn_to(same);
  });
}

}  // namespace dlx::batch
