// The pipeline's first stage: slices of whole records from one input.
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

class Feed {
 public:
  /// Reads the opening records and settles the layout. Throws std::runtime_error if there is no record.
  Feed(const std::string& path, const text::Hints& hints, const std::stop_token& stop = {});

  [[nodiscard]] const File& file() const { return input_.file(); }
  [[nodiscard]] const text::Layout& layout() const { return layout_; }

  /// The titles and header.
  [[nodiscard]] const std::string& preface() const { return preface_; }

  /// Leaves only the records of one part, before any is handed out. The input must be a plain file.
  ///
  /// The file is divided evenly by bytes, and a part has the records that can be cut, given the text up to
  /// its limit. So it ends just where the next begins, in any form, and only the last meets the end of the
  /// file.
  void keep_part(Shard shard);

  /// Where the first slice begins, and whether any record comes before that.
  [[nodiscard]] std::uint64_t begin() const { return begin_; }
  [[nodiscard]] bool follows_records() const { return follows_records_; }

  /// The line ends between the preface and the first slice. It has to read all that lies there.
  [[nodiscard]] std::uint64_t count_lines_passed() const;

  /// Fills `slice` with about `target` bytes, or with what a slow producer has sent so far.
  /// Returns false at the end, and if no whole record comes within `patience`; without that it waits.
  bool next(Slice& slice, std::size_t target, std::optional<std::chrono::milliseconds> patience);

  /// Reads the bytes of a slice that is not loaded. Safe on any thread.
  void load(Slice& slice) const;

  [[nodiscard]] bool finished() const { return offset_ >= limit_ || (ended_ && pending().empty()); }

  /// Once it is finished: throws std::runtime_error if the input shows that its end is lost.
  void check_end() const;

  /// How many bytes are yet to be handed out, where that is known.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const;

 private:
  [[nodiscard]] std::string_view pending() const { return buffer_.view().substr(consumed_); }
  void consume(std::size_t count);
  void read_some(std::size_t wanted);
  void settle_layout(const text::Hints& hints);
  void cut(Slice& slice, std::string_view window, bool at_end);
  void pass_to_limit();
  bool defer(Slice& slice, std::size_t target);
  void take(Slice& slice, std::size_t count);
  void discard_rest_of_line();

  Input input_;
  File* seekable_;
  text::Layout layout_;
  text::Context context_;
  std::string preface_;
  text::Buffer buffer_;
  std::size_t consumed_ = 0;  ///< Within `buffer_`.
  std::uint64_t offset_ = 0;  ///< Of the first pending byte, within the content.
  bool ended_ = false;

  static constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t begin_ = 0;
  std::uint64_t limit_ = no_limit;  ///< No cut looks at the text from here on.
  bool follows_records_ = false;
};

}  // namespace dlx::batch
