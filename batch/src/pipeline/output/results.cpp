#include "pipeline/output/results.hpp"

#include <stdexcept>

#include "pipeline/job.hpp"

namespace dlx::batch {

void Results::begin(const Chunk& chunk, std::size_t messages_left, const Job& job) {
  job_ = &job;
  formatter_.begin(chunk);
  diverted_.begin(chunk);
  set_chunk(chunk);
  messages_left_ = messages_left;
  earlier_column_ = chunk.config().status_column;
  counts_.clear();
  messages_.clear();
  warnings_.clear();
  step_ = nullptr;
}

void Results::run_step(std::uint64_t records_before, std::function<void(std::string_view)> write) {
  records_before_ = records_before;
  next_event_ = 0;
  flush_ = std::move(write);
  step_(chunk(), *this);
  flush_ = nullptr;
  finish();
}

void Results::set_chunk(const Chunk& group, Progress progress) {
  formatter_.set_chunk(group);
  diverted_.set_chunk(group);
  reached_ = progress.reached;
  malformed_ = progress.malformed;
  next_event_ = 0;
}

void Results::end_group() {
  if (reached_ != chunk().size()) throw std::logic_error("a job gave a record no result");
  write_malformed_before(reached_);
}

void Results::finish() {
  end_group();
  formatter_.finish();
}

void Results::add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids) {
  while (begin < end) {
    add(begin, {status, grids[begin]}, {Value::cells(grids[begin])});
    ++begin;
    const std::size_t run_end = std::min(end, next_event_);
    if (!formatter_.has_usual_lines() || run_end <= begin) continue;
    formatter_.write_usual_lines(grids, begin, run_end);
    count(status, run_end - begin);
    begin = reached_ = run_end;
  }
}

void Results::copy(std::size_t index, const CopyRequest& copy) {
  drop(index, copy.verdict, copy.cause);
  formatter_.write_copy(*chunk().record(index), index, copy);
}

void Results::divert(std::size_t index, const CopyRequest& copy) {
  drop(index, copy.verdict, copy.cause);
  if (!job_->second_output.empty()) diverted_.write_copy(*chunk().record(index), index, copy);
}

std::uint64_t Results::record_number(std::size_t index) {
  write_malformed_before(index);
  std::uint64_t number = records_before_;
  for (const Count& entry : counts_) number += entry.records;
  return number;
}

std::optional<Status> Results::earlier_failure(std::size_t index) const {
  if (!earlier_column_) return std::nullopt;
  const std::optional<Status> earlier = ops::failure_named(chunk().column(index, *earlier_column_));
  return earlier && std::ranges::count(job_->retested_statuses, *earlier) == 0 ? earlier : std::nullopt;
}

bool Results::keep_earlier_verdict(std::size_t index, const Result& result,
                                   std::initializer_list<Value> values) {
  const std::optional<Status> earlier = earlier_failure(index);
  if (!earlier) return false;
  Result kept = result;
  kept.verdict = *earlier;
  kept.status_field = {};
  if (advance_to(index, *earlier)) {
    add_message(chunk().record(index),
                "an earlier run found '" + std::string(to_string(*earlier)) +
                    "', which stays in dlx_status until the command that found it is run again");
  }
  formatter_.write(index, kept, {values.begin(), values.size()});
  return true;
}

/// Writes the malformed records that come before `index`. Within a step, it also flushes the text.
void Results::write_malformed_before(std::size_t index) {
  constexpr std::size_t flush_bytes = 1 << 16;
  next_event_ = flush_ ? 0 : text::npos;
  if (flush_ && text().size() >= flush_bytes) {
    flush_(text());
    formatter_.out().clear();
  }
  const text::Records* found = chunk().found();
  for (; found != nullptr && malformed_ < found->malformed.size(); ++malformed_) {
    const text::Malformed& bad = found->malformed[malformed_];
    if (bad.puzzles_before > index) {
      next_event_ = std::min<std::size_t>(next_event_, bad.puzzles_before);
      return;
    }
    count(Status::malformed, 1);
    if (wants_cause()) add_message(&bad.record, found->errors[malformed_]);
    if (job_->diverts_malformed && job_->second_output.empty()) continue;
    (job_->diverts_malformed ? diverted_ : formatter_).write_malformed(bad.record);
  }
}

/// Adds the grid's title to the message, escaped so that it cannot control a terminal.
void Results::add_message(const text::Record* record, std::string_view cause) {
  text::Buffer message;
  message << cause;
  if (const std::string_view title = record != nullptr ? chunk().title(*record) : ""; !title.empty()) {
    text::write_json_string(title, message << " (under ");
    message << ')';
  }
  messages_.push_back(
      {record != nullptr ? std::optional(record->line) : std::nullopt, std::string(message.view())});
}

}  // namespace dlx::batch
