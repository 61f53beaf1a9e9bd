// One bzip2 stream. Each block is packed as a stream of its own, and then cut out of it:
//
//   "BZh9" | block: a mark (48 bits), its CRC (32), codes | the end mark (48) | CRC of CRCs (32) | 0 to 7
//   zeros
//
// Blocks do not end on bytes. Whole streams could follow one another as they are, but then a cut between two
// would go unseen, and some readers stop after the first.
#include <bzlib.h>

#include <bit>
#include <stdexcept>

#include "io/encode/blocks.hpp"

namespace dlx::batch {
namespace {

class Bzip2Format final : public BlockFormat {
 public:
  /// bzip2's first step may lengthen this by a quarter, and it must still be within 900 kB.
  [[nodiscard]] std::size_t block_size() const override { return 700 << 10; }

  void pack(Block& block) const override {
    const std::string_view plain = block.plain.view();
    auto size = static_cast<unsigned>(plain.size() + plain.size() / 100 + 600);
    char* packed = block.packed.extend(size);
    const int result =
        BZ2_bzBuffToBuffCompress(packed, &size, const_cast<char*>(plain.data()), plain.size(), 9, 0, 0);
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    if (result != BZ_OK) throw std::runtime_error("libbz2 could not compress a block");
    block.packed.truncate(size);
  }

  std::string header() override { return "BZh9"; }

  std::string_view join(const Block& block) override {
    const std::string_view stream = block.packed.view().substr(header().size());
    crc_ = std::rotl(crc_, 1) ^ static_cast<std::uint32_t>(bits_at(stream, mark_bits, crc_bits));
    std::size_t end = 8 * stream.size() - mark_bits - crc_bits;
    while (bits_at(stream, end, mark_bits) != end_mark) --end;

    bytes_.clear();
    for (const char byte : stream.substr(0, end / 8)) put(static_cast<unsigned char>(byte), 8);
    put(bits_at(stream, end - end % 8, end % 8), end % 8);
    return bytes_;
  }

  std::string trailer() override {
    bytes_.clear();
    put(end_mark, mark_bits);
    put(crc_, crc_bits);
    put(0, 7);
    return bytes_;
  }

 private:
  static constexpr std::uint64_t end_mark = 0x177245385090;
  static constexpr std::size_t mark_bits = 48;
  static constexpr std::size_t crc_bits = 32;

  /// The highest bit of a byte comes first.
  static std::uint64_t bits_at(std::string_view bytes, std::size_t begin, std::size_t count) {
    std::uint64_t bits = 0;
    for (std::size_t bit = begin; bit < begin + count; ++bit) {
      bits = bits << 1 | (static_cast<unsigned char>(bytes[bit / 8]) >> (7 - bit % 8) & 1);
    }
    return bits;
  }

  void put(std::uint64_t bits, std::size_t count) {
    spare_ = spare_ << count | bits;
    for (spare_count_ += count; spare_count_ >= 8; spare_count_ -= 8) {
      bytes_ += static_cast<char>(spare_ >> (spare_count_ - 8));
    }
  }

  std::uint32_t crc_ = 0;
  std::string bytes_;
  std::uint64_t spare_ = 0;  ///< Its lowest `spare_count_` bits wait to fill a byte.
  std::size_t spare_count_ = 0;
};

}  // namespace

std::unique_ptr<BlockFormat> bzip2_format() { return std::make_unique<Bzip2Format>(); }

}  // namespace dlx::batch
