#include "cli/report/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "cli/report/numbers.hpp"

namespace dlx::batch {
namespace {

constexpr double redraw_seconds = 0.1;
constexpr std::size_t bar_width = 20;

/// The bar must fit on one line, because a line that wraps cannot be erased.
std::size_t usable_width() {
  winsize window{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col - 1 : 79;
}

void print_raw(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

std::string escape_controls(std::string_view text) {
  std::string shown;
  for (const unsigned char byte : text) {
    // In UTF-8, the controls U+0080 to U+009F take two bytes.
    const bool ends_wide_control = byte >= 0x80 && byte < 0xA0 && shown.ends_with('\xC2');
    if (ends_wide_control) shown.pop_back();
    if (ends_wide_control || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t')) {
      shown += fmt::format("\\u{:04x}", byte);
    } else {
      shown += static_cast<char>(byte);
    }
  }
  return shown;
}

void print_error(std::string_view text) { print_raw(escape_controls(text)); }

ProgressBar::ProgressBar(bool quiet, std::string_view unit)
    : enabled_(!quiet && isatty(STDERR_FILENO) != 0), unit_(unit) {}

double ProgressBar::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool ProgressBar::is_due() const { return enabled_ && seconds() >= drawn_at_ + redraw_seconds; }

void ProgressBar::advance(std::uint64_t count, std::optional<double> fraction) {
  if (!is_due()) return;
  const double now = seconds();
  std::string line = fmt::format("{} {}, {}/s", with_commas(count), unit_, format_rate(count, now));
  if (fraction && *fraction > 0) {
    const double done = std::min(*fraction, 1.0);
    const double left = now * (1 - done) / done;
    line = fmt::format("[{:<{}}] {:3}% {}, {} left",
                       std::string(static_cast<std::size_t>(done * bar_width), '#'), bar_width,
                       static_cast<int>(100 * done), line,
                       left < 59 ? fmt::format("{} s", static_cast<int>(left) + 1) : format_duration(left));
  }
  show(line);
}

void ProgressBar::show(std::string_view line) {
  if (!is_due()) return;
  drawn_at_ = seconds();
  print_raw(fmt::format("\r{}\x1B[K", line.substr(0, usable_width())));
  visible_ = true;
}

void ProgressBar::hide() {
  if (std::exchange(visible_, false)) print_raw("\r\x1B[K");
}

}  // namespace dlx::batch
