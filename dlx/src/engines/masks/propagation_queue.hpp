// The items or sums that propagation has yet to look at.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dlx {

/// A queue of small numbers. Adding one that is queued already does nothing, and takes no branch. The element
/// types differ from that of a domain mask, so the compiler knows that a store here changes no mask.
class PropagationQueue {
 public:
  explicit PropagationQueue(std::size_t numbers)
      : waiting_(numbers + 1), taken_(numbers + 1), absent_(numbers, 1) {}
  PropagationQueue(const PropagationQueue&) = delete;
  PropagationQueue& operator=(const PropagationQueue&) = delete;

  [[nodiscard]] bool empty() const { return end_ == waiting_.data(); }

  void add(std::uint32_t number, bool wanted = true) {
    const std::uint16_t is_new = absent_[number] & static_cast<std::uint16_t>(wanted);
    *end_ = number;
    end_ += is_new;
    absent_[number] ^= is_new;
  }

  /// Empties the queue. The view is valid until the next such call, whatever is added meanwhile.
  std::span<const std::uint32_t> take_all() {
    const std::span<const std::uint32_t> all(waiting_.data(), end_);
    for (const std::uint32_t number : all) absent_[number] = 1;
    waiting_.swap(taken_);
    end_ = waiting_.data();
    return all;
  }

 private:
  std::vector<std::uint32_t> waiting_;
  std::vector<std::uint32_t> taken_;
  std::vector<std::uint16_t> absent_;
  std::uint32_t* end_ = waiting_.data();
};

}  // namespace dlx
