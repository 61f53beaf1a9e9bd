// The table of compression formats, and the decoder for those whose files are a sequence of streams.
#include "pipeline/io/compression/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace dlx::batch {
namespace {

struct Compression {
  std::string_view name;
  std::string_view extension;
  std::string_view magic;
  std::unique_ptr<Encoder> (*make_encoder)(const EncoderOptions&);
  Stream (*open)(CompressedInput&);  ///< Null for zip, which has a decoder of its own.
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

/// Returns null if the file is not compressed.
const Compression* compression_by_content(File& file) {
  for (const Compression& format : compressions) {
    if (file.begins_with(format.magic)) return &format;
  }
  // zstd may begin with a skippable frame, which has any of 16 signatures.
  for (char first = 0x50; first <= 0x5F; ++first) {
    if (file.begins_with(first + std::string("\x2A\x4D\x18"))) return &zstd;
  }
  return nullptr;
}

/// Reads concatenated streams. Whatever follows a stream must be padding or another whole stream.
class StreamsDecoder final : public Decoder {
 public:
  StreamsDecoder(File& file, const Compression& format) : Decoder(file, format.name), format_(format) {}

  std::size_t read(std::span<char> bytes) override {
    std::size_t count = 0;
    while (count == 0 || (count < bytes.size() && has_more())) {
      if (!stream_ && !begin_stream()) break;
      count += advance(bytes.subspan(count));
    }
    return count;
  }

 private:
  bool begin_stream() {
    source_.skip_padding();
    if (!source_.pending().empty()) stream_ = format_.open(source_);
    return stream_ != nullptr;
  }

  const Compression& format_;
};

}  // namespace

std::unique_ptr<Decoder> decoder_for(File& file) {
  const Compression* format = compression_by_content(file);
  if (format == nullptr) return nullptr;
  return format->open != nullptr ? std::make_unique<StreamsDecoder>(file, *format) : zip_decoder(file);
}

std::string_view compression_of(File& file) {
  const Compression* format = compression_by_content(file);
  return format != nullptr ? format->extension : "";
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
