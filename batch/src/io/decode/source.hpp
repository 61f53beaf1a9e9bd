// The bytes of a compressed file on their way to a decoder, and the errors that name the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/file.hpp"

namespace dlx::batch {

/// The number whose lowest byte comes first.
inline std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (; !bytes.empty(); bytes.remove_suffix(1)) {
    number = number << 8 | static_cast<unsigned char>(bytes.back());
  }
  return number;
}

/// Its views last until the next call that may read.
class Source {
 public:
  /// How many bytes `give_back` can return.
  static constexpr std::size_t history = 8;

  /// `format` is for messages.
  Source(File& file, std::string_view format) : file_(file), format_(format) {}

  /// What has been read and not yet consumed.
  [[nodiscard]] std::string_view pending() const { return {buffer_.data() + begin_, end_ - begin_}; }
  void consume(std::size_t count) { begin_ += count; }
  void give_back(std::size_t count) { begin_ -= count; }

  /// Waits until `count` bytes are pending, which may be 64 KiB at most. Returns false if the file ends
  /// first.
  bool await(std::size_t count);

  // For these, the end of the file means that it is cut off.
  std::string_view peek(std::size_t count);
  std::string_view take(std::size_t count);
  std::uint64_t take_number(std::size_t width) { return little_endian(take(width)); }

  [[noreturn]] void refuse(std::string_view cause) const;
  [[noreturn]] void corrupt(std::string_view detail) const;

 private:
  File& file_;
  std::string format_;
  std::vector<char> buffer_ = std::vector<char>(128 << 10);
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace dlx::batch
