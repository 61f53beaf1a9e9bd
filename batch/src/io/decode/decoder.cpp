// Tells the formats apart, and reads those that are just streams, one after another.
#include "io/decode/decoder.hpp"

#include <algorithm>
#include <array>

#include "io/decode/stream.hpp"
#include "io/zip_format.hpp"

namespace dlx::batch {
namespace {

struct StreamFormat {
  std::string_view name;
  std::string_view extension;
  std::string_view magic;
  std::unique_ptr<Stream> (*open)(Source&);
};

constexpr StreamFormat zstd{"zstd", ".zst", "\x28\xB5\x2F\xFD", open_zstd};
constexpr std::array<StreamFormat, 4> stream_formats{{
    zstd,
    {"gzip", ".gz", "\x1F\x8B", open_gzip},
    {"xz", ".xz", "\xFD\x37zXZ", open_xz},
    {"bzip2", ".bz2", "BZh", open_bzip2},
}};

/// Whatever follows a stream must be another, and whole.
class StreamsDecoder final : public Decoder {
 public:
  StreamsDecoder(File& file, const StreamFormat& format) : source_(file, format.name), format_(format) {}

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

  Source source_;
  const StreamFormat& format_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace

std::unique_ptr<Decoder> decoder_for(File& file) {
  for (const StreamFormat& format : stream_formats) {
    if (file.begins_with(format.magic)) return std::make_unique<StreamsDecoder>(file, format);
  }
  // zstd may begin with a skippable frame, which has any of 16 signatures.
  for (char first = 0x50; first <= 0x5F; ++first) {
    if (file.begins_with(first + std::string("\x2A\x4D\x18"))) {
      return std::make_unique<StreamsDecoder>(file, zstd);
    }
  }
  return file.begins_with(zip::entry) ? zip_decoder(file) : nullptr;
}

}  // namespace dlx::batch
