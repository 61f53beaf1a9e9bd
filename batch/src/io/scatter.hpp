// Lets many threads write one new file at once: each piece gets its place in turn, and is then copied there.
//
// Linux lets only one `pwrite` into a file at a time. A copy through a mapping takes no such lock, but costs
// several times as much, so a thread goes that way only when it would otherwise wait for longer.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace dlx::batch {

class Mapping;

/// Bytes that have their place in a file, and may not be there yet.
struct Piece {
  std::string_view bytes{};
  std::uint64_t offset = 0;
  std::shared_ptr<const Mapping> mapping{};  ///< Of that place, if there is one.
};

/// Errors are std::system_error.
class Scatter {
 public:
  /// How many `pwrite` calls take as long as one mapped copy: two on tmpfs, and five on ext4.
  static constexpr int usual_queue = 4;

  /// `file` is empty, and outlives this. Threads use the mapping once `longest_queue` others are in `pwrite`.
  Scatter(const Descriptor& file, std::string name, int longest_queue = usual_queue)
      : file_(file), name_(std::move(name)), longest_queue_(longest_queue) {}

  /// After all earlier pieces. One call at a time.
  Piece place(std::string_view bytes);

  /// Safe on any thread, and in any order.
  void write(const Piece& piece);

  /// Once every piece is written.
  void finish();

 private:
  void write_in_turn(const Piece& piece);

  const Descriptor& file_;
  std::string name_;
  int longest_queue_;
  std::uint64_t size_ = 0;
  std::shared_ptr<const Mapping> mapping_;
  std::atomic<int> queue_ = 0;
  std::atomic<bool> crowded_ = false;  ///< Until then, no mapping is made.
};

}  // namespace dlx::batch
