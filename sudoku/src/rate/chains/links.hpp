// Lists of links between nodes. They are rebuilt for every search, so they grow without a branch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/small_sets.hpp"

namespace dlx::sudoku::logic {

using Node = std::uint16_t;

/// Room for the nodes of one unit.
using Nodes = std::array<Node, max_size>;

class Links {
 public:
  /// Empties the list, and makes room for this many.
  void reset(std::size_t most) {
    ones_.resize(most + max_size);
    others_.resize(most + max_size);
    size_ = 0;
  }

  void add_if(bool is_wanted, Node one, Node other) {
    ones_[size_] = one;
    others_[size_] = other;
    size_ += static_cast<std::size_t>(is_wanted);
  }

  /// Links `node` to the first `count` of `others`.
  void add_each(Node node, const Nodes& others, std::size_t count) {
    Nodes copies;
    copies.fill(node);
    std::memcpy(&ones_[size_], copies.data(), sizeof copies);
    std::memcpy(&others_[size_], others.data(), sizeof others);
    size_ += count;
  }

  template <class Visitor>
  void for_each(Visitor visit) const {
    for (std::size_t index = 0, end = size_; index < end; ++index) visit(ones_[index], others_[index]);
  }

 private:
  std::vector<Node> ones_;
  std::vector<Node> others_;
  std::size_t size_ = 0;
};

}  // namespace dlx::sudoku::logic
