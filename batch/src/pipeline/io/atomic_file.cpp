#include "pipeline/io/atomic_file.hpp"

#include <sys/stat.h>

#include <array>
#include <atomic>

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

/// Only root may set the owner, but anyone else may still be able to set the group.
void copy_ownership(const Descriptor& file, const struct stat& older) {
  for (const uid_t owner : {older.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(file.number(), owner, older.st_gid) == 0) break;
  }
  fchmod(file.number(), older.st_mode & 0777);
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path target, std::string name)
    : target_(std::move(target)), name_(std::move(name)) {
  struct stat older {};
  replaces_ = stat(target_.c_str(), &older) == 0;
  if (replaces_ && access(target_.c_str(), W_OK) != 0) throw file_error(name_);
  create(replaces_ ? 0600 : 0666);
  if (replaces_) copy_ownership(descriptor_, older);
}

AtomicFile::~AtomicFile() {
  if (path_.empty()) return;
  unlink(path_.c_str());
  unregister();
}

void AtomicFile::create(mode_t mode) {
  static std::atomic<unsigned> serial;
  do {
    path_ = target_.parent_path() /
            (".dlx-" + std::to_string(getpid()) + '-' + std::to_string(serial++) + ".part");
    replace_registered_path(nullptr, path_.c_str());
    descriptor_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (descriptor_.number() >= 0) return;
    unregister();
  } while (errno == EEXIST);
  throw file_error(name_);
}

void AtomicFile::unregister() {
  replace_registered_path(path_.c_str(), nullptr);
  path_.clear();
}

void AtomicFile::commit() {
  // An existing file is replaced only by one that would survive a power cut.
  if (replaces_ && fsync(descriptor_.number()) != 0) throw file_error(name_);
  if (!descriptor_.close() || rename(path_.c_str(), target_.c_str()) != 0) throw file_error(name_);
  unregister();
}

void remove_temporary_files() noexcept {
  for (const std::atomic<const char*>& slot : temporary_paths) {
    if (const char* path = slot.load()) unlink(path);
  }
}

}  // namespace dlx::batch
