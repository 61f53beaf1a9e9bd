// Cuts the content into blocks, lets any thread pack them, and emits them in order.
#include "pipeline/io/compression/blocks.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <vector>

namespace dlx::batch {
namespace {

/// Block `n` lives in slot `n % slots`, and the counters keep `emitted_ <= claimed_ <= filled_`.
class BlockEncoder final : public Encoder {
 public:
  BlockEncoder(std::unique_ptr<BlockFormat> format, EncoderOptions options)
      : format_(std::move(format)),
        emit_(std::move(options.emit)),
        slots_(2 * static_cast<std::size_t>(options.threads) + 2) {
    emit_(format_->header());
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      sudoku::text::Buffer& plain = slot(filled_).block.plain;
      const std::string_view part = bytes.substr(0, format_->block_size() - plain.size());
      plain << part;
      bytes.remove_prefix(part.size());
      if (plain.size() == format_->block_size()) hand_in(slots_.size() - 1);
    }
  }

  void help() override {
    std::unique_lock lock(mutex_);
    while (claimed_ < filled_) pack_next(lock);
  }

  void finish() override {
    if (slot(filled_).block.plain.size() > 0) hand_in(0);
    wait_for_room(0);
    emit_(format_->trailer());
  }

 private:
  struct Slot {
    Block block;
    bool is_packed = false;
  };

  Slot& slot(std::size_t number) { return slots_[number % slots_.size()]; }

  void hand_in(std::size_t most_in_flight) {
    {
      const std::lock_guard lock(mutex_);
      ++filled_;
    }
    wait_for_room(most_in_flight);
  }

  /// It packs blocks itself rather than wait, so it needs no helper.
  void wait_for_room(std::size_t most_in_flight) {
    std::unique_lock lock(mutex_);
    while (!failure_ && filled_ - emitted_ > most_in_flight) {
      claimed_ < filled_ ? pack_next(lock) : progress_.wait(lock);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  void pack_next(std::unique_lock<std::mutex>& lock) {
    const std::size_t number = claimed_++;
    unlocked(lock, [&] { format_->pack(slot(number).block); });
    slot(number).is_packed = true;
    if (number == emitted_) emit_packed(lock);
  }

  /// For the thread that has packed the oldest block. While it emits one, no other is the oldest.
  void emit_packed(std::unique_lock<std::mutex>& lock) {
    while (slot(emitted_).is_packed) {
      Slot& oldest = slot(emitted_);
      unlocked(lock, [&] { emit_(format_->join(oldest.block)); });
      oldest.block.plain.clear();
      oldest.block.packed.clear();
      oldest.is_packed = false;
      ++emitted_;
      progress_.notify_all();
    }
  }

  /// After a failure the oldest block would never go, so the writer must hear of it too.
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

  std::unique_ptr<BlockFormat> format_;
  Emit emit_;
  std::vector<Slot> slots_;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::size_t filled_ = 0;  ///< Only the writer changes it, so the writer may read it without the lock.
  std::size_t claimed_ = 0;
  std::size_t emitted_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Encoder> block_encoder(std::unique_ptr<BlockFormat> format, EncoderOptions options) {
  return std::make_unique<BlockEncoder>(std::move(format), std::move(options));
}

}  // namespace dlx::batch
