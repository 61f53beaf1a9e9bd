// A hidden file that takes the place of another once it is whole.
#pragma once

#include <filesystem>
#include <string>

#include "pipeline/io/descriptor.hpp"

namespace dlx::batch {

/// Errors are std::system_error.
class Draft {
 public:
  /// `target` is no symbolic link. If it exists, its owner and permissions carry over. `name` is for
  /// messages.
  Draft(std::filesystem::path target, std::string name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  /// Removes the file, unless it was committed.
  ~Draft();

  /// Open for writing.
  [[nodiscard]] const Descriptor& descriptor() const { return descriptor_; }

  void commit();

 private:
  void create(mode_t mode);
  void forget();

  std::filesystem::path target_;
  std::string name_;
  std::string path_;
  bool replaces_ = false;
  Descriptor descriptor_;
};

/// Removes every draft that is open. Safe in a signal handler.
void remove_drafts() noexcept;

}  // namespace dlx::batch
