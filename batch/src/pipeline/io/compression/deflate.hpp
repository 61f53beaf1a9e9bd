// What gzip and zip share: the checksum, and the compression of blocks with Deflate.
#pragma once

#include <isa-l/crc.h>

#include <cstdint>
#include <string_view>

#include "pipeline/io/compression/blocks.hpp"

namespace dlx::batch {

/// The length and CRC-32 of uncompressed content.
struct Checksum {
  std::uint64_t size = 0;
  std::uint32_t crc = 0;

  void add(std::string_view bytes) {
    size += bytes.size();
    crc = crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  }
};

/// Each block ends on a byte boundary and refers to nothing before it, so blocks can be concatenated.
class DeflateEncoder : public BlockEncoder {
 protected:
  /// An empty block that is marked as the last. The trailer begins with it.
  static constexpr std::string_view last_block{"\x03\x00", 2};

  DeflateEncoder(const EncoderOptions& options, std::string_view header)
      : BlockEncoder(options, 256 << 10, header) {}

  [[nodiscard]] const Checksum& content() const { return content_; }
  [[nodiscard]] std::uint64_t compressed_size() const { return compressed_size_; }

 private:
  void compress(Block& block) const final;
  std::string_view append(const Block& block) final;

  Checksum content_;
  std::uint64_t compressed_size_ = last_block.size();
};

}  // namespace dlx::batch
