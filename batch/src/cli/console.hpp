// What the command shows on standard error: messages, progress and the closing summary.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

/// Writes to standard error. A failure there is not worth ending a run for.
void print_error(std::string_view text);

/// "1,234,567".
std::string with_commas(std::uint64_t number);

/// "4.2 ms", "1.25 s", "3 min 20 s", "2 h 05 min".
std::string format_duration(double seconds);

/// A line that is redrawn in place, on a terminal only. It first appears once a run has taken a moment.
class ProgressBar final : public Observer {
 public:
  /// `unit` is what is counted, in the plural.
  ProgressBar(bool quiet, std::string_view unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() override { make_way(); }

  void advance(std::uint64_t count, std::optional<double> fraction) override;

  /// Erases the bar until it is next drawn.
  void make_way() override;

  [[nodiscard]] double seconds() const;

 private:
  bool enabled_;
  std::string_view unit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double drawn_at_ = 0;
  bool visible_ = false;
};

/// Runs the job with messages, progress and the closing summary. Unless the job has no input or the options
/// name some, it reads `arguments.inputs()`.
Summary run_in_console(const Job& job, Options options, const Arguments& arguments);

inline int exit_code(const Summary& summary) { return summary.faults == 0 ? exit_fine : exit_faults; }

}  // namespace dlx::batch
