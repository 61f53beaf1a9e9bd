// Draws the progress bar and words the summary.
#include "cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace dlx::batch {
namespace {

constexpr double redraw_seconds = 0.1;
constexpr std::size_t bar_width = 20;

std::string rate(std::uint64_t count, double seconds) {
  const double per_second = static_cast<double>(count) / std::max(seconds, 1e-6);
  return per_second < 10 ? fmt::format("{:.2g}", per_second)
                         : with_commas(static_cast<std::uint64_t>(per_second));
}

/// A line that wrapped could not be erased.
std::size_t usable_width() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col - 1 : 79;
}

std::string summarise(const Summary& summary, double seconds) {
  std::vector<std::pair<std::string, std::uint64_t>> statuses(summary.statuses.begin(),
                                                              summary.statuses.end());
  std::stable_sort(statuses.begin(), statuses.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string line = fmt::format("{} record{} in {}", with_commas(summary.records),
                                 summary.records == 1 ? "" : "s", format_duration(seconds));
  if (summary.records > 1) line += fmt::format(" ({} a second)", rate(summary.records, seconds));
  for (const auto& status : statuses) {
    line += fmt::format("{} {} {}", &status == statuses.data() ? ':' : ',', with_commas(status.second),
                        status.first);
  }
  return line + '\n';
}

}  // namespace

void print_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string format_duration(double seconds) {
  if (seconds < 1) return fmt::format("{:.1f} ms", 1000 * seconds);
  if (seconds < 60) return fmt::format("{:.2f} s", seconds);
  const auto whole = static_cast<std::uint64_t>(std::min(seconds, 1e18));
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", with_commas(whole / 3600), whole / 60 % 60);
}

ProgressBar::ProgressBar(bool quiet, std::string_view unit)
    : enabled_(!quiet && isatty(STDERR_FILENO) != 0), unit_(unit) {}

double ProgressBar::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void ProgressBar::advance(std::uint64_t count, std::optional<double> fraction) {
  if (!enabled_) return;
  const double now = seconds();
  if (now < drawn_at_ + redraw_seconds) return;
  drawn_at_ = now;
  std::string line = fmt::format("{} {}, {}/s", with_commas(count), unit_, rate(count, now));
  if (fraction && *fraction > 0) {
    const double done = std::min(*fraction, 1.0);
    const double left = now * (1 - done) / done;
    line = fmt::format("[{:<{}}] {:3}% {}, {} left",
                       std::string(static_cast<std::size_t>(done * bar_width), '#'), bar_width,
                       static_cast<int>(100 * done), line,
                       left < 59 ? fmt::format("{} s", static_cast<int>(left) + 1) : format_duration(left));
  }
  print_error(fmt::format("\r{}\x1B[K", line.substr(0, usable_width())));
  visible_ = true;
}

void ProgressBar::make_way() {
  if (std::exchange(visible_, false)) print_error("\r\x1B[K");
}

Summary run_in_console(const Job& job, Options options, const Arguments& arguments) {
  if (!job.items && options.inputs.empty()) options.inputs = arguments.inputs();
  const bool quiet = arguments.has("quiet");
  const bool is_typed =
      std::count(options.inputs.begin(), options.inputs.end(), "-") > 0 && isatty(STDIN_FILENO) != 0;
  ProgressBar bar(quiet || is_typed, "records");
  options.on_message = [&](std::string_view message) {
    bar.make_way();
    print_error(fmt::format("{}\n", message));
  };
  Summary summary = run(job, options, &bar);
  if (summary.faults > Results::max_messages) {
    options.on_message(fmt::format("... and {} more", with_commas(summary.faults - Results::max_messages)));
  }
  bar.make_way();
  if (!quiet) print_error(summarise(summary, bar.seconds()));
  return summary;
}

}  // namespace dlx::batch
