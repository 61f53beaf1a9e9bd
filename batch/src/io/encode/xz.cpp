// One xz stream of many blocks, with the index of them at its end.
#include <lzma.h>

#include <array>
#include <stdexcept>

#include "io/encode/blocks.hpp"

namespace dlx::batch {
namespace {

void check_xz(lzma_ret result) {
  if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
  if (result != LZMA_OK) throw std::runtime_error("liblzma could not compress a block");
}

std::uint8_t* as_xz_bytes(char* bytes) { return reinterpret_cast<std::uint8_t*>(bytes); }

class XzFormat final : public BlockFormat {
 public:
  XzFormat() {
    if (!index_) throw std::bad_alloc();
    flags_.check = LZMA_CHECK_CRC64;
  }

  /// Packing takes twelve times this much memory.
  [[nodiscard]] std::size_t block_size() const override { return 1 << 20; }

  void pack(Block& block) const override {
    lzma_options_lzma options{};
    lzma_lzma_preset(&options, LZMA_PRESET_DEFAULT);
    options.dict_size = static_cast<std::uint32_t>(block_size());
    std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
    lzma_block description{};
    description.check = LZMA_CHECK_CRC64;
    description.filters = filters.data();

    const std::string_view plain = block.plain.view();
    const std::size_t room = lzma_block_buffer_bound(plain.size());
    std::size_t size = 0;
    check_xz(lzma_block_buffer_encode(&description, nullptr,
                                      reinterpret_cast<const std::uint8_t*>(plain.data()), plain.size(),
                                      as_xz_bytes(block.packed.extend(room)), &size, room));
    block.packed.truncate(size);
    block.note = lzma_block_unpadded_size(&description);
  }

  std::string header() override {
    std::string bytes(LZMA_STREAM_HEADER_SIZE, '\0');
    check_xz(lzma_stream_header_encode(&flags_, as_xz_bytes(bytes.data())));
    return bytes;
  }

  std::string_view join(const Block& block) override {
    check_xz(lzma_index_append(index_.get(), nullptr, block.note, block.plain.size()));
    return block.packed.view();
  }

  std::string trailer() override {
    flags_.backward_size = lzma_index_size(index_.get());
    std::string bytes(flags_.backward_size + LZMA_STREAM_HEADER_SIZE, '\0');
    std::size_t size = 0;
    check_xz(lzma_index_buffer_encode(index_.get(), as_xz_bytes(bytes.data()), &size, bytes.size()));
    check_xz(lzma_stream_footer_encode(&flags_, as_xz_bytes(&bytes[size])));
    return bytes;
  }

 private:
  lzma_stream_flags flags_{};
  std::unique_ptr<lzma_index, void (*)(lzma_index*)> index_{
      lzma_index_init(nullptr), [](lzma_index* index) { lzma_index_end(index, nullptr); }};
};

}  // namespace

std::unique_ptr<BlockFormat> xz_format() { return std::make_unique<XzFormat>(); }

}  // namespace dlx::batch
