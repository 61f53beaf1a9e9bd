// Runs a job: bytes -> slices of whole records -> puzzles -> results -> text -> output.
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
constexpr std::chrono::milliseconds idle_input_timeout{100};

/// Lets other threads work on while one slow chunk holds up the output.
constexpr std::size_t chunks_per_thread = 4;

/// A chunk on its way through the stages, in memory that the next one reuses.
struct WorkItem {
  Slice slice;
  text::Records found;
  std::optional<Chunk> chunk;
  Results results;
  PendingWrite pending;  ///< The text of the results, waiting to be written.
  std::size_t lines = 0;
  text::Notes notes;
  std::optional<RecordError> error;  ///< Held until the serial stage, which knows line numbers.
  double seconds = 0;
  std::optional<double> fraction;  ///< How much of the run is done after this chunk.
};

/// What one thread keeps between chunks. It lends its buffers to the current work item, so that reading stays
/// in this thread's cache.
struct WorkerState : ThreadWorkers {
  text::Buffer bytes;
  text::Records found;

  void swap_memory(WorkItem& item) {
    if (!item.slice.loaded) std::swap(bytes, item.slice.bytes);
    std::swap(found, item.found);
  }
};

class PipelineRun {
 public:
  PipelineRun(const Job& job, const Options& options, ProgressObserver* observer)
      : job_(job),
        options_(options),
        observer_(observer),
        hints_(hints_for(job, options)),
        threads_(thread_count(options.threads)),
        sink_(options, job.second_output, threads_, observer),
        work_items_(chunks_per_thread * threads_) {}

  Summary execute() {
    if (job_.items) {
      run_without_input(*job_.items);
    } else {
      total_size_ = total_size(options_.inputs);
      for (const std::string& path : options_.inputs) run_on_input(path);
    }
    check_stop();
    if (job_.end) job_.end(sink_.summary());
    sink_.commit();
    return sink_.summary();
  }

 private:
  void run_without_input(std::uint64_t count) {
    begin_input("item", layout_for(hints_), 1);
    std::uint64_t made = 0;
    const auto produce = [&](WorkItem& item, bool /*may_wait*/) {
      item.slice.offset = made;
      item.slice.size = std::min<std::uint64_t>(sizer_->next_size(count - made), count - made);
      made += item.slice.size;
      item.fraction = static_cast<double>(made) / static_cast<double>(count);
      return item.slice.size > 0;
    };
    process_chunks(produce, [&] { return made == count; });
  }

  void run_on_input(const std::string& path) {
    InputSlicer slicer(path, hints_, options_.solver.stop);
    slicer.select_shard(options_.shard);
    slicer_ = &slicer;
    const std::uint64_t records_before = sink_.summary().records;
    begin_input(slicer.file().name(), slicer.layout(), slicer.layout().symbols.width() + 1);
    const auto produce = [&](WorkItem& item, bool may_wait) {
      const auto timeout = may_wait ? std::nullopt : std::optional(idle_input_timeout);
      const bool produced = slicer.next(item.slice, sizer_->next_size(slicer.remaining()), timeout);
      item.fraction = fraction_read(slicer, item.slice);
      return produced;
    };
    process_chunks(produce, [&] { return slicer.finished(); });
    slicer_ = nullptr;
    slicer.check_end();
    config_->require(sink_.summary().records > records_before || options_.shard.count > 1,
                     "no puzzle was found");
    sink_.end_input();
    size_read_ += slicer.file().size().value_or(0);
  }

  [[nodiscard]] std::optional<double> fraction_read(const InputSlicer& slicer, const Slice& slice) const {
    if (!total_size_) return std::nullopt;
    const auto done = static_cast<double>(slice.offset + slice.size - slicer.begin());
    const double share = done / (done + static_cast<double>(slicer.remaining().value_or(0)));
    return (static_cast<double>(size_read_) + share * static_cast<double>(slicer.file().size().value_or(0))) /
           static_cast<double>(*total_size_);
  }

  void begin_input(const std::string& name, const text::Layout& layout, std::size_t record_size) {
    InputConfig config =
        resolve_config(job_, options_, name, layout, config_ ? std::optional(config_->style) : std::nullopt);
    config.style.colour = sink_.output().shows_colour();
    config.number = config_ ? config_->number + 1 : 0;
    config.in_place = !job_.items && is_same_file_as_any(options_.output, options_.inputs);
    config.require(
        !config.in_place || config.verbatim,
        "--format would change the whole file, not only the repaired cells: write to another file");
    if (!config_ || config_->rules != config.rules) workers_ = std::vector<WorkerState>(threads_);
    config_ = std::move(config);
    if (job_.begin_input) job_.begin_input(*config_);
    // A worker may refuse the rules, and that must come before any output.
    if (!workers_[0].plain) workers_[0].plain = job_.make_worker(config_->rules);
    const std::size_t for_engine = job_.min_chunk_size_for
                                       ? job_.min_chunk_size_for(config_->rules)
                                       : sudoku::batch_size(config_->rules, options_.solver.engine).least;
    sizer_.emplace(job_.min_chunk_size.value_or(config_->layout.has_variants ? 1 : for_engine), record_size,
                   threads_);
    sink_.begin_input(*config_, slicer_);
  }

  /// If one chunk holds all the input that is available, this thread processes it. So a single puzzle, or a
  /// person typing puzzles, starts no threads.
  template <class Produce, class Finished>
  void process_chunks(Produce produce, Finished finished) {
    WorkItem& first_item = work_items_[0];
    while (produce(first_item, true)) {
      if (threads_ == 1 || finished() || first_item.slice.size < sizer_->next_size(0) / 2) {
        work(first_item, 0);
        consume(first_item);
        finish_write(first_item);
        continue;
      }
      bool is_first = true;  // The first slot is 0, which is filled already.
      run_stages({work_items_.size(),
                  [&](std::size_t slot) {
                    return std::exchange(is_first, false) || produce(work_items_[slot], false);
                  },
                  [&](std::size_t slot, int thread) { work(work_items_[slot], thread); },
                  [&](std::size_t slot) { consume(work_items_[slot]); },
                  [&](std::size_t slot) { finish_write(work_items_[slot]); }},
                 threads_);
    }
  }

  void work(WorkItem& item, int thread) {
    WorkerState& state = workers_[thread];
    if (!state.plain) state.plain = job_.make_worker(config_->rules);
    const Clock::time_point started = Clock::now();
    state.swap_memory(item);
    if (slicer_ != nullptr) {
      if (!item.slice.loaded) slicer_->load(item.slice);
      text::read_records(config_->layout, item.slice.bytes.view(), item.slice.scan, item.found);
    }
    const Chunk& chunk = item.chunk.emplace(*config_, item.slice, slicer_ != nullptr ? &item.found : nullptr);
    item.results.begin(chunk, sink_.messages_left(), job_);
    item.lines = item.found.lines;
    item.notes = std::move(item.found.notes);
    try {
      if (!item.found.variants.empty()) {
        RuleGrouper(job_, options_, state, item.results).process(item.found);
      } else if (chunk.size() > 0) {
        state.plain(chunk, item.results);
      }
      if (!item.results.has_step()) {  // A serial step would still need the chunk.
        item.results.finish();
        state.swap_memory(item);
      }
    } catch (const RecordError& error) {
      item.error = error;
    }
    item.seconds = std::chrono::duration<double>(Clock::now() - started).count();
  }

  void consume(WorkItem& item) {
    check_stop();
    if (item.slice.scan.overlong && job_.writes != Writes::results) {
      throw std::runtime_error(sink_.location(0) +
                               "the record is longer than 1 MiB, so it cannot be written back");
    }
    const std::uint64_t records_before = sink_.summary().records;
    try {
      if (!item.error) item.pending = sink_.take(item.results, item.lines, item.notes);
    } catch (const RecordError& error) {
      item.error = error;
    }
    if (item.error) throw std::runtime_error(sink_.location(item.error->line()) + item.error->what());
    sizer_->measure({item.slice.size, sink_.summary().records - records_before, item.results.text().size(),
                     item.seconds});
    if (observer_ != nullptr) observer_->advance(sink_.summary().records, item.fraction);
  }

  void finish_write(WorkItem& item) { sink_.output().finish_write(std::exchange(item.pending, {})); }

  /// After a stop, the solvers report every puzzle as a timeout, which must not be written as a result.
  void check_stop() const {
    if (options_.solver.stop.stop_requested()) throw Interrupted(Interrupted::Cause::stop);
  }

  const Job& job_;
  const Options& options_;
  ProgressObserver* observer_;
  text::Hints hints_;
  int threads_;
  Sink sink_;
  std::vector<WorkItem> work_items_;
  std::vector<WorkerState> workers_;

  // The current input.
  InputSlicer* slicer_ = nullptr;
  std::optional<InputConfig> config_;
  std::optional<ChunkSizer> sizer_;

  std::optional<std::uint64_t> total_size_;
  std::uint64_t size_read_ = 0;
};

void check_shard(const Job& job, const Options& options) {
  const auto [index, count] = options.shard;
  check_argument(index >= 1 && index <= count && count <= Shard::max_count,
                 "there is no such shard: in I/N, I must be from 1 to N, and N at most " +
                     std::to_string(Shard::max_count));
  if (count == 1) return;
  check_argument(!job.items, "this job cannot be done in shards");
  check_argument(options.inputs.size() <= 1, "--shard takes only one input file");
  check_argument(!is_same_file_as_any(options.output, options.inputs),
                 "with --shard, the output cannot replace the input: write to another file");
}

void check_inputs(const Job& job, const Options& options) {
  check_argument(!options.inputs.empty(), "there is no input");
  for (const std::string& input : options.inputs) check_readable(input);
  const std::string& path = options.output;
  if (!is_same_file_as_any(path, options.inputs)) return;
  check_argument(job.writes == Writes::edits && options.inputs.size() == 1 && destination_of(path).is_file,
                 "the output is also an input: write to another file (only typo --fix FILE -o FILE may "
                 "replace its input)");
  // The output's name chooses the compression, and a zip archive would lose its entry's name and date.
  File file(path);
  const std::string_view compression = compression_of(file);
  check_argument(compression != ".zip",
                 path + ": a zip archive cannot be fixed in place: write to another file");
  check_argument(compression == compression_extension(path),
                 path +
                     ": the extension does not match the file's compression, so fixing it in place "
                     "would change the compression: rename it, or write to another file");
}

}  // namespace

Summary run(const Job& job, const Options& options, ProgressObserver* observer) {
  check_shard(job, options);
  check_argument(job.second_output != options.output || options.output == "/dev/null",
                 "both outputs would go to the same place; give each its own file");
  if (!job.items) check_inputs(job, options);
  return PipelineRun(job, options, observer).execute();
}

}  // namespace dlx::batch
