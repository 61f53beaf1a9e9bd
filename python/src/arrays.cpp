#include "arrays.hpp"

#include <algorithm>
#include <dlx/sudoku/rules.hpp>

namespace dlx::python {
namespace {

/// How an array of this shape holds grids of one size, if it does.
std::optional<DigitArray::Shape> shape_for(std::span<const Py_ssize_t> shape, int size) {
  const bool is_square = shape.size() >= 2 && shape.back() == size && shape[shape.size() - 2] == size;
  if (!is_square && (shape.empty() || shape.back() != size * size)) return std::nullopt;
  const std::size_t outer_axes = shape.size() - (is_square ? 2 : 1);
  if (outer_axes > 1) return std::nullopt;
  return DigitArray::Shape{outer_axes == 0, outer_axes == 0 ? 1 : static_cast<std::size_t>(shape[0])};
}

}  // namespace

int size_of_grids(py::handle array) {
  const ArrayBuffer buffer(array);
  const auto shape = buffer.shape();
  if (shape.size() == 2 && shape[0] == 16 && shape[1] == 16) {
    raise_value_error(
        "shape (16, 16) may be one 16x16 puzzle or sixteen of 4x4: give rules=Rules(16) or Rules(4)");
  }
  for (int size = sudoku::Rules::max_size; size >= sudoku::Rules::min_size; --size) {
    if (shape_for(shape, size)) return size;
  }
  raise_value_error("puzzles must have a shape such as (N, 81), (N, 9, 9), (81,) or (9, 9), not {}",
                    array.attr("shape"));
}

DigitArray::DigitArray(py::handle array, const char* name, int size)
    : buffer_(array), name_(name), size_(size) {
  const std::optional<Shape> shape = shape_for(buffer_.shape(), size);
  if (!shape) {
    raise_value_error("{0} of shape {1} cannot be read as {2}x{2} grids; check the shape and `rules`", name,
                      array.attr("shape"), size);
  }
  shape_ = *shape;
  // Read as unsigned, a negative number is too large, so one comparison finds both faults.
  if (buffer_.item_size() == 2) narrow<std::uint16_t>();
  if (buffer_.item_size() == 4) narrow<std::uint32_t>();
  if (buffer_.item_size() == 8) narrow<std::uint64_t>();
}

template <class Unsigned>
void DigitArray::narrow() {
  const std::span<Unsigned> values = buffer_.as<Unsigned>();
  check(values);
  narrowed_.assign(values.begin(), values.end());
}

template <class Unsigned>
void DigitArray::check(std::span<Unsigned> values) const {
  const auto most = static_cast<Unsigned>(size_);
  Unsigned highest = 0;
  for (const Unsigned value : values) highest = std::max(highest, value);  // Unlike a search, it vectorises.
  if (highest <= most) return;
  const auto fault = std::ranges::find_if(values, [&](Unsigned value) { return value > most; });
  py::module_::import("dlx._input").attr("raise_not_a_digit")(name_, array(), fault - values.begin());
}

void DigitArray::check() const {
  if (buffer_.item_size() == 1) check(buffer_.as<Digit>());
}

std::span<const Digit> DigitArray::all() const {
  if (buffer_.item_size() == 1) return buffer_.as<Digit>();
  return narrowed_;
}

}  // namespace dlx::python
