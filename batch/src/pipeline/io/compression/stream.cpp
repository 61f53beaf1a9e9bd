#include "pipeline/io/compression/stream.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace dlx::batch {

bool Source::await(std::size_t count) {
  while (pending().size() < count) {
    const std::size_t spent = begin_ - std::min(begin_, history);
    std::memmove(buffer_.data(), buffer_.data() + spent, end_ - spent);
    begin_ -= spent;
    end_ -= spent;
    const std::size_t added = file_.read(std::span(buffer_).subspan(end_));
    if (added == 0) return false;
    end_ += added;
  }
  return true;
}

std::string_view Source::peek(std::size_t count) {
  if (!await(count)) refuse("the " + format_ + " data is cut off");
  return pending().substr(0, count);
}

std::string_view Source::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  consume(count);
  return bytes;
}

void Source::refuse(std::string_view cause) const {
  throw std::runtime_error(file_.name() + ": " + std::string(cause));
}

void Source::corrupt(std::string_view detail) const {
  refuse("the " + format_ + " data is corrupt (" + std::string(detail) + ")");
}

}  // namespace dlx::batch
