// A problem as linear inequalities over its options, each of which is 0 or 1.
#pragma once

#include <span>
#include <vector>

#include "model/model.hpp"

namespace dlx {

using Row = std::uint32_t;

/// Each item is the row of its own number, and holds the options that use it without a colour. So colours
/// are left to the search. Each row after those is a clique: options of which a solution has at most one.
class Rows {
 public:
  explicit Rows(const Model& model) : items_(model.items.size()), count_(items_) {
    for (Option option = 0; option < model.uses.size(); ++option) {
      for (const Use use : model.uses[option]) {
        if (use.colour == no_colour) rows_.add(use.item);
      }
      rows_.end_row();
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool is_clique(Row row) const { return row >= items_; }
  [[nodiscard]] std::span<const Row> of(Option option) const { return rows_[option]; }

  void add(const Table<Option>& cliques) {
    Table<Row> extended;
    extended.group(rows_.size(), [&](auto put) {
      for (Option option = 0; option < rows_.size(); ++option) {
        for (const Row row : rows_[option]) put(option, row);
      }
      for (std::size_t clique = 0; clique < cliques.size(); ++clique) {
        for (const Option option : cliques[clique]) put(option, static_cast<Row>(count_ + clique));
      }
    });
    rows_ = std::move(extended);
    count_ += cliques.size();
  }

 private:
  Table<Row> rows_;
  std::size_t items_;
  std::size_t count_;
};

}  // namespace dlx
