// Output that appears whole or not at all.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/io/atomic_file.hpp"
#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/descriptor.hpp"

namespace dlx::batch {

/// Bytes whose offset in the output file is fixed, but which have not been written yet.
struct Piece {
  std::string_view bytes{};
  std::uint64_t offset = 0;
};

/// A regular file is written as a draft beside its place; devices, pipes and descriptors are written
/// directly. Every error of the file is a std::runtime_error that names it.
class Output {
 public:
  /// "-" is standard output. The extension of any other path may ask for compression.
  /// `threads` is how many will call `deliver`.
  explicit Output(const std::string& path, int threads = 1);

  [[nodiscard]] bool is_terminal() const;

  /// Unbuffered, so give it large pieces.
  void write(std::string_view bytes) { deliver(post(bytes)); }

  /// The part of a write that must come in turn. The bytes must last until the piece is delivered.
  [[nodiscard]] Piece post(std::string_view bytes);

  /// The rest, which for a file or for compressed output is nearly all. Safe on any thread, and in any order.
  void deliver(const Piece& piece);

  /// Puts the file in its place. Without this call, the draft is removed and a compressed stream stays
  /// unfinished.
  void commit();

 private:
  void open(const std::string& path);
  void write_in_order(std::string_view bytes);

  std::string name_;
  std::optional<Draft> draft_;
  Descriptor stream_;                 ///< Where there is no draft.
  std::unique_ptr<Encoder> encoder_;  ///< Null unless the output is compressed.
  std::uint64_t size_ = 0;            ///< For an uncompressed regular file: the offset of the next write.
};

}  // namespace dlx::batch
