// The table of compression formats, and the decoder for those whose files are a sequence of streams.
#include "pipeline/io/compression/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "pipeline/io/compression/stream.hpp"

namespace dlx::batch {
namespace {

struct Compression {
  std::string_view name;
  std::string_view extension;
  std::string_view magic;
  std::unique_ptr<Encoder> (*make_encoder)(const EncoderOptions&);
  std::unique_ptr<Stream> (*open)(CompressedInput&);  ///< Null for zip, which has a decoder of its own.
};

constexpr Compression zstd{"zstd", ".zst", "\x28\xB5\x2F\xFD", zstd_encoder, open_zstd};
constexpr std::array<Compression, 5> compressions{{
    zstd,
    {"gzip", ".gz", "\x1F\x8B", gzip_encoder, open_gzip},
    {"xz", ".xz", "\xFD\x37zXZ", xz_encoder, open_xz},
    {"bzip2", ".bz2", "BZh", bzip2_encoder, open_bzip2},
    {"zip", ".zip", "PK\x03\x04", zip_encoder, nullptr},
}};

/// Extensions match in any case. Returns null if there is no match.
const Compression* compression_by_extension(std::string_view path) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (const Compression& format : compressions) {
    const std::string_view end = path.substr(path.size() - std::min(path.size(), format.extension.size()));
    if (std::ranges::equal(end, format.extension, {}, lower)) return &format;
  }
  return nullptr;
}

/// Reads concatenated streams. Whatever follows a stream must be padding or another whole stream.
class StreamsDecoder final : public Decoder {
 public:
  StreamsDecoder(File& file, const Compression& format) : source_(file, format.name), format_(format) {}

  std::size_t read(std::span<char> bytes) override {
    std::size_t count = 0;
    while (count == 0 || (count < bytes.size() && has_more())) {
      if (!stream_ && !begin_stream()) break;
      count += stream_->advance(bytes.subspan(count));
      if (stream_->ended()) stream_.reset();
    }
    return count;
  }

  [[nodiscard]] bool has_more() const override {
    return !source_.pending().empty() || (stream_ && stream_->holds_output());
  }

  [[nodiscard]] std::string_view extension() const override { return format_.extension; }

 private:
  /// xz, tapes and some uploads pad a stream with zeros.
  bool begin_stream() {
    while (source_.await(1) && source_.pending()[0] == '\0') source_.consume(1);
    if (!source_.pending().empty()) stream_ = format_.open(source_);
    return stream_ != nullptr;
  }

  CompressedInput source_;
  const Compression& format_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace

std::unique_ptr<Decoder> decoder_for(File& file) {
  for (const Compression& format : compressions) {
    if (!file.begins_with(format.magic)) continue;
    return format.open != nullptr ? std::make_unique<StreamsDecoder>(file, format) : zip_decoder(file);
  }
  // zstd may begin with a skippable frame, which has any of 16 signatures.
  for (char first = 0x50; first <= 0x5F; ++first) {
    if (file.begins_with(first + std::string("\x2A\x4D\x18"))) {
      return std::make_unique<StreamsDecoder>(file, zstd);
    }
  }
  return nullptr;
}

std::string_view compression_extension(std::string_view path) {
  const Compression* format = compression_by_extension(path);
  return format != nullptr ? format->extension : "";
}

std::unique_ptr<Encoder> encoder_for(const EncoderOptions& options) {
  const Compression* format = compression_by_extension(options.path);
  return format != nullptr ? format->make_encoder(options) : nullptr;
}

}  // namespace dlx::batch
