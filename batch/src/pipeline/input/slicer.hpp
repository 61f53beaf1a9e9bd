// The pipeline's first stage: cuts one input into slices of whole records.
// In an uncompressed file of lines, this stage only finds where slices end, and the workers read them.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

#include "pipeline/input/chunk.hpp"
#include "pipeline/io/input.hpp"

namespace dlx::batch {

class InputSlicer {
 public:
  /// Reads the first records and detects the layout. Throws std::runtime_error if there is no record.
  InputSlicer(const std::string& path, text::Hints hints, const std::stop_token& stop = {})
      : input_(path, stop), seekable_(input_.seekable()) {
    // A command that converts the file could not read it through its compression.
    if (!input_.is_compressed()) hints.file = path == "-" ? "FILE" : path;
    detect_layout(hints);
    preamble_ = pending().substr(0, layout_.start);
    consume(layout_.start);
    begin_ = offset_;
    scan_state_.brackets = layout_.brackets;
  }

  [[nodiscard]] const File& file() const { return input_.file(); }
  [[nodiscard]] const text::Layout& layout() const { return layout_; }

  /// The titles and header.
  [[nodiscard]] std::string_view preamble() const { return preamble_; }

  /// Restricts the slices to one shard. Call it before `next`. The input must be an uncompressed file.
  ///
  /// The file is divided evenly by bytes. A shard ends with the last record that is complete before its byte
  /// limit, so it ends exactly where the next begins, in any format. Only the last shard sees the end of the
  /// file.
  void select_shard(Shard shard) {
    if (shard.count == 1) return;
    if (seekable_ == nullptr) {
      throw std::runtime_error(
          file().name() +
          ": --shard needs an uncompressed file, not a pipe or an archive: save or unpack it first");
    }
    const std::uint64_t size = seekable_->size().value_or(0) - layout_.start;
    const auto limit_of = [&](std::uint64_t index) { return layout_.start + size * index / shard.count; };
    limit_ = limit_of(shard.index - 1);
    skip_to_limit();
    begin_ = offset_;
    limit_ = shard.index < shard.count ? limit_of(shard.index) : no_limit;
  }

  /// Where the first slice begins, and whether any record comes before that.
  [[nodiscard]] std::uint64_t begin() const { return begin_; }
  [[nodiscard]] bool follows_records() const { return follows_records_; }

  /// Counts the lines between the preamble and the first slice. It is slow, since it reads them all.
  [[nodiscard]] std::uint64_t count_skipped_lines() const {
    std::uint64_t lines = 0;
    Slice slice;
    for (slice.offset = layout_.start; slice.offset < begin_; slice.offset += slice.size) {
      slice.size = std::min<std::uint64_t>(usual_read, begin_ - slice.offset);
      load(slice);
      const std::string_view bytes = slice.bytes.view();
      if (bytes.ends_with('\r') && slice.offset + slice.size < begin_) --slice.size;  // An LF may follow.
      lines += text::count_line_ends(bytes.substr(0, slice.size));
    }
    return lines;
  }

  /// Fills `slice` with about `target` bytes, or with what a slow producer has sent so far.
  /// Returns false at the end, or if no whole record comes within `timeout`. Without a timeout it waits.
  bool next(Slice& slice, std::size_t target, std::optional<std::chrono::milliseconds> timeout) {
    slice.offset = offset_;
    if (cut_without_loading(slice, target)) return true;
    for (std::size_t window = target;;) {
      const std::uint64_t room = limit_ - std::min(limit_, offset_);
      window = std::min<std::uint64_t>(window, room);
      while (!ended_ && pending().size() <= window && input_.ready(no_wait)) read_some(window + 1);
      if (finished()) return false;
      const bool is_full = pending().size() > window;
      with_name_in_errors(file().name(), [&] {
        slice.scan =
            text::scan_records(layout_, pending().substr(0, window), ended_ && !is_full, scan_state_);
      });
      if (slice.scan.size > 0) {
        take(slice, slice.scan.size);
        return true;
      }
      if (!is_full) {
        if (timeout && !input_.ready(*timeout)) return false;
        read_some(window + 1);
      } else if (window == room) {
        limit_ = offset_;
        return false;
      } else if (window < largest_window) {
        window = std::min(2 * window, largest_window);
      } else {
        take(slice, window - (pending()[window - 1] == '\r'));
        slice.scan.overlong = true;
        slice.bytes << '\n';
        scan_state_.brackets.clear();  // The nesting is lost with the record.
        discard_rest_of_line();
        return true;
      }
    }
  }

  /// Reads the bytes of a slice that is not loaded. Safe on any thread.
  void load(Slice& slice) const {
    slice.bytes.clear();
    seekable_->read_at(slice.offset, {slice.bytes.extend(slice.size), slice.size});
  }

  [[nodiscard]] bool finished() const { return offset_ >= limit_ || (ended_ && pending().empty()); }

  /// Call it once the input is finished. Throws std::runtime_error if the input seems to be cut off.
  void check_end() const {
    if (limit_ != no_limit || !scan_state_.is_within_list()) return;
    throw std::runtime_error(file().name() +
                             ": the file ends before its list is closed, so it has probably been cut off");
  }

  /// How many bytes are yet to be handed out, where that is known.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const {
    if (limit_ != no_limit) return limit_ - std::min(limit_, offset_);
    if (ended_) return pending().size();
    const std::optional<std::uint64_t> size = file().size();
    if (!size) return std::nullopt;
    // Assumes that the rest of a compressed file has the same compression ratio.
    const double ratio =
        static_cast<double>(offset_ + pending().size()) / static_cast<double>(file().position());
    return pending().size() +
           static_cast<std::uint64_t>(ratio * static_cast<double>(*size - file().position()));
  }

 private:
  static constexpr std::size_t small_read = 16 << 10;
  static constexpr std::size_t usual_read = 128 << 10;
  static constexpr std::size_t max_detection_bytes = 2 * text::max_record_bytes;
  static constexpr std::size_t largest_window = text::max_record_bytes + 1;

  /// How long format detection waits for more records from a slow producer, such as a person typing.
  static constexpr std::chrono::milliseconds detection_timeout{50};
  static constexpr std::chrono::milliseconds no_wait{0};

  [[nodiscard]] std::string_view pending() const { return buffer_.view().substr(consumed_); }

  void consume(std::size_t count) {
    consumed_ += count;
    offset_ += count;
  }

  /// Reads once, towards having `wanted` bytes pending.
  void read_some(std::size_t wanted) {
    buffer_.erase_front(std::exchange(consumed_, 0));
    const std::size_t before = buffer_.size();
    const std::size_t room = std::max<std::size_t>(wanted - std::min(wanted, before), small_read);
    const std::size_t count = input_.read({buffer_.extend(room), room});
    buffer_.truncate(before + count);
    ended_ = count == 0;
  }

  void detect_layout(const text::Hints& hints) {
    for (std::size_t wanted = usual_read; !ended_;) {
      if (pending().size() >= wanted) wanted *= 2;
      read_some(wanted);
      const auto deadline = std::chrono::steady_clock::now() + detection_timeout;
      while (!ended_ && pending().size() < wanted) {
        const auto left =
            std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        if (!input_.ready(std::max(left, no_wait))) break;
        read_some(wanted);
      }
      const bool is_at_limit = pending().size() >= max_detection_bytes;
      // The start of a long record could pass for another format, so read on if more is available.
      const std::size_t searched = std::max(pending().size() / 2, pending().find('\n') + 1);
      const bool ends_in_long_line = pending().find('\n', searched) == text::npos;
      if (ends_in_long_line && pending().size() >= wanted && !is_at_limit && !ended_) continue;
      const auto extent = ended_        ? text::SampleEnd::end_of_input
                          : is_at_limit ? text::SampleEnd::size_limit
                                        : text::SampleEnd::paused;
      if (auto layout = with_name_in_errors(file().name(),
                                            [&] { return text::detect_layout(pending(), extent, hints); })) {
        layout_ = std::move(*layout);
        return;
      }
    }
    throw std::runtime_error(
        file().name() + (pending().empty()
                             ? ": the input is empty"
                             : ": no puzzle was found: a puzzle has 16, 36, 81 or more cells. If the file "
                               "has some, say how they are written with --from, --symbols or --blank; for "
                               "an exact-cover problem, use 'dlx cover'"));
  }

  /// Jumps most of the way if records are lines. Otherwise it has to cut every record before the limit.
  void skip_to_limit() {
    Slice slice;
    for (text::Records found; !follows_records_ && next(slice, small_read, std::nullopt);) {
      if (!slice.loaded) load(slice);
      text::read_records(layout_, slice.bytes.view(), slice.scan, found);
      follows_records_ = !found.records.empty() || !found.variants.empty() || !found.malformed.empty();
    }
    while (!finished()) {
      const std::uint64_t left = limit_ - offset_;
      if (left <= usual_read || !cut_without_loading(slice, left - usual_read)) {
        next(slice, usual_read, std::nullopt);
      }
    }
  }

  bool cut_without_loading(Slice& slice, std::size_t target) {
    if (seekable_ == nullptr || pending().size() > target || ended_) return false;
    std::array<char, 2048> excerpt;
    const std::uint64_t probe = offset_ + target - 1;
    if (probe + excerpt.size() > std::min(seekable_->size().value_or(0), limit_)) return false;
    seekable_->read_at(probe, excerpt);
    const std::optional<std::size_t> boundary =
        text::find_boundary(layout_, {excerpt.data(), excerpt.size()});
    if (!boundary) return false;

    slice.size = target - 1 + *boundary;
    slice.loaded = false;
    slice.scan = {};
    offset_ += slice.size;
    consumed_ = buffer_.size();
    seekable_->seek(offset_);
    return true;
  }

  void take(Slice& slice, std::size_t count) {
    slice.size = count;
    slice.loaded = true;
    slice.bytes.clear();
    if (consumed_ > 0 || count < pending().size() / 2) {
      slice.bytes << pending().substr(0, count);
      return consume(count);
    }
    std::swap(slice.bytes, buffer_);  // It is less work to copy what is left over.
    buffer_ << slice.bytes.view().substr(count);
    slice.bytes.truncate(count);
    offset_ += count;
  }

  void discard_rest_of_line() {
    for (;; read_some(usual_read)) {
      text::Lines lines(pending(), ended_);
      if (lines.next() || ended_) return consume(lines.position());
      consume(pending().size() - pending().ends_with('\r'));
    }
  }

  Input input_;
  File* seekable_;
  text::Layout layout_;
  text::ScanState scan_state_;
  std::string preamble_;
  text::Buffer buffer_;
  std::size_t consumed_ = 0;  ///< Within `buffer_`.
  std::uint64_t offset_ = 0;  ///< Of the first pending byte, within the content.
  bool ended_ = false;

  static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t begin_ = 0;
  std::uint64_t limit_ = no_limit;  ///< The shard does not look at the text from here on.
  bool follows_records_ = false;
};

}  // namespace dlx::batch
