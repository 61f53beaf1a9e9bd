// One run of a job: bytes -> slices of whole records -> puzzles -> results -> text -> ordered write.
#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <stdexcept>

#include "engines/engine.hpp"
#include "io/output.hpp"
#include "pipeline/feed.hpp"
#include "pipeline/job.hpp"
#include "pipeline/pace.hpp"
#include "pipeline/settle.hpp"
#include "pipeline/stages.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;

/// After this long without input, the threads finish their chunks and rest until there is more.
constexpr std::chrono::milliseconds producer_patience{100};

/// Lets other threads work on while one slow chunk holds up the output.
constexpr std::size_t chunks_per_thread = 4;

/// A chunk on its way through the stages, in memory that the next one reuses.
struct Parcel {
  Slice slice;
  text::Records found;
  std::optional<Chunk> chunk;
  Results results;
  std::size_t lines = 0;
  double seconds = 0;
  std::optional<double> fraction;  ///< Of the run, once this chunk is written.
};

/// What one thread keeps. It lends its memory to the parcel in hand, so that reading stays in its own cache.
struct Desk {
  Worker worker;  ///< Made when it is first needed.
  text::Buffer bytes;
  text::Records found;

  void swap_memory(Parcel& parcel) {
    if (!parcel.slice.loaded) std::swap(bytes, parcel.slice.bytes);
    std::swap(found, parcel.found);
  }
};

std::size_t grain_of(const Job& job, const Options& options, const sudoku::Rules& rules) {
  const sudoku::Engine engine = options.solver.engine;
  const bool vectors = sudoku::uses_lanes(rules, engine);
  return job.grain.value_or(vectors ? job.vector_grain : 1);
}

/// Nothing if the size of some input is unknown.
std::optional<std::uint64_t> total_size(const std::vector<std::string>& paths) {
  std::uint64_t total = 0;
  for (const std::string& path : paths) {
    struct stat status {};
    const int result = path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
    if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    total += static_cast<std::uint64_t>(status.st_size);
  }
  return total;
}

}  // namespace

class Run {
 public:
  Run(const Job& job, const Options& options, Observer* observer)
      : job_(job),
        options_(options),
        observer_(observer),
        hints_(hints_for(job, options)),
        output_(options.output),
        to_terminal_(output_.is_terminal()),
        threads_(thread_count(options.threads)),
        parcels_(chunks_per_thread * threads_) {}

  Summary complete() {
    if (job_.items) {
      make_items(*job_.items);
    } else {
      total_size_ = total_size(options_.inputs);
      for (const std::string& path : options_.inputs) read_input(path);
    }
    if (job_.end) job_.end(summary_);
    output_.commit();
    return summary_;
  }

 private:
  void make_items(std::uint64_t count) {
    begin_input("item", layout_for(hints_), {}, 1);
    std::uint64_t made = 0;
    const auto produce = [&](Parcel& parcel, bool /*may_wait*/) {
      parcel.slice.offset = made;
      parcel.slice.size = std::min<std::uint64_t>(pace_->next_size(count - made), count - made);
      made += parcel.slice.size;
      parcel.fraction = static_cast<double>(made) / static_cast<double>(count);
      return parcel.slice.size > 0;
    };
    stream(produce, [&] { return made == count; });
  }

  void read_input(const std::string& path) {
    Feed feed(path, hints_);
    feed_ = &feed;
    const std::uint64_t records_before = summary_.records;
    begin_input(feed.file().name(), feed.layout(), feed.preface(), feed.layout().symbols.width() + 1);
    const auto produce = [&](Parcel& parcel, bool may_wait) {
      const auto patience = may_wait ? std::nullopt : std::optional(producer_patience);
      const bool produced = feed.next(parcel.slice, pace_->next_size(feed.remaining()), patience);
      parcel.fraction = fraction_read(feed, parcel.slice);
      return produced;
    };
    stream(produce, [&] { return feed.finished(); });
    feed_ = nullptr;
    if (summary_.records == records_before)
      throw std::runtime_error(setting_->name + ": no puzzle was found");
    if (!at_line_start_) write("\n");
    size_read_ += feed.file().size().value_or(0);
  }

  [[nodiscard]] std::optional<double> fraction_read(const Feed& feed, const Slice& slice) const {
    if (!total_size_) return std::nullopt;
    const auto done = static_cast<double>(slice.offset + slice.size);
    const double share = done / (done + static_cast<double>(feed.remaining().value_or(0)));
    return (static_cast<double>(size_read_) + share * static_cast<double>(feed.file().size().value_or(0))) /
           static_cast<double>(*total_size_);
  }

  void begin_input(const std::string& name, const text::Layout& layout, std::string_view preface,
                   std::size_t record_size) {
    Setting setting =
        settle(job_, options_, name, layout, setting_ ? std::optional(setting_->style) : std::nullopt);
    const char* no_colour = std::getenv("NO_COLOR");
    setting.style.colour = to_terminal_ && (no_colour == nullptr || *no_colour == '\0');
    setting.number = setting_ ? setting_->number + 1 : 0;
    if (!setting_ || setting_->rules.houses() != setting.rules.houses()) desks_ = std::vector<Desk>(threads_);
    setting_ = std::move(setting);
    if (job_.begin_input) job_.begin_input(*setting_);
    if (!desks_[0].worker)
      desks_[0].worker = job_.make_worker(setting_->rules);  // Its refusal precedes any output.
    pace_.emplace(grain_of(job_, options_, setting_->rules), record_size, threads_);
    line_ = 1 + text::count_line_ends(preface);
    write_head(preface);
  }

  void write_head(std::string_view preface) {
    const Style& style = setting_->style;
    const bool is_first = setting_->number == 0;
    const bool edits = setting_->verbatim && style.writes == Writes::edits;
    text::Buffer head;
    if (edits && (is_first || style.format != Format::csv)) {
      if (!is_first && preface.starts_with(text::byte_order_mark)) preface.remove_prefix(3);
      text::write_with_line_feeds(preface, head);
    } else if (is_first && style.format == Format::csv) {
      FieldWriter().write_header(*setting_, head);
    }
    drops_empty_line_ = is_first && style.format == Format::grid && !edits;
    write(head.view());
  }

  /// A chunk that is all the input has for now needs no other thread: so one puzzle, or a dialogue, starts
  /// none.
  template <class Produce, class Finished>
  void stream(Produce produce, Finished finished) {
    Parcel& lone = parcel(0);
    while (produce(lone, true)) {
      if (threads_ == 1 || finished() || lone.slice.size < pace_->next_size(0) / 2) {
        work(lone, 0);
        consume(lone);
        continue;
      }
      bool is_first = true;  // The first item is 0, which is filled already.
      run_stages(
          {parcels_.size(),
           [&](std::size_t item) { return std::exchange(is_first, false) || produce(parcel(item), false); },
           [&](std::size_t item, int thread) { work(parcel(item), thread); },
           [&](std::size_t item) { consume(parcel(item)); }},
          threads_);
    }
  }

  Parcel& parcel(std::size_t item) {
    if (!parcels_[item]) parcels_[item] = std::make_unique<Parcel>();
    return *parcels_[item];
  }

  void work(Parcel& parcel, int thread) {
    Desk& desk = desks_[thread];
    if (!desk.worker) desk.worker = job_.make_worker(setting_->rules);
    const Clock::time_point start = Clock::now();
    desk.swap_memory(parcel);
    if (feed_ != nullptr) {
      if (!parcel.slice.loaded) feed_->load(parcel.slice);
      text::read_records(setting_->layout, parcel.slice.bytes.view(), parcel.slice.cut, parcel.found);
    }
    const Chunk& chunk =
        parcel.chunk.emplace(*setting_, parcel.slice, feed_ != nullptr ? &parcel.found : nullptr);
    parcel.results.begin(chunk, Results::max_messages - messages_shown_);
    if (chunk.size() > 0) desk.worker(chunk, parcel.results);
    parcel.lines = parcel.found.lines;
    if (!parcel.results.step_) {  // A serial step would still need the chunk.
      parcel.results.finish();
      desk.swap_memory(parcel);
    }
    parcel.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  }

  void consume(Parcel& parcel) {
    if (parcel.slice.cut.overlong && job_.writes != Writes::results) {
      throw std::runtime_error(place(0) + "the record is longer than 1 MiB, so it cannot be written back");
    }
    Results& results = parcel.results;
    if (results.step_) run_step(parcel);
    write(results.out_.view());
    const std::uint64_t records_before = summary_.records;
    report(results);
    line_ += parcel.lines;
    pace_->measure(
        {parcel.slice.size, summary_.records - records_before, results.out_.size(), parcel.seconds});
    if (observer_ != nullptr) observer_->advance(summary_.records, parcel.fraction);
  }

  void run_step(Parcel& parcel) {
    Results& results = parcel.results;
    results.next_event_ = 0;
    results.drain_ = [&] {
      write(results.out_.view());
      results.out_.clear();
    };
    results.step_(*parcel.chunk, results);
    results.drain_ = nullptr;
    results.finish();
  }

  void report(const Results& results) {
    for (const Results::Count& count : results.counts_) {
      summary_.records += count.records;
      summary_.faults += count.status.fine ? 0 : count.records;
      summary_.statuses[std::string(count.status.name)] += count.records;
    }
    for (const Results::Message& message : results.messages_) {
      if (messages_shown_ == Results::max_messages) return;
      ++messages_shown_;
      if (options_.on_message)
        options_.on_message((message.line ? place(*message.line) : "") + message.cause);
    }
  }

  [[nodiscard]] std::string place(std::uint64_t line_in_chunk) const {
    return setting_->name + ':' + std::to_string(line_ + line_in_chunk) + ": ";
  }

  void write(std::string_view bytes) {
    if (bytes.empty()) return;
    at_line_start_ = bytes.ends_with('\n');
    if (std::exchange(drops_empty_line_, false) && bytes.starts_with('\n')) bytes.remove_prefix(1);
    if (to_terminal_ && observer_ != nullptr) observer_->make_way();
    output_.write(bytes);
  }

  const Job& job_;
  const Options& options_;
  Observer* observer_;
  text::Hints hints_;
  Output output_;
  bool to_terminal_;
  int threads_;
  std::vector<std::unique_ptr<Parcel>> parcels_;
  std::vector<Desk> desks_;

  // The input in hand.
  Feed* feed_ = nullptr;
  std::optional<Setting> setting_;
  std::optional<Pace> pace_;
  std::uint64_t line_ = 1;  ///< On which the next chunk to be written begins.

  std::optional<std::uint64_t> total_size_;
  std::uint64_t size_read_ = 0;
  bool at_line_start_ = true;
  bool drops_empty_line_ = false;
  std::atomic<std::size_t> messages_shown_ = 0;
  Summary summary_;
};

Summary run(const Job& job, const Options& options, Observer* observer) {
  if (!job.items) {
    if (options.inputs.empty()) throw std::invalid_argument("there is no input");
    for (const std::string& path : options.inputs) check_readable(path);
    if (is_among(options.output, options.inputs) && (job.writes != Writes::edits || options.output == "-")) {
      throw std::invalid_argument("the output is also an input; only typo --fix -o FILE may replace one");
    }
  }
  return Run(job, options, observer).complete();
}

}  // namespace dlx::batch
