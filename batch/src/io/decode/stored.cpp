// A zip entry that is not compressed.
#include <algorithm>

#include "io/decode/stream.hpp"
#include "io/zip_format.hpp"

namespace dlx::batch {
namespace {

class StoredStream final : public Stream {
 public:
  StoredStream(Source& source, std::optional<std::uint64_t> size) : Stream(source), size_(size) {}

 private:
  Step decode(std::span<char> out) override {
    const std::size_t ahead =
        size_ ? std::min<std::uint64_t>(*size_ - copied_, out.size()) : surely_content();
    const std::size_t count = source().pending().copy(out.data(), std::min(ahead, out.size()));
    source().consume(count);
    copied_ += count;
    return {count, ahead == 0};
  }

  /// An entry that was written to a pipe ends where a descriptor gives the size so far.
  std::size_t surely_content() {
    const std::string_view ahead = source().peek(12);  // The signature, the CRC and the size.
    if (ahead.starts_with(zip::descriptor) && little_endian(ahead.substr(8)) == (copied_ & UINT32_MAX)) {
      return 0;
    }
    const std::string_view pending = source().pending();
    return std::min(pending.find(zip::descriptor, 1), pending.size() - zip::descriptor.size());
  }

  std::optional<std::uint64_t> size_;
  std::uint64_t copied_ = 0;
};

}  // namespace

std::unique_ptr<Stream> open_stored(Source& source, std::optional<std::uint64_t> size) {
  return std::make_unique<StoredStream>(source, size);
}

}  // namespace dlx::batch
