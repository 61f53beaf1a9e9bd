// Reads and writes compressed files: gzip, zstd, xz, bzip2, and zip archives of one file.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "pipeline/io/file.hpp"

namespace dlx::batch {

class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Waits for at least one byte; returns 0 at the end. Throws std::runtime_error for a damaged file.
  virtual std::size_t read(std::span<char> bytes) = 0;

  /// Whether `read` can go on without more from the file.
  [[nodiscard]] virtual bool has_more() const = 0;

  /// That of a name for such a file, as in ".gz".
  [[nodiscard]] virtual std::string_view extension() const = 0;
};

/// Goes by the file's first bytes. Null if it is not compressed.
std::unique_ptr<Decoder> decoder_for(File& file);

std::unique_ptr<Decoder> zip_decoder(File& file);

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
  virtual void help() {}

  virtual void finish() = 0;
};

struct EncoderOptions {
  std::string path;  ///< Of the output.
  int threads;       ///< How many threads are to compress.
  Emit emit;
};

/// The extension of `path`, in lower case, if it names a compression format; otherwise empty.
std::string_view packing_of_name(std::string_view path);

/// Chooses the format by the path's extension. Returns null if that asks for no compression.
std::unique_ptr<Encoder> encoder_for(EncoderOptions options);

std::unique_ptr<Encoder> gzip_encoder(EncoderOptions options);
std::unique_ptr<Encoder> zstd_encoder(EncoderOptions options);
std::unique_ptr<Encoder> xz_encoder(EncoderOptions options);
std::unique_ptr<Encoder> bzip2_encoder(EncoderOptions options);
std::unique_ptr<Encoder> zip_encoder(EncoderOptions options);

}  // namespace dlx::batch
