// Formats in which blocks that were compressed apart can be joined into one ordinary stream.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "pipeline/io/compression/formats.hpp"
#include "text/buffer.hpp"

namespace dlx::batch {

/// Its memory is reused.
struct Block {
  sudoku::text::Buffer plain;
  sudoku::text::Buffer packed;
};

class BlockFormat {
 public:
  virtual ~BlockFormat() = default;

  /// Of every block but the last.
  [[nodiscard]] virtual std::size_t block_size() const = 0;

  /// Fills in `packed`, which is empty. Safe on any thread.
  virtual void pack(Block& block) const = 0;

  // These give the bytes of the file, in order.
  virtual std::string header() = 0;
  virtual std::string_view join(const Block& block) = 0;
  virtual std::string trailer() = 0;
};

std::unique_ptr<Encoder> block_encoder(std::unique_ptr<BlockFormat> format, EncoderOptions options);

}  // namespace dlx::batch
