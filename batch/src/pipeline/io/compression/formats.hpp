// Reads and writes compressed files: gzip, zstd, xz, bzip2, and zip archives of one file.
#pragma once

#include "pipeline/io/compression/stream.hpp"

namespace dlx::batch {

/// Reads concatenated streams. Whatever follows a stream must be padding or another whole stream.
class Decoder {
 public:
  Decoder(File& file, std::string_view format, Stream (*open)(CompressedInput&))
      : source_(file, format), open_(open) {}

  /// Waits for at least one byte; returns 0 at the end. Throws std::runtime_error for a damaged file.
  std::size_t read(std::span<char> bytes);

  /// Whether `read` can go on without more from the file.
  [[nodiscard]] bool has_more() const { return holds_output_ || !source_.pending().empty(); }

 private:
  CompressedInput source_;
  Stream (*open_)(CompressedInput&);
  Stream stream_;              ///< Null between streams.
  bool holds_output_ = false;  ///< The bytes that the stream has consumed may still give more output.
};

/// Chooses the format by the file's first bytes. Returns null if the file is not compressed.
std::unique_ptr<Decoder> decoder_for(File& file);

/// The usual extension of the file's compression format, such as ".gz"; empty if it is not compressed.
std::string_view compression_of(File& file);

/// Receives the compressed bytes in order, one call at a time, on any thread.
using Emit = std::function<void(std::string_view)>;

/// The compressed bytes depend only on the content: not on the thread count, nor on how it is divided among
/// calls of `write`. Until `finish`, any reader finds the output to be cut off.
class Encoder {
 public:
  virtual ~Encoder() = default;

  /// Copies the bytes, and leaves them for other threads to compress unless too many wait. One call at a
  /// time.
  virtual void write(std::string_view bytes) = 0;

  /// Compresses what is waiting. Any number of threads may call it, even during `write`. It does nothing for
  /// a library that has its own threads.
  virtual void compress_pending() {}

  virtual void finish() = 0;
};

struct EncoderOptions {
  std::string path;  ///< Of the output.
  int threads;       ///< How many threads are to compress.
  Emit emit;
};

/// The extension of `path`, in lower case, if it names a compression format; otherwise empty.
std::string_view compression_extension(std::string_view path);

/// Chooses the format by the path's extension. Returns null if that asks for no compression.
std::unique_ptr<Encoder> encoder_for(const EncoderOptions& options);

std::unique_ptr<Encoder> gzip_encoder(const EncoderOptions& options);
std::unique_ptr<Encoder> zstd_encoder(const EncoderOptions& options);
std::unique_ptr<Encoder> xz_encoder(const EncoderOptions& options);
std::unique_ptr<Encoder> bzip2_encoder(const EncoderOptions& options);
std::unique_ptr<Encoder> zip_encoder(const EncoderOptions& options);

}  // namespace dlx::batch
