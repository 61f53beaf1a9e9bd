// Writes the records of one chunk back, perhaps changed: as they came, or in another format.
#pragma once

#include <cstddef>
#include <optional>

#include "pipeline/output/formatter.hpp"
#include "text/write.hpp"

namespace dlx::batch {

/// A record to write back.
struct CopyRequest {
  Verdict verdict;
  sudoku::GridView puzzle{};                    ///< Replaces the record's puzzle, unless empty.
  std::span<const text::Replacement> others{};  ///< Changes to the rest of the record.
  std::string_view cause{};
};

class RecordCopier {
 public:
  /// It appends to the text of `formatter`, and reads that formatter's current chunk.
  explicit RecordCopier(Formatter& formatter) : formatter_(formatter) {}
  RecordCopier(const RecordCopier&) = delete;
  RecordCopier& operator=(const RecordCopier&) = delete;

  void begin() { copied_ = 0; }

  /// A malformed record has no index. Records come in the order of the chunk.
  /// Throws RecordError if the output's format cannot hold the record.
  void write(const text::Record& record, std::optional<std::size_t> index, const CopyRequest& copy);

  void finish();

 private:
  [[nodiscard]] const Chunk& chunk() const { return formatter_.chunk(); }
  void convert(const text::Record& record, std::optional<std::size_t> index, const CopyRequest& copy);
  void refuse_data_loss(const text::Record& record, sudoku::PuzzleView puzzle) const;
  void write_up_to(std::size_t offset);

  Formatter& formatter_;
  std::size_t copied_ = 0;  ///< When the text between records is kept, how much of the chunk is written.
  text::Buffer scratch_;
};

}  // namespace dlx::batch
