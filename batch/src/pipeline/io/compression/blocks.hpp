// Compresses in parallel, for formats in which separately compressed blocks can be concatenated.
#pragma once

#include <isa-l/crc.h>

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

/// The length and CRC-32 of uncompressed content.
struct Checksum {
  std::uint64_t size = 0;
  std::uint32_t crc = 0;

  void add(std::string_view bytes) {
    size += bytes.size();
    crc = crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  }
};

/// Makes the end of a file, from its content and the total size of its compressed blocks.
using Trailer = std::function<std::string(const Checksum& content, std::uint64_t compressed_size)>;

struct BlockFormat {
  std::size_t block_size;  ///< The uncompressed size of every block but the last.
  /// Fills in `compressed`, which is empty. Safe on any thread.
  void (*compress)(std::string_view plain, sudoku::text::Buffer& compressed);
  std::string header;
  Trailer trailer;
};

/// What gzip and zip share: one Deflate stream, between a header and a trailer.
std::unique_ptr<Encoder> deflate_encoder(const EncoderOptions& options, std::string header, Trailer trailer);

/// Cuts the content into blocks, lets any thread compress them, and emits them in order.
/// Block `n` lives in slot `n % slots`, and the counters keep `emitted_ <= claimed_ <= filled_`.
class BlockEncoder final : public Encoder {
 public:
  BlockEncoder(const EncoderOptions& options, BlockFormat format)
      : format_(std::move(format)),
        emit_(options.emit),
        slots_(2 * static_cast<std::size_t>(options.threads) + spare_slots) {
    emit_(format_.header);
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      sudoku::text::Buffer& plain = slot(filled_).plain;
      const std::string_view part = bytes.substr(0, format_.block_size - plain.size());
      plain << part;
      bytes.remove_prefix(part.size());
      if (plain.size() == format_.block_size) submit(slots_.size() - 1);
    }
  }

  void compress_pending() override {
    std::unique_lock lock(mutex_);
    while (claimed_ < filled_) compress_next(lock);
  }

  void finish() override {
    submit(0);
    emit_(format_.trailer(content_, compressed_size_));
  }

 private:
  /// Room for the output of one chunk, so that `write`, which threads call in turn, seldom has to compress.
  static constexpr std::size_t spare_slots = 4;

  /// One block before and after compression. Later blocks reuse its memory.
  struct Slot {
    sudoku::text::Buffer plain;
    sudoku::text::Buffer compressed;
    bool is_compressed = false;
  };

  Slot& slot(std::size_t number) { return slots_[number % slots_.size()]; }

  /// Hands on the block that is being filled, unless it is empty, and waits for room. Meanwhile it compresses
  /// blocks itself, so it makes progress even if no other thread does.
  void submit(std::size_t most_in_flight) {
    std::unique_lock lock(mutex_);
    if (slot(filled_).plain.size() > 0) ++filled_;
    while (!failure_ && filled_ - emitted_ > most_in_flight) {
      claimed_ < filled_ ? compress_next(lock) : progress_.wait(lock);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  void compress_next(std::unique_lock<std::mutex>& lock) {
    const std::size_t number = claimed_++;
    unlocked(lock, [&] { format_.compress(slot(number).plain.view(), slot(number).compressed); });
    slot(number).is_compressed = true;
    // The thread that has compressed the oldest block emits, so only one thread emits at a time.
    if (number != emitted_) return;
    while (slot(emitted_).is_compressed) {
      Slot& oldest = slot(emitted_);
      unlocked(lock, [&] {
        content_.add(oldest.plain.view());
        emit_(oldest.compressed.view());
      });
      compressed_size_ += oldest.compressed.size();
      oldest.plain.clear();
      oldest.compressed.clear();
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

  BlockFormat format_;
  Emit emit_;
  std::vector<Slot> slots_;
  Checksum content_;  ///< Of the blocks that have been emitted.
  std::uint64_t compressed_size_ = 0;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::size_t filled_ = 0;  ///< Only the writer changes it, so the writer may read it without the lock.
  std::size_t claimed_ = 0;
  std::size_t emitted_ = 0;
  std::exception_ptr failure_;
};

}  // namespace dlx::batch
