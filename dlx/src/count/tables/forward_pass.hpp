// Computes tables from the leaves of a join tree up, within a limit on memory.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "count/tables/state_table.hpp"

namespace dlx {

/// A table is dropped once its parent is complete, unless it is kept for going back. If not all can be kept,
/// evenly spaced ones are, and `restore` computes the others again from those.
template <class State>
class ForwardPass {
 public:
  struct OutOfMemory {};

  /// The tables that are in use may take `max_bytes`, and the kept ones `max_kept_bytes` more.
  ForwardPass(const JoinPlan& plan, std::size_t max_bytes, std::size_t max_kept_bytes, SearchContext& context)
      : plan_(plan),
        context_(context),
        max_bytes_(max_bytes),
        max_kept_bytes_(max_kept_bytes),
        tables_(plan.tree.nodes.size()),
        is_kept_(tables_.size()),
        keeping_{max_kept_bytes / 2} {
    unit_.counts.add(0, std::array{Word{1}});
  }

  /// `JoinTree::none` has only the empty choice.
  const StateTable<State>& operator[](std::uint32_t node) const {
    return node == JoinTree::none ? unit_ : *tables_[node];
  }

  /// How often a pair has made a state that its table had already.
  [[nodiscard]] std::uint64_t merged_states() const { return merged_states_; }

  /// The node's children, with the larger table on the left, where a join needs no copy of it.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> sides_of(std::uint32_t node) const {
    const auto [left, right, cost] = plan_.tree.nodes[node];
    const bool swap = right != JoinTree::none && (*this)[right].states.size() > (*this)[left].states.size();
    return swap ? std::pair(right, left) : std::pair(left, right);
  }

  /// Works on the node's table until the context has spent `until`, and returns whether it is complete. If it
  /// is not, the next call must be for the same node.
  bool compute(std::uint32_t node, Ticks until) {
    const auto [left_node, right_node] = sides_of(node);
    const StateTable<State>& left = (*this)[left_node];
    const StateTable<State>& right = (*this)[right_node];
    if (!join_) start_join(node, left, right);
    while (next_row_ < left.states.size()) {
      if (context_.spent() >= until) return false;
      const auto pairs = join_->find_pairs(left.states, next_row_, context_);
      make_room(output_.states.size() + pairs.size());
      add_pairs(pairs, left, right_node == JoinTree::none ? nullptr : &right);
    }
    join_.reset();
    const bool is_snug = output_.states.capacity() <= 2 * output_.states.size();
    held_bytes_ +=
        (is_snug ? tables_[node].emplace(std::exchange(output_, {})) : tables_[node].emplace(output_))
            .bytes();
    for (const std::uint32_t child : {right_node, left_node}) {
      if (child != JoinTree::none && !is_kept_[child]) keep_or_drop(child);
    }
    return true;
  }

  /// Makes the table of a node available again, after the root is complete.
  void restore(std::uint32_t node) {
    max_bytes_ = std::numeric_limits<std::size_t>::max();  // The same tables fitted the first time.
    std::vector<std::uint32_t> missing;
    const auto need = [&](std::uint32_t needed) {
      if (needed != JoinTree::none && !tables_[needed]) missing.push_back(needed);
    };
    need(node);
    for (std::size_t next = 0; next < missing.size();) {
      const JoinTree::Node& parent = plan_.tree.nodes[missing[next++]];
      need(parent.left);
      need(parent.right);
    }
    std::ranges::sort(missing);
    keeping_ = {(max_kept_bytes_ - kept_bytes_) / 2};
    for (const std::uint32_t next : missing) compute(next, std::numeric_limits<Ticks>::max());
  }

  void drop(std::uint32_t node) {
    if (node == JoinTree::none) return;
    StateTable<State>& table = *tables_[node];
    held_bytes_ -= table.bytes();
    if (is_kept_[node]) kept_bytes_ -= table.bytes();
    is_kept_[node] = false;
    if (table.bytes() > output_.bytes()) output_ = std::move(table);  // Fresh pages would be slower.
    tables_[node].reset();
  }

 private:
  /// The tables that one run of `compute` calls has kept.
  struct Keeping {
    std::size_t max_bytes;
    std::size_t bytes = 0;
    std::size_t spacing = 0;  ///< The bytes of tables from one kept table to the next.
    std::size_t bytes_passed = 0;
    std::vector<std::uint32_t> nodes{};
  };

  void start_join(std::uint32_t node, const StateTable<State>& left, const StateTable<State>& right) {
    join_bytes_ = right.states.size() * Join<State>::bytes_for_each_right_state;
    output_.states.clear();
    output_.counts.reset(left.counts.limbs());
    reserve(left.states.size());
    index_.build({}, left.states.size());
    join_.emplace(plan_, node, right.states);
    next_row_ = 0;
    context_.spend(600 + 40 * std::ssize(plan_.tree.options[node]) + 100 * std::ssize(right.states));
  }

  void reserve(std::size_t states) {
    const std::size_t capacity =
        states > output_.states.capacity() ? states + states / 2 : output_.states.capacity();
    const std::size_t table_bytes = capacity * (sizeof(State) + output_.counts.limbs() * sizeof(Word));
    const std::size_t index_bytes =
        std::max(index_.bytes(), StateIndex<State>::slots_for(states) * sizeof(std::uint32_t));
    const std::size_t copied_bytes = capacity > output_.states.capacity() ? output_.bytes() : 0;
    if (held_bytes_ - kept_bytes_ + join_bytes_ + table_bytes + index_bytes + copied_bytes > max_bytes_ ||
        capacity >= JoinTree::none) {
      throw OutOfMemory();
    }
    output_.states.reserve(capacity);
    output_.counts.reserve(capacity);
  }

  void make_room(std::size_t states) {
    if (states > std::min(output_.states.capacity(), index_.capacity())) reserve(states);
    if (states > index_.capacity()) {
      index_.build(output_.states, states);
      context_.spend(15 * std::ssize(output_.states));
    }
  }

  /// Without `right`, each state on the right counts once.
  void add_pairs(std::span<const typename Join<State>::Pair> pairs, const StateTable<State>& left,
                 const StateTable<State>* right) {
    for (const auto& pair : pairs) index_.prefetch(pair.joined);
    rows_.resize(pairs.size());
    merged_states_ += output_.states.size() + pairs.size();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      rows_[i] = index_.find_or_add(pairs[i].joined, output_.states);
    }
    merged_states_ -= output_.states.size();
    output_.counts.resize(output_.states.size());
    if (right == nullptr) {
      output_.counts.add_each(rows_, left.counts, [&](std::size_t i) { return pairs[i].left; });
    }
    for (std::size_t i = 0; right != nullptr && i < pairs.size(); ++i) {
      output_.counts.add_product(rows_[i], left.counts[pairs[i].left], right->counts[pairs[i].right]);
    }
    const std::size_t limb_steps =
        left.counts.limbs() * (right == nullptr ? 1 : 4 + 2 * right->counts.limbs());
    const std::size_t cache_misses = index_.capacity() > (1 << 18) ? 40 : 0;
    context_.spend(
        static_cast<Ticks>(pairs.size() * (25 + 10 * State().size() + 2 * limb_steps + cache_misses)));
  }

  void keep_or_drop(std::uint32_t node) {
    keeping_.bytes_passed += tables_[node]->bytes();
    if (keeping_.max_bytes == 0 || keeping_.bytes_passed < keeping_.spacing) return drop(node);
    keeping_.bytes_passed = 0;
    keeping_.nodes.push_back(node);
    keeping_.bytes += tables_[node]->bytes();
    kept_bytes_ += tables_[node]->bytes();
    is_kept_[node] = true;
    while (keeping_.bytes > keeping_.max_bytes) drop_every_other();
  }

  void drop_every_other() {
    keeping_.spacing = 2 * std::max(keeping_.spacing, keeping_.bytes / keeping_.nodes.size());
    const std::vector<std::uint32_t> nodes = std::exchange(keeping_.nodes, {});
    for (std::size_t place = 0; place < nodes.size(); place += 2) {
      keeping_.bytes -= tables_[nodes[place]]->bytes();
      drop(nodes[place]);
      if (place + 1 < nodes.size()) keeping_.nodes.push_back(nodes[place + 1]);
    }
  }

  const JoinPlan& plan_;
  SearchContext& context_;
  std::size_t max_bytes_;
  std::size_t max_kept_bytes_;

  StateTable<State> unit_{{State{}}, Naturals(1)};
  std::vector<std::optional<StateTable<State>>> tables_;
  std::vector<bool> is_kept_;
  std::size_t held_bytes_ = 0;  ///< Of `tables_`.
  std::size_t kept_bytes_ = 0;  ///< Of those of them that are kept.
  Keeping keeping_;
  std::uint64_t merged_states_ = 0;

  // The table that is being computed.
  std::optional<Join<State>> join_;
  std::size_t join_bytes_ = 0;
  std::uint32_t next_row_ = 0;
  StateTable<State> output_;
  StateIndex<State> index_;
  std::vector<std::uint32_t> rows_;  ///< Of the latest pairs.
};

}  // namespace dlx
