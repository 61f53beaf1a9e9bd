// Grids in a caller's array.
#pragma once

#include <dlx/sudoku/grid.hpp>

#include "arrays.hpp"

namespace dlx::python {

using sudoku::Digit;

/// The size of grid that an array's shape stands for. Raises ValueError if there is none, or a doubt.
int size_of_grids(py::handle array);

/// A C-contiguous array of any integer type, in the machine's byte order. An array of bytes is not copied.
class Digits {
 public:
  struct Shape {
    bool lone;  ///< One grid, without an axis that counts them.
    std::size_t count;
  };

  /// Raises ValueError for a shape that does not fit `size`, and for a wider value that is no digit.
  /// Bytes are left to `check`, since the engines refuse them anyway and another pass would show.
  Digits(py::handle array, const char* name, int size);

  [[nodiscard]] std::span<const Digit> all() const;
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] py::handle array() const { return memory_.array(); }

  /// Raises ValueError with the index of the first value that is no digit, if there is one.
  void check() const;

 private:
  template <class Unsigned>
  void check(std::span<Unsigned> values) const;
  template <class Unsigned>
  void narrow();

  Memory memory_;
  const char* name_;
  int size_;
  Shape shape_{};
  std::vector<Digit> narrowed_;
};

}  // namespace dlx::python
