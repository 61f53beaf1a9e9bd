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
  explicit LaneBoards(std::size_t strips) : strips_(strips), lines_(lane_count / slots_per_line * strips) {}

  [[nodiscard]] HWY_INLINE int strip_count() const { return static_cast<int>(strips_); }

  HWY_INLINE LaneBoard board(unsigned lane) {
    return LaneBoard(slot(lane % period * strips_per_vector + lane / period));
  }

  /// A vector's worth of strips from the group's first member. The other members' are `member_stride` apart.
  HWY_INLINE std::uint8_t* strips(int group, int strip) {
    return slot(group * strips_per_vector) + strip * LaneBoard::stride;
  }
  [[nodiscard]] HWY_INLINE std::size_t member_stride() const {
    return group_count * strips_per_vector * strips_ * strip_width;
  }

 private:
  static constexpr unsigned period = std::min(lane_count, group_count* strip_width);
  static constexpr unsigned strips_per_vector = lane_count / period;
  static constexpr unsigned slots_per_line = LaneBoard::stride / strip_width;

  struct alignas(LaneBoard::stride) CacheLine {
    std::uint8_t bytes[LaneBoard::stride];
  };

  HWY_INLINE std::uint8_t* slot(unsigned index) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(lines_.data());
    return bytes + index / slots_per_line * strips_ * LaneBoard::stride +
           index % slots_per_line * strip_width;
  }

  std::size_t strips_;
  std::vector<CacheLine> lines_;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void load_columns(const std::uint8_t* strips, std::size_t stride, Plane (&columns)[strip_width]) {
  for (int byte = 0; byte < strip_width; ++byte) {
    std::uint64_t column = 0;
    for (int member = 0; member < 8; ++member) {
      column |= std::uint64_t{strips[member * stride + byte]} << 8 * member;
    }
    columns[byte] = hn::Set(PlaneTag(), column);
  }
}

HWY_INLINE void store_columns(Plane (&columns)[strip_width], std::uint8_t* strips, std::size_t stride) {
  for (int member = 0; member < 8; ++member) {
    for (int byte = 0; byte < strip_width; ++byte) {
      strips[member * stride + byte] = hn::GetLane(columns[byte]) >> 8 * member;
    }
  }
}

#else

/// Transposes the 16x16 bytes in each 128-bit block: four perfect shuffles swap row and column numbers.
HWY_INLINE void transpose_bytes(Plane (&rows)[strip_width]) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
  for (int shuffle = 0; shuffle < 4; ++shuffle) {
    Plane mixed[strip_width];
    for (int row = 0; row < 8; ++row) {
      const auto upper = hn::BitCast(bytes, rows[row]);
      const auto lower = hn::BitCast(bytes, rows[row + 8]);
      mixed[2 * row] = hn::BitCast(PlaneTag(), hn::InterleaveLower(bytes, upper, lower));
      mixed[2 * row + 1] = hn::BitCast(PlaneTag(), hn::InterleaveUpper(bytes, upper, lower));
    }
    for (int row = 0; row < strip_width; ++row) rows[row] = mixed[row];
  }
}

HWY_INLINE void load_columns(const std::uint8_t* strips, std::size_t stride, Plane (&columns)[strip_width]) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
  for (int member = 0; member < strip_width; ++member) {
    columns[member] = hn::BitCast(PlaneTag(), hn::Load(bytes, strips + member * stride));
  }
  transpose_bytes(columns);
}

HWY_INLINE void store_columns(Plane (&columns)[strip_width], std::uint8_t* strips, std::size_t stride) {
  const hn::Repartition<std::uint8_t, PlaneTag> bytes;
  transpose_bytes(columns);
  for (int member = 0; member < strip_width; ++member) {
    hn::Store(hn::BitCast(bytes, columns[member]), bytes, strips + member * stride);
  }
}

#endif

/// Swaps the off-diagonal blocks of side `Side` in each 8x8 matrix of bits; `low_bits` marks a block's width.
template <int Side>
HWY_INLINE void swap_blocks(Plane (&rows)[8], std::uint64_t low_bits) {
  const Plane mask = hn::Set(PlaneTag(), low_bits);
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

/// The planes of one byte of a board.
struct BytePlanes {
  Plane* first;
  std::size_t step;
};

/// A cell's byte is spread over the digits' planes. Past the cells, planes are in the order of the bits.
template <Shape S>
std::vector<BytePlanes> planes_by_byte(BitPlanes<S>& planes) {
  std::vector<BytePlanes> bytes(S.strips() * strip_width, {&planes.padding, 0});
  for (int cell = 0; cell < S.cells; ++cell) {
    bytes[cell] = {&planes.candidates[0][cell], BitPlanes<S>::digit_stride};
  }
  for (int byte = 0; byte < S.guess_bytes; ++byte) bytes[S.cells + byte] = {&planes.guess[8 * byte], 1};
  for (int digit = low_digits; digit < S.size; ++digit) {
    for (int cell = 0; cell < S.cells; cell += 8) {
      bytes[S.bitmap(digit) + cell / 8] = {&planes.candidates[digit][cell], 1};
    }
  }
  return bytes;
}

HWY_NOINLINE void load_planes(LaneBoards& boards, const BytePlanes* bytes) {
  const std::size_t stride = boards.member_stride();
  for (int strip = 0; strip < boards.strip_count(); ++strip) {
    Plane columns[group_count][strip_width];
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) {
      load_columns(boards.strips(group, strip), stride, columns[group]);
    }
#pragma GCC unroll 1
    for (int byte = 0; byte < strip_width; ++byte) {
      const BytePlanes planes = *bytes++;
      Plane rows[8];
      for (int group = 0; group < group_count; ++group) rows[group] = columns[group][byte];
      transpose_bits(rows);
      for (int bit = 0; bit < 8; ++bit) planes.first[bit * planes.step] = rows[bit];
    }
  }
}

HWY_NOINLINE void store_planes(const BytePlanes* bytes, LaneBoards& boards) {
  const std::size_t stride = boards.member_stride();
  for (int strip = 0; strip < boards.strip_count(); ++strip) {
    Plane columns[strip_width][group_count];
#pragma GCC unroll 1
    for (auto& column : columns) {
      const BytePlanes planes = *bytes++;
      Plane rows[8];
      for (int bit = 0; bit < 8; ++bit) rows[bit] = planes.first[bit * planes.step];
      transpose_bits(rows);
      for (int group = 0; group < group_count; ++group) column[group] = rows[group];
    }
#pragma GCC unroll 1
    for (int group = 0; group < group_count; ++group) {
      Plane strips[strip_width];
      for (int byte = 0; byte < strip_width; ++byte) strips[byte] = columns[byte][group];
      store_columns(strips, boards.strips(group, strip), stride);
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
