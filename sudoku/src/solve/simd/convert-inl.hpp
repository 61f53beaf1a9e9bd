// Grids to boards and back: sixteen cells at a time where there are vectors, and the rest one by one.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

template <Shape S>
inline constexpr int vector_cells = HWY_TARGET == HWY_SCALAR ? 0 : S.cells / 16 * 16;

/// By digit, with the blank first. A shuffle reads 16 as the blank, so that digit needs a further step.
template <int Size>
alignas(16) inline constexpr std::uint8_t low_digits_of[17]{
    (1 << std::min(Size, low_digits)) - 1, 1, 2, 4, 8, 16, 32, 64, 128};

template <Shape S>
HWY_INLINE void grid_to_board(const Digit* HWY_RESTRICT givens, LaneBoard board) {
  for (int strip = vector_cells<S> / strip_width; strip < S.strips(); ++strip) {
    std::memset(board.strip(strip), 0, strip_width);
  }
#if HWY_TARGET != HWY_SCALAR
  const hn::Full128<std::uint8_t> bytes;
  for (int cell = 0; cell < vector_cells<S>; cell += 16) {
    const auto digits = hn::LoadU(bytes, givens + cell);
    const auto index = S.size < 16 ? digits : hn::Min(digits, hn::Set(bytes, 15));
    hn::Store(hn::TableLookupBytes(hn::Load(bytes, low_digits_of<S.size>), index), bytes, &board[cell]);
    for (int digit = low_digits; digit < S.size; ++digit) {
      std::uint8_t bits[8];  // StoreMaskBits may write this many.
      hn::StoreMaskBits(bytes, hn::Or(digits == hn::Zero(bytes), digits == hn::Set(bytes, digit + 1)), bits);
      for (int byte = 0; byte < 2; ++byte) board[S.bitmap(digit) + cell / 8 + byte] = bits[byte];
    }
  }
#endif
  for (int cell = vector_cells<S>; cell < S.cells; ++cell) {
    board[cell] = low_digits_of<S.size>[givens[cell]];
  }
  for (int digit = low_digits; digit < S.size; ++digit) {
    for (int first = vector_cells<S>; first < S.cells; first += 8) {
      std::uint8_t bits = 0;
      for (int cell = first; cell < std::min(first + 8, S.cells); ++cell) {
        bits |= (givens[cell] == blank || givens[cell] == digit + 1 ? 1 : 0) << (cell - first);
      }
      board[S.bitmap(digit) + first / 8] = bits;
    }
  }
}

template <Shape S>
HWY_INLINE void remove_candidate(LaneBoard board, int cell, int digit) {
  const bool is_low = digit < low_digits;
  board[is_low ? cell : S.bitmap(digit) + cell / 8] &= ~(1U << (is_low ? digit : cell % 8));
}

/// Each cell has one candidate, so a cell with no low digit holds 9 unless a later bitmap has it.
template <Shape S>
HWY_INLINE void board_to_grid(LaneBoard board, Digit* HWY_RESTRICT solution) {
#if HWY_TARGET != HWY_SCALAR
  alignas(16) static constexpr std::uint8_t by_low_nibble[16]{9, 1, 2, 9, 3, 9, 9, 9, 4};
  alignas(16) static constexpr std::uint8_t by_high_nibble[16]{9, 5, 6, 9, 7, 9, 9, 9, 8};
  const hn::Full128<std::uint8_t> bytes;
  for (int cell = 0; cell < vector_cells<S>; cell += 16) {
    const auto bits = hn::Load(bytes, &board[cell]);
    const auto low = hn::TableLookupBytes(hn::Load(bytes, by_low_nibble), bits & hn::Set(bytes, 15));
    const auto high = hn::TableLookupBytes(hn::Load(bytes, by_high_nibble), hn::ShiftRight<4>(bits));
    auto digits = hn::Min(low, high);
    for (int digit = low_digits + 1; digit < S.size; ++digit) {
      const int byte = S.bitmap(digit) + cell / 8;
      const std::uint8_t bitmap[8]{board[byte], board[byte + 1]};  // LoadMaskBits may read this many.
      digits = hn::IfThenElse(hn::LoadMaskBits(bytes, bitmap), hn::Set(bytes, digit + 1), digits);
    }
    hn::StoreU(digits, bytes, solution + cell);
  }
#endif
  for (int cell = vector_cells<S>; cell < S.cells; ++cell) {
    solution[cell] = static_cast<Digit>(std::countr_zero(board[cell] | 0x100U) + 1);
    for (int digit = low_digits + 1; digit < S.size; ++digit) {
      if ((board[S.bitmap(digit) + cell / 8] >> cell % 8 & 1) != 0) solution[cell] = digit + 1;
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
