// Compressed output. Its bytes depend on the content alone: not on the threads, nor on how it is handed in.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace dlx::batch {

/// Receives the compressed bytes in order, one call at a time, on any thread.
using Emit = std::function<void(std::string_view)>;

/// Without `finish`, what it has emitted is a stream that every reader finds to be cut off.
class Encoder {
 public:
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  /// Takes a copy, and leaves the compressing for `help` unless too much is waiting. One call at a time.
  virtual void write(std::string_view bytes) = 0;

  /// Compresses what is waiting. Any number of threads may call it, beside `write`.
  virtual void help() = 0;

  virtual void finish() = 0;
};

/// Goes by the extension of `path`; null if that asks for no compression. `threads` will come to help.
std::unique_ptr<Encoder> encoder_for(const std::string& path, int threads, Emit emit);

std::unique_ptr<Encoder> zstd_encoder(int threads, Emit emit);

}  // namespace dlx::batch
