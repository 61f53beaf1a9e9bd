#include "rate/chains/implication_graph.hpp"

namespace dlx::sudoku::rate {

void ImplicationGraph::update(const Board& board) {
  if (updated_at_ == board.now()) return;
  if (updated_at_ < board.loaded_at()) order_.derive(board);
  updated_at_ = board.now();

  reset(board.geometry());
  for (const Cell cell : order_.cells()) {
    for (const int rank : each(order_.ranks_of(board.digits(cell)))) {
      add_node(cell, order_.digit(rank), order_.digit(rank) == board.solution_digit(cell));
    }
  }
  add_strong_links(0, cells_, in_cells_.strong);
  add_strong_links(cells_, items(), in_houses_.strong);
  in_houses_.weak.for_each([&](Node one, Node other) {
    bivalue_links_.add_if(sizes_[cell(one)] + sizes_[cell(other)] == 4, one, other);
  });
}

void ImplicationGraph::reset(const Geometry& geometry) {
  size_ = geometry.size();
  cells_ = geometry.cells();
  sizes_.assign(cells_ + geometry.houses() * size_, 0);
  members_.resize(sizes_.size());
  nodes_.clear();
  true_nodes_.clear();
  items_of_.clear();
  const std::size_t pairs_in_item = size_ * (size_ - 1) / 2;
  in_cells_.weak.reset(cells_ * pairs_in_item);
  for (Links* links : {&in_houses_.weak, &bivalue_links_}) links->reset((items() - cells_) * pairs_in_item);
  for (Links* links : {&in_cells_.strong, &in_houses_.strong}) links->reset(items());
}

void ImplicationGraph::add_node(Cell cell, int digit, bool is_true) {
  const Node node = nodes();
  const std::span<const int> houses = order_.houses_of(cell);
  nodes_.push_back({cell, static_cast<std::uint8_t>(digit), is_true,
                    static_cast<std::uint16_t>(items_of_.size()),
                    static_cast<std::uint16_t>(houses.size() + 1)});
  if (is_true) true_nodes_.push_back(node);
  const auto join = [&](Item item, Links& weak) {
    items_of_.push_back(item);
    weak.add_each(node, members_[item], sizes_[item]);
    members_[item][sizes_[item]++] = node;
  };
  join(cell, in_cells_.weak);
  for (const int house : houses) join(cells_ + house * size_ + digit, in_houses_.weak);
}

void ImplicationGraph::add_strong_links(Item begin, Item end, Links& links) const {
  for (Item item = begin; item < end; ++item) {
    links.add_if(sizes_[item] == 2, members_[item][0], members_[item][1]);
  }
}

}  // namespace dlx::sudoku::rate
