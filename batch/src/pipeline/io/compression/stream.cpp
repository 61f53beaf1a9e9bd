#include "pipeline/io/compression/stream.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace dlx::batch {

bool CompressedInput::await(std::size_t count) {
  while (pending().size() < count) {
    const std::size_t consumed = begin_ - std::min(begin_, max_unread);
    std::memmove(buffer_.data(), buffer_.data() + consumed, end_ - consumed);
    begin_ -= consumed;
    end_ -= consumed;
    const std::size_t added = file_.read(std::span(buffer_).subspan(end_));
    if (added == 0) return false;
    end_ += added;
  }
  return true;
}

std::string_view CompressedInput::peek(std::size_t count) {
  if (!await(count)) refuse("the " + format_ + " data is cut off: the file is incomplete");
  return pending().substr(0, count);
}

std::string_view CompressedInput::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  consume(count);
  return bytes;
}

void CompressedInput::refuse(std::string_view cause) const {
  throw std::runtime_error(file_.name() + ": " + std::string(cause));
}

void CompressedInput::throw_corrupt(std::string_view detail) const {
  refuse("the " + format_ + " data is corrupt (" + std::string(detail) + ")");
}

}  // namespace dlx::batch
