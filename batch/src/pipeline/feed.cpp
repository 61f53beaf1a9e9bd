// Cuts input into slices. For a plain file of lines it only finds their borders, and the workers read them.
#include "pipeline/feed.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace dlx::batch {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t usual_opening = 128 << 10;
constexpr std::size_t largest_opening = 2 * text::max_record_bytes;
constexpr std::size_t largest_window = text::max_record_bytes + 1;

/// How long the first record of a dialogue waits for others to be judged with.
constexpr std::chrono::milliseconds opening_patience = 50ms;

}  // namespace

Feed::Feed(const std::string& path, const text::Hints& hints) : input_(path), seekable_(input_.seekable()) {
  settle_layout(hints);
  preface_ = pending().substr(0, layout_.start);
  consume(layout_.start);
}

void Feed::settle_layout(const text::Hints& hints) {
  for (std::size_t wanted = usual_opening; !ended_;) {
    if (pending().size() >= wanted) wanted *= 2;
    read_some(wanted);
    const auto deadline = std::chrono::steady_clock::now() + opening_patience;
    while (!ended_ && pending().size() < wanted) {
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
      if (!input_.ready(std::max(left, 0ms))) break;
      read_some(wanted);
    }
    const bool ample = pending().size() >= largest_opening;
    const auto extent = ended_ ? text::Opening::whole : ample ? text::Opening::ample : text::Opening::paused;
    try {
      if (std::optional<text::Layout> layout = text::detect_layout(pending(), extent, hints)) {
        layout_ = std::move(*layout);
        return;
      }
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(file().name() + ": " + error.what());
    }
  }
  throw std::runtime_error(file().name() + (pending().empty()
                                                ? ": the input is empty"
                                                : ": no puzzle was found (unusual symbols need --symbols)"));
}

void Feed::consume(std::size_t count) {
  consumed_ += count;
  offset_ += count;
}

/// Reads once, towards having `wanted` bytes pending.
void Feed::read_some(std::size_t wanted) {
  buffer_.erase_front(std::exchange(consumed_, 0));
  const std::size_t before = buffer_.size();
  const std::size_t room = std::max<std::size_t>(wanted - std::min(wanted, before), 1 << 14);
  const std::size_t count = input_.read({buffer_.extend(room), room});
  buffer_.truncate(before + count);
  ended_ = count == 0;
}

std::optional<std::uint64_t> Feed::remaining() const {
  if (ended_) return pending().size();
  const std::optional<std::uint64_t> size = file().size();
  if (!size) return std::nullopt;
  // A compressed file is taken to go on at the ratio so far.
  const double ratio =
      static_cast<double>(offset_ + pending().size()) / static_cast<double>(file().position());
  return pending().size() +
         static_cast<std::uint64_t>(ratio * static_cast<double>(*size - file().position()));
}

bool Feed::defer(Slice& slice, std::size_t target) {
  if (seekable_ == nullptr || pending().size() > target || ended_) return false;
  std::array<char, 2048> excerpt;
  const std::uint64_t probe = offset_ + target - 1;
  if (probe + excerpt.size() > seekable_->size().value_or(0)) return false;
  seekable_->read_at(probe, excerpt);
  const std::optional<std::size_t> boundary = text::find_boundary(layout_, {excerpt.data(), excerpt.size()});
  if (!boundary) return false;

  slice.size = target - 1 + *boundary;
  slice.loaded = false;
  slice.cut = {};
  offset_ += slice.size;
  consumed_ = buffer_.size();
  seekable_->seek(offset_);
  return true;
}

void Feed::load(Slice& slice) const {
  slice.bytes.clear();
  seekable_->read_at(slice.offset, {slice.bytes.extend(slice.size), slice.size});
}

void Feed::take(Slice& slice, std::size_t count) {
  slice.size = count;
  slice.loaded = true;
  slice.bytes.clear();
  slice.bytes << pending().substr(0, count);
  consume(count);
}

void Feed::discard_rest_of_line() {
  for (;; read_some(usual_opening)) {
    text::Lines lines(pending(), ended_);
    if (lines.next() || ended_) return consume(lines.position());
    consume(pending().size() - pending().ends_with('\r'));
  }
}

bool Feed::next(Slice& slice, std::size_t target, std::optional<std::chrono::milliseconds> patience) {
  slice.offset = offset_;
  if (defer(slice, target)) return true;
  for (std::size_t window = target;;) {
    while (!ended_ && pending().size() <= window && input_.ready(0ms)) read_some(window + 1);
    if (finished()) return false;
    const bool is_full = pending().size() > window;
    text::cut_records(layout_, pending().substr(0, window), ended_ && !is_full, slice.cut);
    if (slice.cut.size > 0) {
      take(slice, slice.cut.size);
      return true;
    }
    if (!is_full) {
      if (patience && !input_.ready(*patience)) return false;
      read_some(window + 1);
    } else if (window < largest_window) {
      window = std::min(2 * window, largest_window);
    } else {
      take(slice, window - (pending()[window - 1] == '\r'));
      slice.cut.overlong = true;
      slice.bytes << '\n';
      discard_rest_of_line();
      return true;
    }
  }
}

}  // namespace dlx::batch
