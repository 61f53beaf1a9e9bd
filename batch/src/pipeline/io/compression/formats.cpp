// The table of compression formats, and the decoder that reads them all.
#include "pipeline/io/compression/formats.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace dlx::batch {
namespace {

/// All empty for a file that is not compressed.
struct Compression {
  std::string_view name;
  std::string_view extension;
  std::string_view magic;
  std::unique_ptr<Encoder> (*make_encoder)(const EncoderOptions&);
  Stream (*open)(CompressedInput&);
};

constexpr Compression zstd{"zstd", ".zst", "\x28\xB5\x2F\xFD", zstd_encoder, open_zstd};
constexpr std::array<Compression, 5> compressions{{
    zstd,
    {"gzip", ".gz", "\x1F\x8B", gzip_encoder, open_gzip},
    {"xz", ".xz", "\xFD\x37zXZ", xz_encoder, open_xz},
    {"bzip2", ".bz2", "BZh", bzip2_encoder, open_bzip2},
    {"zip", ".zip", "PK\x03\x04", zip_encoder, open_zip},
}};

/// Extensions match in any case.
Compression compression_by_extension(std::string_view path) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (const Compression& format : compressions) {
    const std::string_view end = path.substr(path.size() - std::min(path.size(), format.extension.size()));
    if (std::ranges::equal(end, format.extension, {}, lower)) return format;
  }
  return {};
}

Compression compression_by_content(File& file) {
  for (const Compression& format : compressions) {
    if (file.begins_with(format.magic)) return format;
  }
  // zstd may begin with a skippable frame, which has any of 16 signatures.
  for (char first = 0x50; first <= 0x5F; ++first) {
    if (file.begins_with(first + std::string("\x2A\x4D\x18"))) return zstd;
  }
  return {};
}

}  // namespace

std::size_t Decoder::read(std::span<char> bytes) {
  std::size_t count = 0;
  while (count == 0 || (count < bytes.size() && has_more())) {
    if (!stream_) {
      source_.skip_padding();
      if (source_.pending().empty()) break;
      stream_ = open_(source_);
    }
    if (!holds_output_) source_.peek(1);
    const auto [written, ends_stream] = stream_(bytes.subspan(count));
    count += written;
    holds_output_ = !ends_stream && count == bytes.size();
    if (ends_stream) stream_ = nullptr;
  }
  return count;
}

std::unique_ptr<Decoder> decoder_for(File& file) {
  const Compression format = compression_by_content(file);
  return format.name.empty() ? nullptr : std::make_unique<Decoder>(file, format.name, format.open);
}

std::string_view compression_of(File& file) { return compression_by_content(file).extension; }

std::string_view compression_extension(std::string_view path) {
  return compression_by_extension(path).extension;
}

std::unique_ptr<Encoder> encoder_for(const EncoderOptions& options) {
  const Compression format = compression_by_extension(options.path);
  return format.name.empty() ? nullptr : format.make_encoder(options);
}

}  // namespace dlx::batch
