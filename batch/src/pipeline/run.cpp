// One run of a job: bytes -> slices of whole records -> puzzles -> results -> text -> its place -> write.
#include <chrono>
#include <stdexcept>

#include "parallel/chunk_sizer.hpp"
#include "parallel/threads.hpp"
#include "pipeline/input/slicer.hpp"
#include "pipeline/io/paths.hpp"
#include "pipeline/job.hpp"
#include "pipeline/output/sink.hpp"
#include "pipeline/resolve.hpp"
#include "pipeline/rule_groups.hpp"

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
  Piece piece;  ///< The text of the results, once it has its place in the output.
  std::size_t lines = 0;
  text::Notes notes;
  std::optional<RecordError> error;  ///< Its line number is known only when its turn comes.
  double seconds = 0;
  std::optional<double> fraction;  ///< Of the run, once this chunk is written.
};

/// What one thread keeps. It lends its memory to the parcel in hand, so that reading stays in its own cache.
struct Desk {
  Worker worker;  ///< Made when it is first needed.
  std::optional<PartWorker> part_worker;
  text::Buffer bytes;
  text::Records found;

  void swap_memory(Parcel& parcel) {
    if (!parcel.slice.loaded) std::swap(bytes, parcel.slice.bytes);
    std::swap(found, parcel.found);
  }
};

std::size_t grain_of(const Job& job, const Options& options, const Setting& setting) {
  return job.grain.value_or(setting.layout.has_variants
                                ? 1
                                : grain_for(setting.rules, options.solver.engine, job.puzzles_per_lane));
}

class Run {
 public:
  Run(const Job& job, const Options& options, Observer* observer)
      : job_(job),
        options_(options),
        observer_(observer),
        hints_(hints_for(job, options)),
        threads_(thread_count(options.threads)),
        sink_(options, threads_,
              [observer] {
                if (observer != nullptr) observer->make_way();
              }),
        parcels_(chunks_per_thread * threads_) {}

  Summary complete() {
    if (job_.items) {
      make_items(*job_.items);
    } else {
      total_size_ = total_size(options_.inputs);
      for (const std::string& path : options_.inputs) read_input(path);
    }
    check_stop();
    if (job_.end) job_.end(sink_.summary());
    sink_.commit();
    return sink_.summary();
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
    Feed feed(path, hints_, options_.solver.stop);
    feed.keep_part(options_.shard);
    feed_ = &feed;
    const std::uint64_t records_before = sink_.summary().records;
    const Lead lead{feed.preface(), feed.follows_records(), [&] { return feed.count_lines_passed(); }};
    begin_input(feed.file().name(), feed.layout(), lead, feed.layout().symbols.width() + 1);
    const auto produce = [&](Parcel& parcel, bool may_wait) {
      const auto patience = may_wait ? std::nullopt : std::optional(producer_patience);
      const bool produced = feed.next(parcel.slice, pace_->next_size(feed.remaining()), patience);
      parcel.fraction = fraction_read(feed, parcel.slice);
      return produced;
    };
    stream(produce, [&] { return feed.finished(); });
    feed_ = nullptr;
    feed.check_end();
    if (sink_.summary().records == records_before && options_.shard.count == 1) {
      throw std::runtime_error(setting_->name + ": no puzzle was found");
    }
    sink_.end_input();
    size_read_ += feed.file().size().value_or(0);
  }

  [[nodiscard]] std::optional<double> fraction_read(const Feed& feed, const Slice& slice) const {
    if (!total_size_) return std::nullopt;
    const auto done = static_cast<double>(slice.offset + slice.size - feed.begin());
    const double share = done / (done + static_cast<double>(feed.remaining().value_or(0)));
    return (static_cast<double>(size_read_) + share * static_cast<double>(feed.file().size().value_or(0))) /
           static_cast<double>(*total_size_);
  }

  void begin_input(const std::string& name, const text::Layout& layout, const Lead& lead,
                   std::size_t record_size) {
    Setting setting =
        settle(job_, options_, name, layout, setting_ ? std::optional(setting_->style) : std::nullopt);
    setting.style.colour = sink_.shows_colour();
    setting.number = setting_ ? setting_->number + 1 : 0;
    setting.in_place = !job_.items && is_among(options_.output, options_.inputs);
    if (setting.in_place && !setting.verbatim) {
      throw std::runtime_error(
          name + ": --format would change more of it than the mended cells: write to another file");
    }
    if (!setting_ || setting_->rules != setting.rules) desks_ = std::vector<Desk>(threads_);
    setting_ = std::move(setting);
    if (job_.begin_input) job_.begin_input(*setting_);
    // A worker may refuse the rules, and that must come before any output.
    if (!desks_[0].worker) desks_[0].worker = job_.make_worker(setting_->rules);
    pace_.emplace(grain_of(job_, options_, *setting_), record_size, threads_);
    sink_.begin_input(*setting_, lead);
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
        deliver(lone);
        continue;
      }
      bool is_first = true;  // The first item is 0, which is filled already.
      run_stages(
          {parcels_.size(),
           [&](std::size_t item) { return std::exchange(is_first, false) || produce(parcel(item), false); },
           [&](std::size_t item, int thread) { work(parcel(item), thread); },
           [&](std::size_t item) { consume(parcel(item)); },
           [&](std::size_t item) { deliver(parcel(item)); }},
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
    parcel.results.begin(chunk, sink_.message_room(), job_.retests);
    parcel.lines = parcel.found.lines;
    parcel.notes = std::move(parcel.found.notes);
    try {
      if (!parcel.found.variants.empty()) {
        if (!desk.part_worker) desk.part_worker.emplace(job_, options_);
        (*desk.part_worker)(*setting_, parcel.slice, parcel.found, desk.worker, parcel.results);
      } else if (chunk.size() > 0) {
        desk.worker(chunk, parcel.results);
      }
      if (!parcel.results.has_step()) {  // A serial step would still need the chunk.
        parcel.results.finish();
        desk.swap_memory(parcel);
      }
    } catch (const RecordError& error) {
      parcel.error = error;
    }
    parcel.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  }

  void consume(Parcel& parcel) {
    check_stop();
    if (parcel.slice.cut.overlong && job_.writes != Writes::results) {
      throw std::runtime_error(sink_.place(0) +
                               "the record is longer than 1 MiB, so it cannot be written back");
    }
    const std::uint64_t records_before = sink_.summary().records;
    try {
      if (!parcel.error) parcel.piece = sink_.take(parcel.results, parcel.lines, parcel.notes);
    } catch (const RecordError& error) {
      parcel.error = error;
    }
    if (parcel.error) throw std::runtime_error(sink_.place(parcel.error->line()) + parcel.error->what());
    pace_->measure({parcel.slice.size, sink_.summary().records - records_before, parcel.results.text().size(),
                    parcel.seconds});
    if (observer_ != nullptr) observer_->advance(sink_.summary().records, parcel.fraction);
  }

  void deliver(Parcel& parcel) { sink_.deliver(std::exchange(parcel.piece, {})); }

  /// After a stop the solvers call every puzzle a timeout, which must not pass for a result.
  void check_stop() const {
    if (options_.solver.stop.stop_requested()) throw Interrupted(Interrupted::Cause::stop);
  }

  const Job& job_;
  const Options& options_;
  Observer* observer_;
  text::Hints hints_;
  int threads_;
  Sink sink_;
  std::vector<std::unique_ptr<Parcel>> parcels_;
  std::vector<Desk> desks_;

  // The input in hand.
  Feed* feed_ = nullptr;
  std::optional<Setting> setting_;
  std::optional<Pace> pace_;

  std::optional<std::uint64_t> total_size_;
  std::uint64_t size_read_ = 0;
};

void check_shard(const Job& job, const Options& options) {
  const auto [index, count] = options.shard;
  if (index < 1 || index > count || count > Shard::max_count) {
    throw std::invalid_argument("there is no such shard");
  }
  if (count == 1) return;
  if (job.items || job.writes == Writes::records) {
    throw std::invalid_argument("this job cannot be done in shards");
  }
  if (options.inputs.size() > 1) throw std::invalid_argument("--shard takes one file");
  if (is_among(options.output, options.inputs)) {
    throw std::invalid_argument("a shard cannot replace its input");
  }
}

/// A name chooses the compression of what is written, and a zip archive is written afresh.
void check_packing_stays(const std::string& path) {
  const std::string_view packing = Input(path).packing();
  if (packing == ".zip") {
    throw std::invalid_argument(path + ": a zip archive is not mended in place: write to another file");
  }
  if (packing == packing_of_name(path)) return;
  throw std::invalid_argument(path +
                              ": its name does not match its compression, which mending it in place would "
                              "change: rename it, or write to another file");
}

}  // namespace

Summary run(const Job& job, const Options& options, Observer* observer) {
  check_shard(job, options);
  if (!job.items) {
    if (options.inputs.empty()) throw std::invalid_argument("there is no input");
    for (const std::string& path : options.inputs) check_readable(path);
    const bool may_replace = job.writes == Writes::edits && options.inputs.size() == 1;
    if (is_among(options.output, options.inputs)) {
      if (!may_replace || !destination_of(options.output).is_file) {
        throw std::invalid_argument(
            "the output is also an input; only typo --fix FILE -o FILE may replace one");
      }
      check_packing_stays(options.output);
    }
  }
  return Run(job, options, observer).complete();
}

}  // namespace dlx::batch
