// Text under construction, in memory that is kept for reuse.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <utility>

namespace dlx::sudoku::text {

/// Unlike std::string, it can grow without first filling the new bytes.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  ~Buffer() { delete[] bytes_; }

  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  [[nodiscard]] std::string_view view() const { return {bytes_, size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Adds `count` unspecified bytes, for the caller to write.
  char* extend(std::size_t count) {
    if (size_ + count > capacity_) grow(size_ + count);
    size_ += count;
    return bytes_ + size_ - count;
  }

  void truncate(std::size_t size) { size_ = std::min(size, size_); }
  void clear() { size_ = 0; }

  void erase_front(std::size_t count) {
    if (count == 0) return;
    size_ -= count;
    std::memmove(bytes_, bytes_ + count, size_);
  }

  Buffer& operator<<(char character) {
    *extend(1) = character;
    return *this;
  }

  Buffer& operator<<(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
    return *this;
  }

 private:
  void grow(std::size_t needed) {
    capacity_ = std::max(needed, 2 * capacity_);
    char* larger = new char[capacity_];
    std::copy_n(bytes_, size_, larger);
    delete[] std::exchange(bytes_, larger);
  }

  char* bytes_ = nullptr;  ///< Not a std::unique_ptr: <memory> is slow to compile, in every reader.
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace dlx::sudoku::text
