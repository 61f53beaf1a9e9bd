// Replaces a file atomically: the content goes to a hidden temporary file, which is renamed once it is
// complete.
#pragma once

#include <filesystem>
#include <string>

#include "pipeline/io/descriptor.hpp"

namespace dlx::batch {

/// Errors are std::system_error.
class AtomicFile {
 public:
  /// `target` must not be a symbolic link. If it exists, its owner and permissions carry over. `name` is for
  /// messages.
  AtomicFile(std::filesystem::path target, std::string name);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Removes the temporary file, unless it was committed.
  ~AtomicFile();

  /// Open for writing.
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

  void commit();

 private:
  void create(mode_t mode);
  void unregister();

  std::filesystem::path target_;
  std::string name_;
  std::string path_;
  bool replaces_ = false;
  Descriptor descriptor_;
};

/// Removes the temporary file of every open AtomicFile. Safe in a signal handler.
void remove_temporary_files() noexcept;

}  // namespace dlx::batch
