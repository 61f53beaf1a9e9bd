// Reads gzip, of one member or several.
#include <zlib.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "io/codecs.hpp"

namespace dlx::batch {
namespace {

class GzipDecoder final : public Decoder {
 public:
  explicit GzipDecoder(File& file) : file_(file) {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  }
  GzipDecoder(const GzipDecoder&) = delete;
  GzipDecoder& operator=(const GzipDecoder&) = delete;
  ~GzipDecoder() override { inflateEnd(&stream_); }

  std::size_t read(std::span<char> bytes) override {
    stream_.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream_.avail_out = static_cast<uInt>(bytes.size());
    while (stream_.avail_out == bytes.size()) {
      if (!has_more() && !refill()) break;
      inflate_some();
    }
    return bytes.size() - stream_.avail_out;
  }

  [[nodiscard]] bool has_more() const override { return stream_.avail_in > 0 || holds_output_; }

 private:
  bool refill() {
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = static_cast<uInt>(file_.read(input_));
    if (stream_.avail_in == 0 && in_member_) {
      throw std::runtime_error(file_.name() + ": the gzip data is cut off");
    }
    return stream_.avail_in > 0;
  }

  void inflate_some() {
    // Tapes and some uploads pad the last member with zeros.
    for (; !in_member_ && stream_.avail_in > 0 && *stream_.next_in == 0; --stream_.avail_in) {
      ++stream_.next_in;
    }
    if (!has_more()) return;
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      const char* cause = stream_.msg != nullptr ? stream_.msg : zError(result);
      throw std::runtime_error(file_.name() + ": the gzip data is corrupt (" + cause + ")");
    }
    in_member_ = result != Z_STREAM_END;
    holds_output_ = in_member_ && stream_.avail_out == 0;
    if (!in_member_) inflateReset(&stream_);
  }

  File& file_;
  z_stream stream_{};
  std::vector<char> input_ = std::vector<char>(65536);
  bool in_member_ = true;
  bool holds_output_ = false;
};

}  // namespace

std::unique_ptr<Decoder> decode_gzip(File& file) { return std::make_unique<GzipDecoder>(file); }

}  // namespace dlx::batch
