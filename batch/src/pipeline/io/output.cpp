#include "pipeline/io/output.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <string>
#include <utility>

#include "pipeline/io/paths.hpp"

namespace dlx::batch {
namespace {

/// The files that a signal handler must remove. The command has at most its outputs, a report and a
/// checkpoint.
std::array<std::atomic<const char*>, 8> temporary_paths;

void replace_registered_path(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : temporary_paths) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void unregister(std::string& path) {
  replace_registered_path(path.c_str(), nullptr);
  path.clear();
}

/// Only root may set the owner, but anyone else may still be able to set the group.
void copy_ownership(const Descriptor& file, const struct stat& older) {
  for (const uid_t owner : {older.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(file.number(), owner, older.st_gid) == 0) break;
  }
  fchmod(file.number(), older.st_mode & 0777);
}

}  // namespace

void remove_temporary_files() noexcept {
  for (const std::atomic<const char*>& slot : temporary_paths) {
    if (const char* path = slot.load()) unlink(path);
  }
}

// It delegates to another constructor so that the destructor runs even if this one throws.
Output::Output(const std::string& path, int threads) : Output() {
  name_ = path == "-" ? "standard output" : path;
  if (const Destination destination = destination_of(path); destination.is_file) {
    target_ = destination.path;
    struct stat older {};
    replaces_ = stat(target_.c_str(), &older) == 0;
    if (replaces_ && access(target_.c_str(), W_OK) != 0) throw file_error(name_);
    create_temporary_file(replaces_ ? 0600 : 0666);
    if (replaces_) copy_ownership(descriptor_, older);
  } else {
    // A copy of a descriptor shares its position with whoever else writes there.
    descriptor_ = Descriptor(destination.descriptor ? fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0)
                                                    : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (descriptor_.number() < 0) throw file_error(name_);
    descriptor_.enlarge_pipe_buffer();
  }
  encoder_ = encoder_for({path, threads, [this](std::string_view bytes) { write_all(bytes); }});
}

Output::~Output() {
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  unregister(temporary_);
}

void Output::create_temporary_file(mode_t mode) {
  static std::atomic<unsigned> serial;
  do {
    temporary_ = std::filesystem::path(target_).parent_path() /
                 (".dlx-" + std::to_string(getpid()) + '-' + std::to_string(serial++) + ".part");
    replace_registered_path(nullptr, temporary_.c_str());
    descriptor_ = Descriptor(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (descriptor_.number() >= 0) return;
    unregister(temporary_);
  } while (errno == EEXIST);
  throw file_error(name_);
}

PendingWrite Output::begin_write(std::string_view bytes) {
  if (!target_.empty() && !encoder_) return {bytes, std::exchange(size_, size_ + bytes.size())};
  encoder_ ? encoder_->write(bytes) : write_all(bytes);
  return {};
}

void Output::finish_write(const PendingWrite& pending) {
  encoder_ ? encoder_->compress_pending() : write_all(pending.bytes, pending.offset);
}

/// Without an offset, it writes at the descriptor's position.
void Output::write_all(std::string_view bytes, std::optional<std::uint64_t> offset) {
  const int file = descriptor_.number();
  for (std::size_t done = 0; done < bytes.size();) {
    const std::string_view rest = bytes.substr(done);
    const ssize_t count = offset ? pwrite(file, rest.data(), rest.size(), static_cast<off_t>(*offset + done))
                                 : ::write(file, rest.data(), rest.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) throw file_error(name_);
    pollfd request{file, POLLOUT, 0};
    if (count < 0) poll(&request, 1, -1);  // The parent may have left the descriptor non-blocking.
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
}

void Output::commit() {
  if (encoder_) encoder_->finish();
  // An existing file is replaced only by one that would survive a power cut.
  if (replaces_ && fsync(descriptor_.number()) != 0) throw file_error(name_);
  if (!descriptor_.close()) throw file_error(name_);
  if (target_.empty()) return;
  if (rename(temporary_.c_str(), target_.c_str()) != 0) throw file_error(name_);
  unregister(temporary_);
}

}  // namespace dlx::batch
