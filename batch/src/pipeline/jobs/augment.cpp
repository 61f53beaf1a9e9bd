// Writes each record with equivalent puzzles in place of its own. Every other grid in the record is
// transformed in the same way.
#include <algorithm>

#include "ops/rules.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "text/fields.hpp"

namespace dlx::batch {
namespace {

/// Runs as a serial step, because a record's random transformations depend on its number in the whole run. A
/// step can also write any number of copies in bounded memory.
class Augmenter {
 public:
  Augmenter(AugmentOptions options, std::set<std::string>& copied)
      : options_(std::move(options)), copied_(copied) {}

  void operator()(const Chunk& chunk, sudoku::BoxShape box, Results& results) {
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const std::uint64_t number = results.record_number(index);
      const std::string fault = collect(chunk, index);
      if (fault.empty()) {
        write_equivalents(chunk.givens(index), box, number, index, results);
      } else {
        const std::string cause = fault + ", so the record is left as it is";
        results.copy(index, {Status::malformed, {}, std::span(changes_).first(dropped_members_), cause});
      }
    }
  }

 private:
  /// Finds the grids that must be transformed with the puzzle. If the record is faulty, returns why;
  /// otherwise returns an empty string.
  std::string collect(const Chunk& chunk, std::size_t index) {
    const text::Layout& layout = chunk.config().layout;
    const text::Record& record = *chunk.record(index);
    const std::string_view whole = record.whole.in(chunk.bytes());
    const std::string_view puzzle = record.puzzle.in(chunk.bytes());
    std::string_view solution = chunk.solution(index);
    changes_.clear();
    if (layout.is_json() && !options_.drop.empty()) {
      for (const std::string_view cut : text::members_named(whole, options_.drop)) changes_.push_back({cut});
    }
    dropped_members_ = changes_.size();
    grid_.resize(chunk.rules().cells());
    grids_.clear();
    if (text::has_own_rules(puzzle) && !ops::can_be_augmented(puzzle)) {
      return "the puzzle is an object or link, which may hold other grids that cannot be transformed";
    }

    text::list_fields(layout, whole, puzzle, solution, fields_);
    if (const std::string_view heading = chunk.heading(record); !heading.empty()) {
      fields_.push_back({std::string(text::unnamed_text), heading});
    }
    for (const text::Field& field : fields_) {
      if (text::is_named_by(options_.drop, field.name)) {
        if (text::is_within(field.content, solution)) solution = {};
      } else if (chunk.config().verbatim || chunk.config().keeps_fields()) {
        examine(field, chunk, index, solution);
      }
    }
    // A value such as null or NaN stands for a missing solution.
    if (solution.empty() || chunk.symbols().digit(solution) == sudoku::blank) return {};
    if (!chunk.read_grid(solution, grid_)) {
      return text::explain_no_grid(layout, "the stored solution", solution);
    }
    if (!ops::has_digits_of(chunk.givens(index), grid_)) return "the stored solution contradicts most clues";
    add_grid(solution);
    return {};
  }

  /// Adds the field if it is another grid of the puzzle. Throws RecordError if the field would be wrong once
  /// the puzzle is transformed.
  void examine(const text::Field& field, const Chunk& chunk, std::size_t index, std::string_view solution) {
    const text::Record& record = *chunk.record(index);
    const std::string_view puzzle = record.puzzle.in(chunk.bytes());
    const auto fills_field = [&](std::string_view grid) {
      return text::is_within(field.content, grid) && grid.size() == field.content.size();
    };
    const bool is_invariant = field.name == "dlx_canonical";
    if (is_invariant || text::is_named_by(options_.keep, field.name)) return;
    if (fills_field(puzzle) || fills_field(solution)) return;

    std::string_view fault;
    if (field.content.size() >= grid_.size() && chunk.read_grid(field.content, grid_)) {
      const bool is_known =
          text::is_within(field.content, puzzle) || text::is_within(field.content, solution);
      if (is_known || text::only(field.content, "0[], ") || text::only(field.content, ".")) return;
      // A prediction may be wrong in every cell, but a grid of only 0 and 1 is a mask.
      if ((is_prediction(field) && std::ranges::max(grid_) > 1) ||
          ops::has_digits_of(chunk.givens(index), grid_)) {
        return add_grid(field.content);
      }
      fault = "has a value for each cell, but not the puzzle's digits";
    } else if (const auto dependence = text::find_dependence(field, chunk.symbols());
               dependence != text::Dependence::none) {
      fault = dependence == text::Dependence::holds_grid ? "holds a grid within other text"
                                                         : "refers to cells of the puzzle";
    } else if (text::is_within(field.content, puzzle)) {
      fault = "holds a grid within other text";
    } else {
      if (copied_.size() < max_reported_fields) copied_.insert(field.name);
      return;
    }
    const bool may_drop = !chunk.config().layout.names.empty() && !text::is_within(field.content, puzzle);
    throw RecordError(record, '"' + field.name + "\" " + std::string(fault) +
                                  ", and may be wrong once the puzzle is transformed: " +
                                  (may_drop ? "add --drop " + field.name + ", or " : "add ") + "--keep " +
                                  field.name + " if its text can stay");
  }

  void add_grid(std::string_view written) {
    changes_.push_back({written});
    grids_.push_back(grid_);
  }

  void write_equivalents(sudoku::GridView givens, sudoku::BoxShape box, std::uint64_t number,
                         std::size_t index, Results& results) {
    equivalents_.resize(grids_.size());
    for (std::uint64_t copy = 0; copy < options_.augmentation.per_record; ++copy) {
      for (std::size_t grid = 0; grid < grids_.size(); ++grid) {
        changes_[dropped_members_ + grid].grid = equivalents_[grid] =
            options_.augmentation.apply(grids_[grid], box, number, copy);
      }
      results.copy(index,
                   {Status::augmented, options_.augmentation.apply(givens, box, number, copy), changes_});
    }
  }

  static constexpr std::size_t max_reported_fields = 20;

  AugmentOptions options_;
  std::set<std::string>& copied_;

  // The current record.
  std::vector<text::Field> fields_;
  std::vector<text::Replacement> changes_;  ///< The members to drop, then one change for each grid.
  std::size_t dropped_members_ = 0;
  std::vector<sudoku::Grid> grids_;
  std::vector<sudoku::Grid> equivalents_;
  sudoku::Grid grid_;
};

void check_drops(const InputConfig& config, const std::vector<std::string>& drop) {
  const text::Layout& layout = config.layout;
  for (const std::string& name : drop) {
    const auto column = config.column_of.find(name);
    const bool is_whole_column = column != config.column_of.end() && !layout.begins_wide_grid(column->second);
    config.require(
        layout.is_json() || is_whole_column,
        "--drop takes the name of a field, and the input has no field \"" + name + "\" that can be dropped");
  }
  config.require(!text::is_named_by(drop, layout.name(layout.column)), "--drop names the puzzle itself");
}

}  // namespace

Job augment_job(const AugmentOptions& augment, std::set<std::string>& copied) {
  Job job{.writes = Writes::records, .dropped_fields = augment.drop};
  job.begin_input = [drop = augment.drop](const InputConfig& config) { check_drops(config, drop); };
  job.make_worker = [augmenter =
                         std::make_shared<Augmenter>(augment, copied)](const sudoku::Rules& rules) -> Worker {
    return [augmenter, box = ops::box_for_symmetry(rules)](const Chunk&, Results& results) {
      results.in_order([augmenter, box](const Chunk& chunk, Results& out) { (*augmenter)(chunk, box, out); });
    };
  };
  std::vector<std::string> harmless = augment.keep;
  harmless.insert(harmless.end(), augment.drop.begin(), augment.drop.end());
  return with_symmetry_check(with_unread_rules_check(std::move(job), harmless));
}

}  // namespace dlx::batch
