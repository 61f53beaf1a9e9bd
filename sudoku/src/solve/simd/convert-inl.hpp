// Grids to boards and back: sixteen cells at a time where there are vectors, and the rest one by one.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

inline constexpr int vector_cells = HWY_TARGET == HWY_SCALAR ? 0 : 80;

/// By digit, with the blank first.
alignas(16) inline constexpr std::uint8_t low_digits_of[16]{0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0};

HWY_INLINE void grid_to_board(const Digit* HWY_RESTRICT givens, LaneBoard board) {
  std::memset(board.strip(strip_count - 1), 0, strip_width);
#if HWY_TARGET != HWY_SCALAR
  const hn::Full128<std::uint8_t> bytes;
#pragma GCC unroll 5
  for (int cell = 0; cell < vector_cells; cell += 16) {
    const auto digits = hn::LoadU(bytes, givens + cell);
    hn::Store(hn::TableLookupBytes(hn::Load(bytes, low_digits_of), digits), bytes, &board[cell]);
    std::uint8_t nines[8];  // StoreMaskBits may write this many.
    hn::StoreMaskBits(bytes, hn::Or(digits == hn::Zero(bytes), digits == hn::Set(bytes, 9)), nines);
    std::memcpy(&board[nines_byte + cell / 8], nines, 2);
  }
#endif
  for (int cell = vector_cells; cell < cell_count; ++cell) {
    board[cell] = low_digits_of[givens[cell]];
    board[nines_byte + cell / 8] |= (givens[cell] % 9 == 0 ? 1 : 0) << cell % 8;
  }
}

/// Each cell has one candidate, so a cell with no low digit holds 9.
HWY_INLINE void board_to_grid(LaneBoard board, Digit* HWY_RESTRICT solution) {
#if HWY_TARGET != HWY_SCALAR
  alignas(16) static constexpr std::uint8_t by_low_nibble[16]{9, 1, 2, 9, 3, 9, 9, 9, 4};
  alignas(16) static constexpr std::uint8_t by_high_nibble[16]{9, 5, 6, 9, 7, 9, 9, 9, 8};
  const hn::Full128<std::uint8_t> bytes;
#pragma GCC unroll 5
  for (int cell = 0; cell < vector_cells; cell += 16) {
    const auto bits = hn::Load(bytes, &board[cell]);
    const auto low = hn::TableLookupBytes(hn::Load(bytes, by_low_nibble), bits & hn::Set(bytes, 15));
    const auto high = hn::TableLookupBytes(hn::Load(bytes, by_high_nibble), hn::ShiftRight<4>(bits));
    hn::StoreU(hn::Min(low, high), bytes, solution + cell);
  }
#endif
  for (int cell = vector_cells; cell < cell_count; ++cell) {
    solution[cell] = static_cast<Digit>(std::countr_zero(board[cell] | 0x100U) + 1);
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
