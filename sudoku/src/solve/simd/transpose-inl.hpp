// Turns boards into bit planes and back: first the bytes are transposed, then the bits within them.
//
// Lane l is bit l % 8 of byte l / 8 of a plane. A group is the lanes that share a bit position, and a column
// is a vector with the same byte of each board of a group.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

inline constexpr int group_count = 8;

/// The boards of all lanes, laid out for whole vectors to be loaded: lanes that are 128 apart have their
/// strips side by side.
class LaneBoards {
 public:
  HWY_INLINE LaneBoard board(unsigned lane) {
    return LaneBoard(slot(lane % period * strips_per_vector + lane / period));
  }

  HWY_INLINE std::uint8_t* strips(int group, int member, int strip) {
    return slot(group * strips_per_vector) + member * sizeof(blocks_) / (period / group_count) +
           strip * LaneBoard::stride;
  }

 private:
  static constexpr unsigned period = std::min(lane_count, group_count* strip_width);
  static constexpr unsigned strips_per_vector = lane_count / period;
  static constexpr unsigned slots_per_block = LaneBoard::stride / strip_width;

  HWY_INLINE std::uint8_t* slot(unsigned index) {
    return blocks_ + index / slots_per_block * block_bytes + index % slots_per_block * strip_width;
  }

  static constexpr unsigned block_bytes = slots_per_block * board_bytes;
  alignas(64) std::uint8_t blocks_[lane_count * board_bytes]{};
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void load_columns(LaneBoards& boards, int group, int strip, Plane (&columns)[strip_width]) {
  for (int byte = 0; byte < strip_width; ++byte) {
    std::uint64_t column = 0;
    for (int member = 0; member < 8; ++member) {
      column |= std::uint64_t{boards.strips(group, member, strip)[byte]} << 8 * member;
    }
    columns[byte] = hn::Set(PlaneTag(), column);
  }
}

HWY_INLINE void store_columns(Plane (&columns)[strip_width], LaneBoards& boards, int group, int strip) {
  for (int member = 0; member < 8; ++member) {
    for (int byte = 0; byte < strip_width; ++byte) {
      boards.strips(group, member, strip)[byte] = hn::GetLane(columns[byte]) >> 8 * member;
    }
  }
}

#else

/// Transposes the 16x16 bytes in each 128-bit block: four perfect shuffles swap row and column numbers.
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

HWY_INLINE void load_columns(LaneBoards& boards, int group, int strip, Plane (&columns)[strip_width]) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
#pragma GCC unroll 16
  for (int member = 0; member < strip_width; ++member) {
    columns[member] = hn::BitCast(PlaneTag(), hn::Load(bytes, boards.strips(group, member, strip)));
  }
  transpose_bytes(columns);
}

HWY_INLINE void store_columns(Plane (&columns)[strip_width], LaneBoards& boards, int group, int strip) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
  transpose_bytes(columns);
#pragma GCC unroll 16
  for (int member = 0; member < strip_width; ++member) {
    hn::Store(hn::BitCast(bytes, columns[member]), bytes, boards.strips(group, member, strip));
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
    const Plane upper = rows[row];
    const Plane lower = rows[row + Side];
    if constexpr (has_three_input_gates) {
      rows[row] = choose(mask, upper, hn::ShiftLeft<Side>(lower));
      rows[row + Side] = choose(mask, hn::ShiftRight<Side>(upper), lower);
    } else {
      const Plane difference = (hn::ShiftRight<Side>(upper) ^ lower) & mask;
      rows[row] = upper ^ hn::ShiftLeft<Side>(difference);
      rows[row + Side] = lower ^ difference;
    }
  }
}

/// In every byte position, bit b of row r trades places with bit r of row b.
HWY_INLINE void transpose_bits(Plane (&rows)[8]) {
  swap_blocks<4>(rows, 0x0f0f0f0f0f0f0f0f);
  swap_blocks<2>(rows, 0x3333333333333333);
  swap_blocks<1>(rows, 0x5555555555555555);
}

/// A cell's byte is spread over the digits' planes. Past the cells, planes are in the order of the bits.
HWY_INLINE Plane& plane_of(BitPlanes& planes, int byte, int bit) {
  const bool is_cell = byte < cell_count;
  return planes.bits[(is_cell ? byte : 8 * byte) + bit * (is_cell ? cell_count : 1)];
}

HWY_NOINLINE void load_planes(LaneBoards& boards, BitPlanes& planes) {
  for (int strip = 0; strip < strip_count; ++strip) {
    Plane columns[group_count][strip_width];
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) load_columns(boards, group, strip, columns[group]);
#pragma GCC unroll 1
    for (int byte = 0; byte < strip_width; ++byte) {
      Plane rows[8];
      for (int group = 0; group < group_count; ++group) rows[group] = columns[group][byte];
      transpose_bits(rows);
      for (int bit = 0; bit < 8; ++bit) plane_of(planes, strip * strip_width + byte, bit) = rows[bit];
    }
  }
}

HWY_NOINLINE void store_planes(BitPlanes& planes, LaneBoards& boards) {
  for (int strip = 0; strip < strip_count; ++strip) {
    Plane columns[strip_width][group_count];
#pragma GCC unroll 1
    for (int byte = 0; byte < strip_width; ++byte) {
      Plane rows[8];
      for (int bit = 0; bit < 8; ++bit) rows[bit] = plane_of(planes, strip * strip_width + byte, bit);
      transpose_bits(rows);
      for (int group = 0; group < group_count; ++group) columns[byte][group] = rows[group];
    }
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) {
      Plane strips[strip_width];
#pragma GCC unroll 16
      for (int byte = 0; byte < strip_width; ++byte) strips[byte] = columns[byte][group];
      store_columns(strips, boards, group, strip);
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
