// The content of a compressed file: gzip, zstd, xz, bzip2, or a zip archive of one file.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "io/file.hpp"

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

}  // namespace dlx::batch
