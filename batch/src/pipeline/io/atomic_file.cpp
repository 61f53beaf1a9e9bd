#include "pipeline/io/atomic_file.hpp"

#include <sys/stat.h>

#include <array>
#include <atomic>

namespace dlx::batch {
namespace {

/// The drafts that a signal must remove. The command has at most its outputs, a report and a checkpoint.
std::array<std::atomic<const char*>, 8> open_drafts;

void swap_draft(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : open_drafts) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

/// Only root may give a file away; anyone else may still be able to keep its group.
void inherit(const Descriptor& file, const struct stat& older) {
  for (const uid_t owner : {older.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(file.number(), owner, older.st_gid) == 0) break;
  }
  fchmod(file.number(), older.st_mode & 0777);
}

}  // namespace

Draft::Draft(std::filesystem::path target, std::string name)
    : target_(std::move(target)), name_(std::move(name)) {
  struct stat older {};
  replaces_ = stat(target_.c_str(), &older) == 0;
  if (replaces_ && access(target_.c_str(), W_OK) != 0) throw file_error(name_);
  create(replaces_ ? 0600 : 0666);
  if (replaces_) inherit(descriptor_, older);
}

Draft::~Draft() {
  if (path_.empty()) return;
  unlink(path_.c_str());
  forget();
}

void Draft::create(mode_t mode) {
  static std::atomic<unsigned> serial;
  do {
    path_ = target_.parent_path() /
            (".dlx-" + std::to_string(getpid()) + '-' + std::to_string(serial++) + ".part");
    swap_draft(nullptr, path_.c_str());
    descriptor_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (descriptor_.number() >= 0) return;
    forget();
  } while (errno == EEXIST);
  throw file_error(name_);
}

void Draft::forget() {
  swap_draft(path_.c_str(), nullptr);
  path_.clear();
}

void Draft::commit() {
  // An older file gives way only to one that would survive a power cut.
  if (replaces_ && fsync(descriptor_.number()) != 0) throw file_error(name_);
  if (!descriptor_.close() || rename(path_.c_str(), target_.c_str()) != 0) throw file_error(name_);
  forget();
}

void remove_drafts() noexcept {
  for (const std::atomic<const char*>& slot : open_drafts) {
    if (const char* draft = slot.load()) unlink(draft);
  }
}

}  // namespace dlx::batch
