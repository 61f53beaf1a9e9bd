// Compresses in parallel, for formats in which separately compressed blocks can be concatenated.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/io/compression/formats.hpp"
#include "text/buffer.hpp"

namespace dlx::batch {

/// One block before and after compression. Later blocks reuse its memory.
struct Block {
  sudoku::text::Buffer plain;
  sudoku::text::Buffer compressed;
};

/// Cuts the content into blocks, lets any thread compress them, and emits them in order.
/// Block `n` lives in slot `n % slots`, and the counters keep `emitted_ <= claimed_ <= filled_`.
class BlockEncoder : public Encoder {
 public:
  void write(std::string_view bytes) final {
    while (!bytes.empty()) {
      sudoku::text::Buffer& plain = slot(filled_).block.plain;
      const std::string_view part = bytes.substr(0, block_size_ - plain.size());
      plain << part;
      bytes.remove_prefix(part.size());
      if (plain.size() == block_size_) submit(slots_.size() - 1);
    }
  }

  void compress_pending() final {
    std::unique_lock lock(mutex_);
    while (claimed_ < filled_) compress_next(lock);
  }

  void finish() final {
    if (slot(filled_).block.plain.size() > 0) submit(0);
    wait_for_room(0);
    emit_(trailer());
  }

 protected:
  /// `block_size` is the uncompressed size of every block but the last.
  BlockEncoder(const EncoderOptions& options, std::size_t block_size, std::string_view header)
      : block_size_(block_size),
        emit_(options.emit),
        slots_(2 * static_cast<std::size_t>(options.threads) + 2) {
    emit_(header);
  }

  /// Fills in `compressed`, which is empty. Safe on any thread.
  virtual void compress(Block& block) const = 0;

  // These return the bytes of the file after its header: `append` for each block in order, and then
  // `trailer`.
  virtual std::string_view append(const Block& block) = 0;
  virtual std::string trailer() = 0;

 private:
  struct Slot {
    Block block;
    bool is_compressed = false;
  };

  Slot& slot(std::size_t number) { return slots_[number % slots_.size()]; }

  void submit(std::size_t most_in_flight) {
    {
      const std::lock_guard lock(mutex_);
      ++filled_;
    }
    wait_for_room(most_in_flight);
  }

  /// Compresses blocks itself when it can, so it makes progress even if no other thread does.
  void wait_for_room(std::size_t most_in_flight) {
    std::unique_lock lock(mutex_);
    while (!failure_ && filled_ - emitted_ > most_in_flight) {
      claimed_ < filled_ ? compress_next(lock) : progress_.wait(lock);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  void compress_next(std::unique_lock<std::mutex>& lock) {
    const std::size_t number = claimed_++;
    unlocked(lock, [&] { compress(slot(number).block); });
    slot(number).is_compressed = true;
    if (number == emitted_) emit_compressed(lock);
  }

  /// Called by the thread that has compressed the oldest block. Only one block is the oldest, so only one
  /// thread emits at a time.
  void emit_compressed(std::unique_lock<std::mutex>& lock) {
    while (slot(emitted_).is_compressed) {
      Slot& oldest = slot(emitted_);
      unlocked(lock, [&] { emit_(append(oldest.block)); });
      oldest.block.plain.clear();
      oldest.block.compressed.clear();
      oldest.is_compressed = false;
      ++emitted_;
      progress_.notify_all();
    }
  }

  /// Runs `task` without the lock. A failure must wake the writer too, which would otherwise wait forever for
  /// this block.
  template <class Task>
  void unlocked(std::unique_lock<std::mutex>& lock, const Task& task) {
    lock.unlock();
    try {
      task();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      progress_.notify_all();
      throw;
    }
    lock.lock();
  }

  std::size_t block_size_;
  Emit emit_;
  std::vector<Slot> slots_;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::size_t filled_ = 0;  ///< Only the writer changes it, so the writer may read it without the lock.
  std::size_t claimed_ = 0;
  std::size_t emitted_ = 0;
  std::exception_ptr failure_;
};

}  // namespace dlx::batch
