// Finds the rows of a matrix. Where there are brackets, they say where a row ends; otherwise lines do.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/lines.hpp"

namespace dlx {

struct MatrixRow {
  Line written;  ///< The whole line if the row has one to itself, and otherwise the row alone.
  std::string_view entries;
};

class MatrixRows {
 public:
  /// The text of `lines` must outlive the rows. Throws ParseError for brackets that make no matrix.
  explicit MatrixRows(std::span<const Line> lines);
  MatrixRows(const MatrixRows&) = delete;
  MatrixRows& operator=(const MatrixRows&) = delete;

  [[nodiscard]] std::span<const MatrixRow> all() const { return rows_; }

 private:
  void scan(const Line& line);
  void open_list(std::size_t line, char bracket);
  void close_list(std::size_t line, char bracket, bool ends_input);
  void add_flat(const Line& line);
  void add_bracketed();

  std::span<const Line> lines_;
  std::string open_;          ///< The brackets that are not yet closed, outermost first.
  std::vector<Line> pieces_;  ///< Line by line, the innermost open list, if no list has closed within it.
  std::size_t lists_closed_ = 0;
  std::deque<std::string> joined_;  ///< The text of rows that span lines.
  std::vector<MatrixRow> rows_;
};

}  // namespace dlx
