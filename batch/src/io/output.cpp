// Writes a draft, and renames it into place.
#include "io/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>

namespace dlx::batch {
namespace {

/// The drafts that a signal must remove. The command has at most its output, a report and a checkpoint.
std::array<std::atomic<const char*>, 8> open_drafts;

void swap_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : open_drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

bool names_a_descriptor(const std::string& path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

}  // namespace

Output::Output(const std::string& path) : name_(path == "-" ? "standard output" : path) {
  struct stat status {};
  replaces_ = stat(path.c_str(), &status) == 0;
  if (path == "-" || path == "/dev/stdout") {
    descriptor_ = Descriptor(dup(STDOUT_FILENO));
  } else if (replaces_ && (!S_ISREG(status.st_mode) || names_a_descriptor(path))) {
    descriptor_ = Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else if (!replaces_ || access(path.c_str(), W_OK) == 0) {
    open_draft(path);
    if (replaces_) fchmod(descriptor_.number(), status.st_mode & 0777);
  }
  if (descriptor_.number() < 0) throw file_error(name_);
  descriptor_.widen_pipe();
  try {
    encoder_ = encode_for_name(path, descriptor_.number());
  } catch (...) {
    discard_draft();
    throw;
  }
}

Output::~Output() { discard_draft(); }

void Output::open_draft(const std::string& path) {
  static std::atomic<unsigned> serial;
  std::error_code ignored;
  // A link stays a link: the file that it points to is replaced.
  const std::filesystem::path target =
      replaces_ ? std::filesystem::canonical(path, ignored) : std::filesystem::path(path);
  target_ = target;
  do {
    const std::string name = ".dlx-" + std::to_string(getpid()) + '-' + std::to_string(serial++) + ".part";
    draft_ = target.parent_path() / name;
    swap_draft(nullptr, draft_.c_str());
    descriptor_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (descriptor_.number() >= 0) return;
    swap_draft(draft_.c_str(), nullptr);
    draft_.clear();
  } while (errno == EEXIST);
}

void Output::discard_draft() {
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  swap_draft(draft_.c_str(), nullptr);
  draft_.clear();
}

bool Output::is_terminal() const { return isatty(descriptor_.number()) != 0; }

void Output::write(std::string_view bytes) {
  if (encoder_ && !bytes.empty()) return encoder_->write(bytes);
  while (!bytes.empty()) {
    const ssize_t count =
        uninterrupted([&] { return ::write(descriptor_.number(), bytes.data(), bytes.size()); });
    if (count < 0 && errno != EAGAIN) throw file_error(name_);
    pollfd request{descriptor_.number(), POLLOUT, 0};
    if (count < 0) poll(&request, 1, -1);  // The parent left the descriptor non-blocking.
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

void Output::commit() {
  if (encoder_) encoder_->finish();
  // An older file gives way only to one that would survive a power cut.
  if (replaces_ && !draft_.empty() && fsync(descriptor_.number()) != 0) throw file_error(name_);
  if (!descriptor_.close()) throw file_error(name_);
  if (draft_.empty()) return;
  if (rename(draft_.c_str(), target_.c_str()) != 0) throw file_error(name_);
  swap_draft(draft_.c_str(), nullptr);
  draft_.clear();
}

void remove_drafts() noexcept {
  for (const std::atomic<const char*>& slot : open_drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
}

}  // namespace dlx::batch
