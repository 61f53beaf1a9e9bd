// A line on standard error that is redrawn in place, on a terminal only, and the text that it makes way for.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// With its control characters spelt out, lest a terminal obey them.
std::string escape_controls(std::string_view text);

/// Writes to standard error, and escapes what the text quotes. A failure is not worth ending a run for.
void print_error(std::string_view text);

/// It first appears once a run has taken a moment.
class ProgressBar final : public Observer {
 public:
  /// `unit` is what is counted, in the plural.
  ProgressBar(bool quiet, std::string_view unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() override { make_way(); }

  void advance(std::uint64_t count, std::optional<double> fraction) override;

  /// Draws these words in place of a bar.
  void show(std::string_view line);

  /// Erases the bar until it is next drawn.
  void make_way() override;

  [[nodiscard]] double seconds() const;

 private:
  bool is_due();
  void draw(std::string_view line);

  bool enabled_;
  std::string_view unit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double drawn_at_ = 0;
  bool visible_ = false;
};

}  // namespace dlx::batch
