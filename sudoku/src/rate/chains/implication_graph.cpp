#include "rate/chains/implication_graph.hpp"

namespace dlx::sudoku::logic {

void Web::update(const Board& board) {
  if (updated_at_ == board.now()) return;
  if (updated_at_ < board.loaded_at()) order_.derive(board);
  updated_at_ = board.now();

  reset(board.geometry());
  for (const Cell cell : order_.cells()) {
    for (const int rank : each(order_.ranks_of(board.digits(cell)))) {
      add_node(cell, order_.digit(rank), order_.digit(rank) == board.answer(cell));
    }
  }
  add_strong_links(0, cells_, in_cells_.strong);
  add_strong_links(cells_, units(), in_houses_.strong);
  in_houses_.weak.for_each([&](Node one, Node other) {
    between_pairs_.add_if(sizes_[cell(one)] + sizes_[cell(other)] == 4, one, other);
  });
}

void Web::reset(const Geometry& geometry) {
  size_ = geometry.size();
  cells_ = geometry.cells();
  sizes_.assign(cells_ + geometry.houses() * size_, 0);
  members_.resize(sizes_.size());
  nodes_.clear();
  right_nodes_.clear();
  units_of_.clear();
  const std::size_t pairs_in_unit = size_ * (size_ - 1) / 2;
  in_cells_.weak.reset(cells_ * pairs_in_unit);
  for (Links* links : {&in_houses_.weak, &between_pairs_}) links->reset((units() - cells_) * pairs_in_unit);
  for (Links* links : {&in_cells_.strong, &in_houses_.strong}) links->reset(units());
}

void Web::add_node(Cell cell, int digit, bool is_right) {
  const Node node = nodes();
  const std::span<const int> houses = order_.houses_of(cell);
  nodes_.push_back({cell, static_cast<std::uint8_t>(digit), is_right,
                    static_cast<std::uint16_t>(units_of_.size()),
                    static_cast<std::uint16_t>(houses.size() + 1)});
  if (is_right) right_nodes_.push_back(node);
  const auto join = [&](Unit unit, Links& weak) {
    units_of_.push_back(unit);
    weak.add_each(node, members_[unit], sizes_[unit]);
    members_[unit][sizes_[unit]++] = node;
  };
  join(cell, in_cells_.weak);
  for (const int house : houses) join(cells_ + house * size_ + digit, in_houses_.weak);
}

void Web::add_strong_links(Unit begin, Unit end, Links& links) const {
  for (Unit unit = begin; unit < end; ++unit) {
    links.add_if(sizes_[unit] == 2, members_[unit][0], members_[unit][1]);
  }
}

}  // namespace dlx::sudoku::logic
