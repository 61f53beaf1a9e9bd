// Standard error: messages, and the progress bar.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// Writes control characters as "\u001b", so that text from a file cannot send commands to the terminal.
std::string escape_controls(std::string_view text);

/// Writes to standard error, with control characters escaped. A failed write is ignored.
void print_error(std::string_view text);

/// A line that is redrawn in place. It appears only on a terminal, and only once a run has taken a moment.
class ProgressBar final : public ProgressObserver {
 public:
  /// `unit` is what is counted, in the plural.
  ProgressBar(bool quiet, std::string_view unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() override { hide(); }

  void advance(std::uint64_t count, std::optional<double> fraction) override;

  /// Draws these words in place of a bar.
  void show(std::string_view line);

  /// Erases the bar until it is next drawn.
  void hide() override;

  [[nodiscard]] double seconds() const;

 private:
  [[nodiscard]] bool is_due() const;

  bool enabled_;
  std::string_view unit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double drawn_at_ = 0;
  bool visible_ = false;
};

}  // namespace dlx::batch
