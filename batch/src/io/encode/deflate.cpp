// Deflate by ISA-L, and gzip around it (RFC 1952).
#include "io/encode/deflate.hpp"

#include <isa-l/igzip_lib.h>

#include <array>
#include <stdexcept>

namespace dlx::batch {
namespace {

struct Deflater {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
};

class GzipFormat final : public DeflateFormat {
 public:
  /// It has no name and no time.
  std::string header() override { return {"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10}; }

  std::string trailer() override {
    return std::string(last_block) + little_endian_bytes(content().crc, 4) +
           little_endian_bytes(content().size, 4);
  }
};

}  // namespace

std::string little_endian_bytes(std::uint64_t number, int width) {
  std::string bytes;
  for (; width > 0; --width, number >>= 8) bytes += static_cast<char>(number);
  return bytes;
}

void DeflateFormat::pack(Block& block) const {
  const auto deflater = std::make_unique_for_overwrite<Deflater>();
  isal_zstream& stream = deflater->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = deflater->tables.data();
  stream.level_buf_size = deflater->tables.size();
  stream.flush = FULL_FLUSH;
  stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(block.plain.view().data()));
  stream.avail_in = static_cast<std::uint32_t>(block.plain.size());
  stream.avail_out = stream.avail_in + 1024;  // What does not shrink is stored, at five bytes for 64 KiB.
  stream.next_out = reinterpret_cast<std::uint8_t*>(block.packed.extend(stream.avail_out));
  if (isal_deflate_stateless(&stream) != COMP_OK) {
    throw std::runtime_error("ISA-L could not compress a block");
  }
  block.packed.truncate(stream.total_out);
}

std::string_view DeflateFormat::join(const Block& block) {
  content_.add(block.plain.view());
  packed_size_ += block.packed.size();
  return block.packed.view();
}

std::unique_ptr<BlockFormat> gzip_format() { return std::make_unique<GzipFormat>(); }

}  // namespace dlx::batch
