// XY- and XYZ-wings: a pivot sees two wings, {x, z} and {y, z}. It holds {x, y} or {x, y, z} itself, so one
// of the three is z.
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

void report_wing(const TechniqueContext& context, Cell pivot, Cell left, Cell right) {
  const Board& board = context.board;
  const Mask z = board.digits(left) & board.digits(right);
  CellSet holders{left, right};
  if (context.size == 3) holders.add(pivot);
  context.collector.eliminate(context.geometry.common_peers(holders), z);
  context.collector.end_step({context.technique}, [&](StepText& text) {
    text.write("{} is {}. ", pivot, any_of(board.digits(pivot)));
    for (const Cell wing : {left, right}) {
      text.write("If it is {}, {} is {}. ", any_of(board.digits(wing) & ~z), wing, Digits{z});
    }
    text.write("Either way {} is in {}", Digits{z}, any_of(holders));
    text.refer_to_digit_as_it();
  });
}

}  // namespace

void find_wings(const TechniqueContext& context) {
  const Board& board = context.board;
  const CellSet pairs = board.cells_with(2, 2);
  for (const Cell pivot : board.cells_with(context.size, context.size)) {
    const Mask digits = board.digits(pivot);
    std::array<Cell, max_cells> wings;
    int wing_count = 0;
    for (const Cell cell : pairs& context.geometry.peers(pivot)) {
      wings[wing_count] = cell;
      wing_count += static_cast<int>(count(board.digits(cell) & digits) == context.size - 1);
    }
    for (int right = 1; right < wing_count; ++right) {
      for (int left = 0; left < right; ++left) {
        const Mask one = board.digits(wings[left]);
        const Mask other = board.digits(wings[right]);
        if ((context.size == 2 ? one ^ other : one | other) == digits) {
          report_wing(context, pivot, wings[left], wings[right]);
        }
      }
    }
  }
}

}  // namespace dlx::sudoku::rate
