// States with a count for each, and a hash index to find a state's row.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "count/tables/join.hpp"
#include "count/tables/naturals.hpp"

namespace dlx {

template <class State>
struct StateTable {
  [[nodiscard]] std::size_t bytes() const { return states.capacity() * sizeof(State) + counts.bytes(); }

  std::vector<State> states;
  Naturals counts;
};

/// Open addressing with linear probing. It holds only row numbers, so each call is given the states.
template <class State>
class StateIndex {
 public:
  static constexpr std::uint32_t absent = JoinTree::none;

  /// How many states it has room for.
  [[nodiscard]] std::size_t capacity() const { return rows_.size() / slots_per_state; }
  [[nodiscard]] std::size_t bytes() const { return rows_.capacity() * sizeof(std::uint32_t); }
  static std::size_t slots_for(std::size_t capacity) {
    return std::bit_ceil(slots_per_state * (capacity + 1));
  }

  /// Indexes `states`, which must all differ, and leaves room for at least `capacity` in all.
  void build(std::span<const State> states, std::size_t capacity) {
    if (slots_for(capacity) > rows_.capacity()) rows_ = std::vector<std::uint32_t>();
    rows_.assign(slots_for(capacity), absent);
    shift_ = std::countl_zero(Word{rows_.size()}) + 1;
    for (std::uint32_t row = 0; row < states.size(); ++row) rows_[slot_of(states[row], states)] = row;
  }

  void prefetch(const State& state) const { DLX_PREFETCH(&rows_[hash_of_state(state) >> shift_]); }

  [[nodiscard]] std::uint32_t find(const State& state, std::span<const State> states) const {
    return rows_[slot_of(state, states)];
  }

  /// Returns the row of the state, after appending it if it is new. There must be room for it.
  std::uint32_t find_or_add(const State& state, std::vector<State>& states) {
    std::uint32_t& row = rows_[slot_of(state, states)];
    if (row == absent) {
      row = static_cast<std::uint32_t>(states.size());
      states.push_back(state);
    }
    return row;
  }

 private:
  static constexpr std::size_t slots_per_state = 3;

  [[nodiscard]] std::size_t slot_of(const State& state, std::span<const State> states) const {
    std::size_t slot = hash_of_state(state) >> shift_;
    while (rows_[slot] != absent && !are_equal(states[rows_[slot]], state)) {
      slot = (slot + 1) & (rows_.size() - 1);
    }
    return slot;
  }

  /// The arrays' own comparison would call memcmp.
  static bool are_equal(const State& a, const State& b) {
    Word difference = 0;
    for (std::size_t w = 0; w < a.size(); ++w) difference |= a[w] ^ b[w];
    return difference == 0;
  }

  std::vector<std::uint32_t> rows_;
  int shift_ = 0;
};

}  // namespace dlx
