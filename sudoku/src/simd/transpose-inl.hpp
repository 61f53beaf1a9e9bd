// Turns boards into a sheet and back: first the bytes are transposed, then the bits within them.
//
// Lane l is bit l % 8 of byte l / 8 of a plane. A group is the lanes that share a bit position, and a column
// is a vector with the same byte of each board of a group.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

inline constexpr int group_count = 8;
inline constexpr int strip_width = 16;  ///< Boards are taken this many bytes at a time.

HWY_INLINE std::uint8_t* strip_of(Board* const* group, int member, int offset) {
  return reinterpret_cast<std::uint8_t*>(group[group_count * member]) + offset;
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void load_columns(Board* const* group, int offset, Plane (&columns)[strip_width]) {
  for (int byte = 0; byte < strip_width; ++byte) {
    std::uint64_t column = 0;
    for (int member = 0; member < 8; ++member) {
      column |= std::uint64_t{strip_of(group, member, offset)[byte]} << 8 * member;
    }
    columns[byte] = hn::Set(PlaneTag(), column);
  }
}

HWY_INLINE void store_columns(Plane (&columns)[strip_width], Board* const* group, int offset) {
  for (int member = 0; member < 8; ++member) {
    for (int byte = 0; byte < strip_width; ++byte) {
      strip_of(group, member, offset)[byte] = hn::GetLane(columns[byte]) >> 8 * member;
    }
  }
}

#else

/// Transposes the 16x16 bytes in each 128-bit half: four perfect shuffles swap row and column numbers.
HWY_INLINE void transpose_bytes(Plane (&rows)[strip_width]) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
#pragma GCC unroll 4
  for (int shuffle = 0; shuffle < 4; ++shuffle) {
    Plane mixed[strip_width];
#pragma GCC unroll 8
    for (int row = 0; row < 8; ++row) {
      const auto upper = hn::BitCast(bytes, rows[row]);
      const auto lower = hn::BitCast(bytes, rows[row + 8]);
      mixed[2 * row] = hn::BitCast(PlaneTag(), hn::InterleaveLower(bytes, upper, lower));
      mixed[2 * row + 1] = hn::BitCast(PlaneTag(), hn::InterleaveUpper(bytes, upper, lower));
    }
#pragma GCC unroll 16
    for (int row = 0; row < strip_width; ++row) rows[row] = mixed[row];
  }
}

template <class Bytes = hn::Repartition<std::uint8_t, PlaneTag>>
HWY_INLINE void load_columns(Board* const* group, int offset, Plane (&columns)[strip_width]) {
  const hn::Full128<std::uint8_t> strip;
#pragma GCC unroll 16
  for (int member = 0; member < strip_width; ++member) {
    const auto lower = hn::Load(strip, strip_of(group, member, offset));
    if constexpr (hn::MaxLanes(Bytes()) == strip_width) {
      columns[member] = hn::BitCast(hn::Repartition<std::uint64_t, Bytes>(), lower);
    } else {
      const auto upper = hn::Load(strip, strip_of(group, member + strip_width, offset));
      columns[member] = hn::BitCast(PlaneTag(), hn::Combine(Bytes(), upper, lower));
    }
  }
  transpose_bytes(columns);
}

template <class Bytes = hn::Repartition<std::uint8_t, PlaneTag>>
HWY_INLINE void store_columns(Plane (&columns)[strip_width], Board* const* group, int offset) {
  transpose_bytes(columns);
#pragma GCC unroll 16
  for (int member = 0; member < strip_width; ++member) {
    const auto strips = hn::BitCast(Bytes(), columns[member]);
    if constexpr (hn::MaxLanes(Bytes()) == strip_width) {
      hn::Store(strips, Bytes(), strip_of(group, member, offset));
    } else {
      const hn::Half<Bytes> strip;
      hn::Store(hn::LowerHalf(strip, strips), strip, strip_of(group, member, offset));
      hn::Store(hn::UpperHalf(strip, strips), strip, strip_of(group, member + strip_width, offset));
    }
  }
}

#endif

/// Swaps the off-diagonal blocks of side `Side` in each 8x8 matrix of bits; `low_bits` marks a block's width.
template <int Side>
HWY_INLINE void swap_blocks(Plane (&rows)[8], std::uint64_t low_bits) {
  const Plane mask = hn::Set(PlaneTag(), low_bits);
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) {
    if ((row & Side) != 0) continue;
    const Plane difference = (hn::ShiftRight<Side>(rows[row]) ^ rows[row + Side]) & mask;
    rows[row + Side] ^= difference;
    rows[row] ^= hn::ShiftLeft<Side>(difference);
  }
}

/// In every byte position, bit b of row r trades places with bit r of row b.
HWY_INLINE void transpose_bits(Plane (&rows)[8]) {
  swap_blocks<4>(rows, 0x0f0f0f0f0f0f0f0f);
  swap_blocks<2>(rows, 0x3333333333333333);
  swap_blocks<1>(rows, 0x5555555555555555);
}

/// A cell's byte is spread over the digits' planes. Past the cells, planes are in the order of the bits.
HWY_INLINE Plane& plane_of(Sheet& sheet, int byte, int bit) {
  const bool is_cell = byte < cell_count;
  return sheet.planes[(is_cell ? byte : 8 * byte) + bit * (is_cell ? cell_count : 1)];
}

HWY_NOINLINE void load_sheet(Board* const* boards, Sheet& sheet) {
  for (int offset = 0; offset < int{sizeof(Board)}; offset += strip_width) {
    Plane columns[group_count][strip_width];
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) load_columns(boards + group, offset, columns[group]);
#pragma GCC unroll 1
    for (int byte = 0; byte < strip_width; ++byte) {
      Plane rows[8];
      for (int group = 0; group < group_count; ++group) rows[group] = columns[group][byte];
      transpose_bits(rows);
      for (int bit = 0; bit < 8; ++bit) plane_of(sheet, offset + byte, bit) = rows[bit];
    }
  }
}

HWY_NOINLINE void store_sheet(Sheet& sheet, Board* const* boards) {
  for (int offset = 0; offset < int{sizeof(Board)}; offset += strip_width) {
    Plane columns[strip_width][group_count];
#pragma GCC unroll 1
    for (int byte = 0; byte < strip_width; ++byte) {
      Plane rows[8];
      for (int bit = 0; bit < 8; ++bit) rows[bit] = plane_of(sheet, offset + byte, bit);
      transpose_bits(rows);
      for (int group = 0; group < group_count; ++group) columns[byte][group] = rows[group];
    }
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) {
      Plane strips[strip_width];
#pragma GCC unroll 16
      for (int byte = 0; byte < strip_width; ++byte) strips[byte] = columns[byte][group];
      store_columns(strips, boards + group, offset);
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
