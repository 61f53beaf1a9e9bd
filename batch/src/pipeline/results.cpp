// Formats results and copied records.
#include "pipeline/results.hpp"

#include <stdexcept>

namespace dlx::batch {
namespace {

constexpr Status malformed_status{"malformed", false};
constexpr std::size_t drain_bytes = 1 << 16;

}  // namespace

void Results::begin(const Chunk& chunk, std::size_t message_room) {
  chunk_ = &chunk;
  symbols_ = &chunk.symbols();
  format_ = chunk.setting().style.format;
  reached_ = malformed_ = next_event_ = copied_ = 0;
  message_room_ = message_room;
  out_.clear();
  counts_.clear();
  messages_.clear();
  step_ = nullptr;
}

void Results::finish() {
  if (reached_ != chunk_->size()) throw std::logic_error("a job gave a record no result");
  catch_up(chunk_->size());
  const Setting& setting = chunk_->setting();
  if (setting.verbatim && setting.style.writes == Writes::edits) write_up_to(chunk_->bytes().size());
}

const text::Record* Results::record(std::size_t index) const {
  return chunk_->found() != nullptr ? &chunk_->found()->records[index] : nullptr;
}

void Results::catch_up(std::size_t index) {
  next_event_ = drain_ ? 0 : text::npos;
  if (drain_ && out_.size() >= drain_bytes) drain_();
  const text::Records* found = chunk_->found();
  for (; found != nullptr && malformed_ < found->malformed.size(); ++malformed_) {
    const text::Malformed& bad = found->malformed[malformed_];
    if (bad.puzzles_before > index) {
      next_event_ = std::min<std::size_t>(next_event_, bad.puzzles_before);
      return;
    }
    count(malformed_status, 1);
    if (wants_cause()) complain(&bad.record, found->causes[malformed_], malformed_status);
    write_malformed(bad.record);
  }
}

void Results::complain(const text::Record* record, std::string_view cause, Status status) {
  if (cause.empty()) cause = status.name;
  messages_.push_back({record != nullptr ? std::optional(record->line) : std::nullopt, std::string(cause)});
}

void Results::add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids) {
  Result result{status};
  while (begin < end) {
    result.grid = grids[begin];
    add(begin++, result, {Value::cells(result.grid)});
    const std::size_t run_end = std::min(end, next_event_);
    if (format_ != Format::line || !symbols_->are_classic() || run_end <= begin) continue;
    char* line = out_.extend((run_end - begin) * (text::classic::cells + 1));
    const sudoku::Digit* digits = grids[begin].data();
    count(status, run_end - begin);
    for (; begin < run_end; ++begin, digits += text::classic::cells) {
      text::classic::write(digits, line);
      line += text::classic::cells;
      *line++ = '\n';
    }
    reached_ = run_end;
  }
}

void Results::write_malformed(const text::Record& record) {
  if (chunk_->setting().style.writes != Writes::results) return write_record(record, std::nullopt, {});
  const Result result{.status = malformed_status, .text = malformed_status.name};
  format_ == Format::line ? write_line(result) : write_result(&record, std::nullopt, result, {});
}

/// As it was written if that is one word, or malformed; otherwise on one line.
Value Results::puzzle_value(std::string_view written, sudoku::GridView givens) const {
  const text::Symbols& symbols = chunk_->setting().layout.symbols;
  const bool as_written = givens.empty() || written.size() == symbols.width() || symbols.are_candidates();
  return as_written ? Value::string(written) : Value::cells(givens);
}

void Results::write_result(const text::Record* record, std::optional<std::size_t> index, const Result& result,
                           std::span<const Value> values) {
  if (format_ == Format::grid) return write_drawing(result);
  const std::string_view status = result.status_field.empty() ? result.status.name : result.status_field;
  Row row{{}, Value::cells(result.grid), status, values};
  if (record != nullptr) {
    row.record = record->whole.in(chunk_->bytes());
    row.puzzle = index ? puzzle_value(record->puzzle.in(chunk_->bytes()), chunk_->givens(*index))
                       : Value::string(row.record);
  }
  fields_.write(chunk_->setting(), row, out_);
}

/// Each begins with the empty line that parts it from the one before; the run drops the very first.
void Results::write_drawing(const Result& result) {
  out_ << '\n';
  text::write_with_line_feeds(result.text, out_);
  if (!result.text.empty()) out_ << '\n';
  const sudoku::GridView grid = result.picture.empty() ? result.grid : result.picture;
  if (!grid.empty()) text::draw_grid(grid, chunk_->rules(), *symbols_, out_, result.highlights);
}

void Results::copy(std::size_t index, const Copy& copy) {
  if (reach(index, copy.status)) complain(record(index), copy.cause, copy.status);
  write_record(*record(index), index, copy);
}

void Results::write_up_to(std::size_t offset) {
  text::write_with_line_feeds(chunk_->bytes().substr(copied_, offset - copied_), out_);
  copied_ = offset;
}

void Results::write_record(const text::Record& record, std::optional<std::size_t> index, const Copy& copy) {
  const Setting& setting = chunk_->setting();
  if (!setting.verbatim) return convert_record(record, index, copy);
  const bool edits = setting.style.writes == Writes::edits;
  if (edits && copy.puzzle.empty() && copy.solution.empty()) return;  // It goes out with the text around it.
  if (edits) write_up_to(record.whole.begin);
  if (!edits && format_ == Format::grid) out_ << '\n';
  const std::string_view bytes = chunk_->bytes();
  const std::string_view solution = index && !copy.solution.empty() ? chunk_->solution(*index) : "";
  text::rewrite_record(setting.layout, record.whole.in(bytes), {record.puzzle.in(bytes), copy.puzzle},
                       {solution, copy.solution}, out_);
  copied_ = record.whole.begin + record.whole.size;
  if (!edits) out_ << '\n';
}

void Results::convert_record(const text::Record& record, std::optional<std::size_t> index, const Copy& copy) {
  const Setting& setting = chunk_->setting();
  const std::string_view whole = record.whole.in(chunk_->bytes());
  const std::string_view written = record.puzzle.in(chunk_->bytes());
  const sudoku::GridView givens = !index                ? sudoku::GridView()
                                  : copy.puzzle.empty() ? chunk_->givens(*index)
                                                        : copy.puzzle;
  const bool keeps_fields =
      !setting.layout.names.empty() && (format_ == Format::csv || format_ == Format::jsonl);
  const std::string_view solution = keeps_fields && index ? chunk_->solution(*index) : "";
  scratch_.clear();
  text::rewrite_record(setting.layout, keeps_fields || !index ? whole : written, {written, copy.puzzle},
                       {solution, copy.solution}, scratch_);
  const Value puzzle = puzzle_value(scratch_.view(), givens);
  switch (format_) {
    case Format::line: return write_line({.status = {}, .grid = puzzle.grid, .text = puzzle.text});
    case Format::grid: return write_drawing({.status = {}, .grid = givens, .text = index ? "" : whole});
    default: return fields_.write(setting, {scratch_.view(), puzzle, {}, {}}, out_);
  }
}

}  // namespace dlx::batch
