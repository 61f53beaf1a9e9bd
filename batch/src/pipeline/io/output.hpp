// An output file or stream, compressed if its name asks for that. A file appears whole or not at all.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/file.hpp"

namespace dlx::batch {

/// Bytes whose offset in the output file is fixed, but which have not been written yet.
struct PendingWrite {
  std::string_view bytes{};
  std::uint64_t offset = 0;
};

/// A regular file is replaced atomically; devices, pipes and descriptors are written directly.
/// Every error is a std::runtime_error that names the output.
class Output {
 public:
  /// "-" is standard output. The extension of any other path may ask for compression.
  /// `threads` is how many will call `finish_write`.
  explicit Output(const std::string& path, int threads = 1);
  ~Output();

  [[nodiscard]] bool is_terminal() const { return isatty(descriptor_.number()) != 0; }
  [[nodiscard]] bool shows_colour() const {
    const char* no_colour = std::getenv("NO_COLOR");
    return is_terminal() && (no_colour == nullptr || *no_colour == '\0');
  }

  /// Unbuffered, so write much at a time.
  void write(std::string_view bytes) { finish_write(begin_write(bytes)); }

  /// The first half of a write. Calls must come one at a time, in the order of the output. It writes to a
  /// stream, copies for the compressor, or fixes an offset in a file. The bytes must last until
  /// `finish_write`.
  [[nodiscard]] PendingWrite begin_write(std::string_view bytes);

  /// The second half, which does the slow work: writing to a file, or compressing. Safe on any thread, and in
  /// any order.
  void finish_write(const PendingWrite& pending);

  /// Puts the file in its place. Without this call, no file appears and a compressed stream stays unfinished.
  void commit();

 private:
  Output() = default;
  void create_temporary_file(mode_t mode);
  void write_all(std::string_view bytes, std::optional<std::uint64_t> offset = {});

  std::string name_;
  std::string target_;     ///< Set for a regular file: its path, with symbolic links followed.
  std::string temporary_;  ///< The hidden file that holds its content until `commit` renames it.
  bool replaces_ = false;  ///< The target exists, and its owner and permissions carry over.
  Descriptor descriptor_;
  std::unique_ptr<Encoder> encoder_;  ///< Null unless the output is compressed.
  std::uint64_t size_ = 0;            ///< For an uncompressed regular file: the offset of the next write.
};

inline void write_whole_output(const std::string& path, std::string_view content) {
  Output output(path);
  output.write(content);
  output.commit();
}

/// Removes the temporary file of every open Output. Safe in a signal handler.
void remove_temporary_files() noexcept;

}  // namespace dlx::batch
