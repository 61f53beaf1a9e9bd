// The pipeline's first stage: slices of whole records from one input.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "io/input.hpp"
#include "pipeline/chunk.hpp"

namespace dlx::batch {

class Feed {
 public:
  /// Reads the opening records and settles the layout. Throws std::runtime_error if there is no record.
  Feed(const std::string& path, const text::Hints& hints);

  [[nodiscard]] const File& file() const { return input_.file(); }
  [[nodiscard]] const text::Layout& layout() const { return layout_; }

  /// The titles and header.
  [[nodiscard]] const std::string& preface() const { return preface_; }

  /// Fills `slice` with about `target` bytes, or with what a slow producer has sent so far.
  /// Returns false at the end, and if no whole record comes within `patience`; without that it waits.
  bool next(Slice& slice, std::size_t target, std::optional<std::chrono::milliseconds> patience);

  /// Reads the bytes of a slice that is not loaded. Safe on any thread.
  void load(Slice& slice) const;

  [[nodiscard]] bool finished() const { return ended_ && pending().empty(); }

  /// How many bytes are yet to be handed out, where that is known.
  [[nodiscard]] std::optional<std::uint64_t> remaining() const;

 private:
  [[nodiscard]] std::string_view pending() const { return buffer_.view().substr(consumed_); }
  void consume(std::size_t count);
  void read_some(std::size_t wanted);
  void settle_layout(const text::Hints& hints);
  bool defer(Slice& slice, std::size_t target);
  void take(Slice& slice, std::size_t count);
  void discard_rest_of_line();

  Input input_;
  File* seekable_;
  text::Layout layout_;
  std::string preface_;
  text::Buffer buffer_;
  std::size_t consumed_ = 0;  ///< Within `buffer_`.
  std::uint64_t offset_ = 0;  ///< Of the first pending byte, within the content.
  bool ended_ = false;
};

}  // namespace dlx::batch
