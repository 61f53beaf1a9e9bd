#include "rate/chains/propagator.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::logic {
namespace {

constexpr std::size_t assumption_place = 1;

}  // namespace

void Trial::begin(const Web& web, bool in_cells) {
  web_ = &web;
  in_cells_ = in_cells;
  rivals_.clear();
  first_rival_.assign(1, 0);
  full_tallies_.assign(web.units(), 0);
  for (Node node = 0; node < web.nodes(); ++node) {
    for (const Unit unit : web.units_of(node).subspan(in_cells ? 0 : 1)) {
      full_tallies_[unit] += tally_of(node);
      for (const Node rival : web.members(unit)) {
        if (rival != node) rivals_.push_back(rival);
      }
    }
    first_rival_.push_back(rivals_.size());
  }
  const std::size_t claims = 2 * std::size_t{web.nodes()};
  places_.assign(claims, 0);
  trail_.resize(claims + 2);
  lengths_.resize(trail_.size());
  marks_.assign(trail_.size(), 0);
  mark_ = 0;
  end_ = assumption_place;
}

std::optional<Node> Trial::run(Claim assumption) {
  for (std::size_t place = assumption_place; place < end_; ++place) places_[trail_[place].claim.index()] = 0;
  tallies_ = full_tallies_;
  end_ = assumption_place;
  if (assumption.is_on()) {
    turn_on(assumption.node(), 0);
  } else {
    places_[assumption.index()] = end_;
    trail_[end_++] = {assumption, 0};
  }

  for (std::size_t next = assumption_place; next < end_; ++next) {
    const Claim claim = trail_[next].claim;
    if (claim.is_on()) continue;
    for (const Unit unit : web_->units_of(claim.node()).subspan(in_cells_ ? 0 : 1)) {
      const Tally left = tallies_[unit] -= tally_of(claim.node());
      const Node last = left >> 16;
      if (left != tally_of(last) || places_[on(last).index()] != 0) continue;
      turn_on(last, unit);
      if (places_[off(last).index()] != 0) return last;
    }
  }
  return std::nullopt;
}

/// Each rival is written to the trail, which only grows if it is new: a branch here would be unpredictable.
void Trial::turn_on(Node node, Unit cause) {
  const auto own_place = static_cast<std::uint16_t>(end_);
  places_[on(node).index()] = own_place;
  trail_[own_place] = {on(node), cause};
  std::size_t end = end_ + 1;
  for (const Node rival :
       std::span(&rivals_[first_rival_[node]], first_rival_[node + 1] - first_rival_[node])) {
    std::uint16_t& place = places_[off(rival).index()];
    const auto is_new = static_cast<std::size_t>(place == 0);
    trail_[end] = {off(rival), own_place};
    place += end * is_new;
    end += is_new;
  }
  end_ = end;
}

/// Marks the entry and all that it rests on. Returns how many were not marked before.
int Trial::mark_ancestors(std::size_t place) {
  if (std::exchange(marks_[place], mark_) == mark_) return 0;
  if (place == assumption_place) return 1;
  const auto [claim, cause] = trail_[place];
  if (!claim.is_on()) return 1 + mark_ancestors(cause);
  int marked = 1;
  for (const Node rival : web_->members(cause)) {
    if (rival != claim.node()) marked += mark_ancestors(places_[off(rival).index()]);
  }
  return marked;
}

int Trial::length_of(Claim claim) {
  ++mark_;
  return mark_ancestors(places_[claim.index()]);
}

void Trial::measure_truths(int longest, std::span<std::uint16_t> lengths) {
  for (std::size_t place = assumption_place; place < end_; ++place) {
    const auto [claim, cause] = trail_[place];
    int length = 1;
    if (place > assumption_place && !claim.is_on()) {
      length += lengths_[cause];
    } else if (place > assumption_place) {
      // The premises may overlap, so the longest of them gives only a lower bound.
      const std::span<const Node> members = web_->members(cause);
      for (const Node rival : members) {
        if (rival != claim.node()) length = std::max(length, 1 + lengths_[places_[off(rival).index()]]);
      }
      if (members.size() > 2 && length <= longest) length = length_of(claim);
    }
    lengths_[place] = length;
    if (claim == web_->truth(claim.node()) && length <= longest) lengths[claim.node()] = length;
  }
}

Proof Trial::proof_of(std::initializer_list<Claim> claims) {
  ++mark_;
  for (const Claim claim : claims) mark_ancestors(places_[claim.index()]);
  Proof proof;
  for (std::size_t place = assumption_place; place < end_; ++place) {
    if (marks_[place] == mark_) proof.push_back({trail_[place].claim, trail_[place].cause});
  }
  return proof;
}

}  // namespace dlx::sudoku::logic
