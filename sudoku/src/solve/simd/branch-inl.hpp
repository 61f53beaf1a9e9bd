// Guesses. A guess is that a digit is in a segment, and its alternative is that it is not. That covers both a
// cell with few digits and a digit with few places. As in Tom Dillon's tdoku, each lane takes its most
// constrained chute, and there the digit with the fewest segments.

namespace dlx::sudoku::simd::HWY_NAMESPACE {

/// In each array, a lane is in one plane. A lane that has no guess has no digit.
template <Shape S>
struct Guess {
  Plane is_alternative;
  Plane digits[S.size];
  Plane chutes[S.chutes];
  Plane boxes[S.columns];  ///< Within the chute.
  Plane lines[S.columns];
  Plane other_lines[S.columns];  ///< The digit's other segments in the box, of which there may be several.
};

/// Leaves each lane in only the first of its options.
template <int Count>
HWY_INLINE void keep_first(Plane (&options)[Count]) {
  Plane taken = no_lanes();
  for (Plane& option : options) {
    option = AndNot(taken, option);
    taken |= option;
  }
}

/// Leaves each lane in the first of its options that have the least score.
template <int Count, int Bits>
HWY_INLINE void keep_least(Plane (&options)[Count], const Number<Bits> (&scores)[Count]) {
#pragma GCC unroll 1
  for (int bit = Bits - 1; bit >= 0; --bit) {
    Plane can_be_zero = no_lanes();
    for (int index = 0; index < Count; ++index) {
      can_be_zero |= AndNot(scores[index].bits[bit], options[index]);
    }
    for (int index = 0; index < Count; ++index) {
      options[index] = AndNot(can_be_zero & scores[index].bits[bit], options[index]);
    }
  }
  keep_first(options);
}

/// The segments of one digit in each lane's own chute, by box and line. A band may have fewer of
/// both than a stack, and then the rest are empty.
template <Shape S>
HWY_INLINE void gather_segments(const Plane* candidates, const Plane* chutes,
                                Plane (&segments)[S.columns][S.columns]) {
  for (auto& lines : segments) {
    for (Plane& line : lines) line = no_lanes();
  }
#pragma GCC unroll 1
  for (int band = 0; band < S.columns; ++band) {
    for (int stack = 0; stack < S.rows; ++stack) {
      Plane rows[S.rows];
      Plane columns[S.columns];
      find_segments<S.size>(candidates + band * S.rows * S.size + stack * S.columns, rows, columns);
      for (int row = 0; row < S.rows; ++row) {
        segments[stack][row] = or_both(segments[stack][row], chutes[band], rows[row]);
      }
      for (int column = 0; column < S.columns; ++column) {
        segments[band][column] = or_both(segments[band][column], chutes[S.columns + stack], columns[column]);
      }
    }
  }
}

/// Records a guess for each of `lanes`, and returns those that got one. The chutes were scored in the middle
/// of the round, so a lane may find that its chute has been settled since.
template <Shape S>
HWY_NOINLINE Plane choose_guesses(BitPlanes<S>& planes, Plane lanes) {
  constexpr int width = S.columns;
  Guess<S> guess;
  guess.is_alternative = no_lanes();
  for (int chute = 0; chute < S.chutes; ++chute) guess.chutes[chute] = lanes & planes.has_choice[chute];
  keep_least(guess.chutes, planes.scores);

  Plane segments[S.size][width][width];
  Number<bits_for(width * width)> counts[S.size];
#pragma GCC unroll 1
  for (int digit = 0; digit < S.size; ++digit) {
    gather_segments<S>(planes.candidates[digit], guess.chutes, segments[digit]);
    counts[digit] = count<width * width>(segments[digit][0]);
    guess.digits[digit] = no_lanes();
    for (const auto& lines : segments[digit]) guess.digits[digit] |= saturated_count<width>(lines).several;
  }
  keep_least(guess.digits, counts);

  Plane found = no_lanes();
  for (Plane& line : guess.other_lines) line = no_lanes();
#pragma GCC unroll 1
  for (int box = 0; box < width; ++box) {
    Plane lines[width];
    for (int line = 0; line < width; ++line) {
      lines[line] = no_lanes();
      for (int digit = 0; digit < S.size; ++digit) {
        lines[line] = or_both(lines[line], guess.digits[digit], segments[digit][box][line]);
      }
    }
    guess.boxes[box] = AndNot(found, saturated_count<width>(lines).several);
    found |= guess.boxes[box];
    for (int line = 0; line < width; ++line) {
      guess.other_lines[line] = or_both(guess.other_lines[line], guess.boxes[box], lines[line]);
    }
  }
  for (int line = 0; line < width; ++line) guess.lines[line] = guess.other_lines[line];
  keep_first(guess.lines);
  for (int line = 0; line < width; ++line) guess.other_lines[line] ^= guess.lines[line];
  std::memcpy(static_cast<void*>(planes.guess), &guess, sizeof guess);
  return found;
}

/// Removes each lane's digit from the segments of the box that its side of the guess rules out. If one is
/// left, the rest of its line loses the digit too, which saves a pass.
template <Shape S>
HWY_NOINLINE void apply_guesses(BitPlanes<S>& planes) {
  Guess<S> guess;
  std::memcpy(static_cast<void*>(&guess), planes.guess, sizeof guess);
  Plane kept[S.columns];
  for (int line = 0; line < S.columns; ++line) {
    kept[line] = choose(guess.is_alternative, guess.other_lines[line], guess.lines[line]);
  }
  const Plane is_open = saturated_count<S.columns>(kept).several;
  Plane lost[S.columns][S.columns];
  for (int box = 0; box < S.columns; ++box) {
    for (int line = 0; line < S.columns; ++line) {
      lost[box][line] = choose(guess.boxes[box], Not(kept[line]), AndNot(is_open, kept[line]));
    }
  }
#pragma GCC unroll 1
  for (int row = 0; row < S.size; ++row) {
    const int band = row / S.rows;
    Plane excluded[S.size];
    for (int column = 0; column < S.size; ++column) {
      const int stack = column / S.columns;
      excluded[column] = or_both(guess.chutes[band] & lost[stack][row % S.rows],
                                 guess.chutes[S.columns + stack], lost[band][column % S.columns]);
    }
#pragma GCC unroll 1
    for (int digit = 0; digit < S.size; ++digit) {
      const Plane lanes = guess.digits[digit];
      Plane* cells = &planes.candidates[digit][row * S.size];
      for (int column = 0; column < S.size; ++column) {
        cells[column] = unless_both(cells[column], excluded[column], lanes);
      }
    }
  }
}

}  // namespace dlx::sudoku::simd::HWY_NAMESPACE
