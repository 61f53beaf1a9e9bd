// Counts by dynamic programming, a little at a time: looks for a good join tree, and computes its tables.
#pragma once

#include <algorithm>
#include <memory>

#include "count/tables/dynamic_program.hpp"
#include "count/tables/tree_finder.hpp"

namespace dlx {

/// A better tree can save exponential work, so looking for one gets a share of the work that the tables are
/// expected to take. The tables start again on a better tree when that pays.
class TableCount {
 public:
  /// Every option of `problem` must have a primary item, and every item an option.
  TableCount(Problem problem, std::size_t max_bytes, bool will_go_back, SearchContext& context)
      : problem_(std::move(problem)),
        model_(Model::of(problem_)),
        max_bytes_(max_bytes),
        will_go_back_(will_go_back),
        context_(context),
        items_(summarise_items(model_)),
        finder_(model_, items_, max_bytes / 4, context) {}

  [[nodiscard]] bool is_finished() const { return is_finished_; }
  [[nodiscard]] DynamicProgram& program() { return *program_; }

  /// Whether the tables of the best tree that it can find do not fit in memory.
  [[nodiscard]] bool has_failed() const { return !program_ && !has_better_tree() && finder_.is_stalled(); }

  [[nodiscard]] bool has_final_tree() const { return finder_.is_stalled(); }

  /// In ticks, from the tree alone. It is seldom much too low.
  [[nodiscard]] double predicted_work() const { return 40 * finder_.best().cost; }

  /// In ticks, from the tables so far too.
  [[nodiscard]] double work_left() const { return program_ ? program_->work_left() : predicted_work(); }

  [[nodiscard]] double fraction_done() const { return program_work_ / (program_work_ + work_left()); }

  /// The options of an item that is covered once: one that has few of them, and is in the costliest joins.
  [[nodiscard]] std::span<const Option> slicing_options() const {
    const JoinTree& tree = finder_.best();
    std::vector<double> costs(items_.size());
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
      for (const auto [item, outside] : tree.bags[node]) {
        if (model_.bounds[item] != Multiplicity{}) continue;
        costs[item] += tree.nodes[node].cost / static_cast<double>(model_.options_of[item].size());
      }
    }
    const auto widest = std::ranges::max_element(costs);
    return *widest > 0 ? model_.options_of[widest - costs.begin()] : std::span<const Option>();
  }

  void advance(Ticks work) {
    const Ticks until = context_.spent() + work;
    while (!is_finished_ && !has_failed() && context_.spent() < until) {
      if (should_plan()) {
        planning_ += static_cast<double>(context_.measure([&] { finder_.try_an_order(); }));
        continue;
      }
      const auto spent = static_cast<double>(context_.measure([&] { compute(until - context_.spent()); }));
      computing_ += spent;
      program_work_ += spent;
    }
  }

 private:
  /// After a failure, a tree that is only a little better would fail too.
  [[nodiscard]] bool has_better_tree() const {
    return finder_.best().cost < program_cost_ * (program_ ? 0.7 * (1 - fraction_done()) : 0.3);
  }

  [[nodiscard]] bool should_plan() const {
    if (!program_) return !has_better_tree();
    return !finder_.is_stalled() && planning_ < std::min(work_left(), 3 * predicted_work()) / 8 &&
           (finder_.tries() < 8 || planning_ < 2 * computing_);
  }

  void compute(Ticks work) {
    using enum DynamicProgram::Status;
    if (has_better_tree()) {
      program_.reset();
      program_cost_ = finder_.best().cost;
      program_work_ = 0;
      program_ = make_dynamic_program(model_, items_, finder_.best(), max_bytes_, will_go_back_, context_);
      return;
    }
    const DynamicProgram::Status status =
        program_->advance(std::min(work, 100'000 + static_cast<Ticks>(computing_ / 8)));
    is_finished_ = status == finished;
    if (status == out_of_memory) program_.reset();
  }

  Problem problem_;
  const Model& model_;
  std::size_t max_bytes_;
  bool will_go_back_;
  SearchContext& context_;
  std::vector<ItemSummary> items_;
  TreeFinder finder_;

  std::unique_ptr<DynamicProgram> program_;
  double program_cost_ = HUGE_VAL;  ///< Of the latest program's tree.
  bool is_finished_ = false;

  // The work so far.
  double planning_ = 0;
  double computing_ = 0;
  double program_work_ = 0;  ///< The latest program's part of `computing_`.
};

}  // namespace dlx
