// Output that appears whole or not at all.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/codecs.hpp"
#include "io/descriptor.hpp"

namespace dlx::batch {

/// A regular file is written as a draft beside its place; devices and pipes are written directly.
/// Every error is a std::runtime_error that names the file.
class Output {
 public:
  /// "-" is standard output. The extension of any other path may ask for compression.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  [[nodiscard]] bool is_terminal() const;

  /// Unbuffered, so give it large pieces.
  void write(std::string_view bytes);

  /// Puts the file in its place. Without this call, the draft is removed.
  void commit();

 private:
  void open_draft(const std::string& path);
  void discard_draft();

  std::string name_;
  std::string target_;
  std::string draft_;
  bool replaces_ = false;
  Descriptor descriptor_;
  std::unique_ptr<Encoder> encoder_;
};

/// Removes the draft of every open Output. Safe in a signal handler.
void remove_drafts() noexcept;

}  // namespace dlx::batch
