// Compresses in parallel, for formats in which separately compressed blocks can be concatenated.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "pipeline/io/compression/formats.hpp"
#include "text/buffer.hpp"

namespace dlx::batch {

/// One block before and after compression. Later blocks reuse its memory.
struct Block {
  sudoku::text::Buffer plain;
  sudoku::text::Buffer compressed;
};

class BlockFormat {
 public:
  virtual ~BlockFormat() = default;

  /// The uncompressed size of every block but the last.
  [[nodiscard]] virtual std::size_t block_size() const = 0;

  /// Fills in `compressed`, which is empty. Safe on any thread.
  virtual void compress(Block& block) const = 0;

  // These return the bytes of the file, and are called in this order, with `append` once for each block.
  virtual std::string header() = 0;
  virtual std::string_view append(const Block& block) = 0;
  virtual std::string trailer() = 0;
};

std::unique_ptr<Encoder> block_encoder(std::unique_ptr<BlockFormat> format, EncoderOptions options);

}  // namespace dlx::batch
