// The linear program of one node.
#pragma once

#include <vector>

#include "optimize/node_state.hpp"

namespace dlx {

/// Give each column a level from 0 to its limit, so that each equation's levels add up to its target, at
/// the least cost. An equation is a row that binds, and its target is the row's room. The first columns are
/// the live options. Each of the rest takes up the slack of a row that need not be filled.
struct Program {
  using Column = std::uint32_t;
  using Equation = std::uint32_t;

  /// `node` is tallied, and no row needs more options than it has.
  void load(const Remainder& node, const Model& model, Run& run);

  [[nodiscard]] std::size_t column_count() const { return entries.size(); }

  /// For one pass over every column.
  [[nodiscard]] Cycles pass_cycles() const {
    return static_cast<Cycles>(2 * entries.value_count() + 10 * entries.size());
  }

  std::vector<Row> rows;  ///< Of each equation.
  std::vector<std::uint32_t> targets;

  std::vector<Option> options;  ///< Of the first columns.
  Table<Equation> entries;      ///< Of each column.
  std::vector<Cost> costs;
  std::vector<std::uint32_t> limits;
};

}  // namespace dlx
