// Writes the records of one chunk back, perhaps changed: as they came, or in another format.
#pragma once

#include <cstddef>
#include <optional>

#include "output/formatter.hpp"

namespace dlx::batch {

/// A record to write back.
struct Copy {
  Status status;
  sudoku::GridView puzzle{};    ///< Replaces the record's puzzle, unless empty.
  sudoku::GridView solution{};  ///< Replaces its stored solution, unless empty.
  std::string_view cause{};
};

class Copier {
 public:
  /// It adds to the text of `formatter`, and follows its chunk.
  explicit Copier(Formatter& formatter) : formatter_(formatter) {}
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  void begin() { copied_ = 0; }

  /// A malformed record has no index. Records come in the order of the chunk.
  void write(const text::Record& record, std::optional<std::size_t> index, const Copy& copy);

  void finish();

 private:
  [[nodiscard]] const Chunk& chunk() const { return formatter_.chunk(); }
  void convert(const text::Record& record, std::optional<std::size_t> index, const Copy& copy);
  void write_up_to(std::size_t offset);

  Formatter& formatter_;
  std::size_t copied_ = 0;  ///< When editing in place, how many bytes of the chunk have been written.
  text::Buffer scratch_;
};

}  // namespace dlx::batch
