// What gzip and zip share. Each block ends on a byte and refers to nothing before it, so blocks simply follow
// one another.
#pragma once

#include "io/checksum.hpp"
#include "io/encode/blocks.hpp"

namespace dlx::batch {

/// The lowest `width` bytes of `number`, the lowest first.
std::string little_endian_bytes(std::uint64_t number, int width);

class DeflateFormat : public BlockFormat {
 public:
  [[nodiscard]] std::size_t block_size() const final { return 256 << 10; }
  void pack(Block& block) const final;
  std::string_view join(const Block& block) final;

 protected:
  /// An empty block that is marked as the last. The trailer begins with it.
  static constexpr std::string_view last_block{"\x03\x00", 2};

  [[nodiscard]] const Checksum& content() const { return content_; }
  [[nodiscard]] std::uint64_t packed_size() const { return packed_size_; }

 private:
  Checksum content_;
  std::uint64_t packed_size_ = last_block.size();
};

}  // namespace dlx::batch
