#include "output/results.hpp"

#include <stdexcept>

namespace dlx::batch {
namespace {

constexpr std::size_t drain_bytes = 1 << 16;

/// The title is in quotes, and escaped so that it cannot steer a terminal.
Results::Message message_for(const Chunk& chunk, const text::Record& record, std::string_view cause) {
  text::Buffer message;
  message << cause;
  if (const std::string_view title = chunk.title(record); !title.empty()) {
    text::write_json_string(title, message << " (under ");
    message << ')';
  }
  return {record.line, std::string(message.view())};
}

}  // namespace

void Results::begin(const Chunk& chunk, std::size_t message_room) {
  formatter_.out().clear();
  copier_.begin();
  turn_to(chunk);
  message_room_ = message_room;
  counts_.clear();
  messages_.clear();
  step_ = nullptr;
}

void Results::run_step(std::function<void(std::string_view)> write) {
  next_event_ = 0;
  drain_ = std::move(write);
  step_(formatter_.chunk(), *this);
  drain_ = nullptr;
  finish();
}

void Results::turn_to(const Chunk& part, Progress progress) {
  formatter_.turn_to(part);
  reached_ = progress.reached;
  malformed_ = progress.malformed;
  next_event_ = 0;
}

void Results::end_part() {
  if (reached_ != formatter_.chunk().size()) throw std::logic_error("a job gave a record no result");
  catch_up(reached_);
}

void Results::finish() {
  end_part();
  copier_.finish();
}

void Results::add_grids(std::size_t begin, std::size_t end, Status status, const sudoku::Grids& grids) {
  while (begin < end) {
    add(begin, {status, grids[begin]}, {Value::cells(grids[begin])});
    ++begin;
    const std::size_t run_end = std::min(end, next_event_);
    if (!formatter_.has_classic_lines() || run_end <= begin) continue;
    formatter_.write_classic_lines(grids, begin, run_end);
    count(status, run_end - begin);
    begin = reached_ = run_end;
  }
}

void Results::copy(std::size_t index, const Copy& copy) {
  if (reach(index, copy.status)) complain(index, copy.cause, copy.status);
  copier_.write(*formatter_.chunk().record(index), index, copy);
}

/// Writes the malformed records that come before `index`.
void Results::catch_up(std::size_t index) {
  next_event_ = drain_ ? 0 : text::npos;
  if (drain_ && text().size() >= drain_bytes) {
    drain_(text());
    formatter_.out().clear();
  }
  const text::Records* found = formatter_.chunk().found();
  const bool writes_results = formatter_.chunk().setting().style.writes == Writes::results;
  for (; found != nullptr && malformed_ < found->malformed.size(); ++malformed_) {
    const text::Malformed& bad = found->malformed[malformed_];
    if (bad.puzzles_before > index) {
      next_event_ = std::min<std::size_t>(next_event_, bad.puzzles_before);
      return;
    }
    count(malformed_status, 1);
    if (wants_cause()) {
      messages_.push_back(message_for(formatter_.chunk(), bad.record, found->causes[malformed_]));
    }
    writes_results ? formatter_.write_malformed(bad.record) : copier_.write(bad.record, std::nullopt, {});
  }
}

void Results::complain(std::size_t index, std::string_view cause, Status status) {
  const text::Record* record = formatter_.chunk().record(index);
  if (cause.empty()) cause = status.name;
  messages_.push_back(record != nullptr ? message_for(formatter_.chunk(), *record, cause)
                                        : Message{std::nullopt, std::string(cause)});
}

}  // namespace dlx::batch
