// Compressed streams, in both directions.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/file.hpp"

namespace dlx::batch {

class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Waits for at least one byte; returns 0 at the end. Throws std::runtime_error for a damaged stream.
  virtual std::size_t read(std::span<char> bytes) = 0;

  /// Whether `read` can go on without more from the file.
  [[nodiscard]] virtual bool has_more() const = 0;
};

/// zlib reads gzip, because libarchive does not verify its checksum.
std::unique_ptr<Decoder> decode_gzip(File& file);

/// zstd, xz or bzip2.
std::unique_ptr<Decoder> decode_stream(File& file);

/// A zip archive of one file.
std::unique_ptr<Decoder> decode_zip(File& file);

class Encoder {
 public:
  virtual ~Encoder() = default;
  virtual void write(std::string_view bytes) = 0;
  virtual void finish() = 0;
};

/// Compresses to `descriptor` as the extension of `path` asks; null if it asks for nothing.
std::unique_ptr<Encoder> encode_for_name(const std::string& path, int descriptor);

}  // namespace dlx::batch
