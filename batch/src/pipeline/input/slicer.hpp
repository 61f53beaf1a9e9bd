// The pipeline's first stage: cuts one input into slices of whole records.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "pipeline/input/chunk.hpp"
#include "pipeline/io/input.hpp"

namespace dlx::batch {

class InputSlicer {
 public:
  /// Reads the first records and detects the layout. Throws std::runtime_error if there is no record.
  InputSlicer(const std::string& path, const text::Hints& hints, const std::stop_token& stop = {});

  [[nodiscard]] const File& file() const { return input_.file(); }
  [[nodiscard]] const text::Layout& layout() const { return layout_; }

  /// The titles and header.
  [[nodiscard]] const std::string& preamble() const { return preamble_; }

  /// Restricts the slices to one shard. Call it before `next`. The input must be an uncompressed file.
  ///
  /// The file is divided evenly by bytes. A shard ends with the last record that is complete before its byte
  /// limit, so it ends exactly where the next begins, in any format. Only the last shard sees the end of the
  /// file.
  void select_shard(Shard shard);

  /// Where the first slice begins, and whether any record comes before that.
  [[nodiscard]] std::uint64_t begin() const { return begin_; }
  [[nodiscard]] bool follows_records() const { return follows_records_; }

  /// Counts the lines between the preamble and the first slice. It is slow, since it reads them all.
  [[nodiscard]] std::uint64_t count_skipped_lines() const;

  /// Fills `slice` with about `target` bytes, or with what a slow producer has sent so far.
  /// Returns false at the end, or if no whole record comes within `timeout`. Without a timeout it waits.
  bool next(Slice& slice, std::size_t target, std::optional<std::chrono::milliseconds> timeout);

  /// Reads the bytes of a slice that is not loaded. Safe on any thread.
  void load(Slice& slice) const;

  [[nodiscard]] bool finished() const { return offset_ >= limit_ || (ended_ && pending().empty()); }

  /// Call it once the input is finished. Throws std::runtime_error if the input seems to be cut off.
  void check_end() const;

  /// How many bytes are yet to be handed out, where that is known.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const;

 private:
  [[nodiscard]] std::string_view pending() const { return buffer_.view().substr(consumed_); }
  void consume(std::size_t count);
  void read_some(std::size_t wanted);
  void detect_layout(const text::Hints& hints);
  void skip_to_limit();
  bool cut_without_loading(Slice& slice, std::size_t target);
  void take(Slice& slice, std::size_t count);
  void discard_rest_of_line();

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
