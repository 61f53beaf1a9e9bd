#include "io/encode/encoder.hpp"

#include <filesystem>

#include "io/encode/blocks.hpp"

namespace dlx::batch {

std::unique_ptr<Encoder> encoder_for(const std::string& path, int threads, Emit emit) {
  const auto in_blocks = [&](std::unique_ptr<BlockFormat> format) {
    return block_encoder(std::move(format), threads, std::move(emit));
  };
  if (path.ends_with(".gz")) return in_blocks(gzip_format());
  if (path.ends_with(".zip")) return in_blocks(zip_format(std::filesystem::path(path).stem()));
  if (path.ends_with(".xz")) return in_blocks(xz_format());
  if (path.ends_with(".bz2")) return in_blocks(bzip2_format());
  if (path.ends_with(".zst")) return zstd_encoder(threads, std::move(emit));
  return nullptr;
}

}  // namespace dlx::batch
