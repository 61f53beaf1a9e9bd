// Cycles and forcing chains, which alternate strong and weak links and never branch.
//
// All of them show that one of two nodes is on: if the start is off, the end is on. That reads both ways, and
// one of the two is right, so only right nodes need be tried as the start. A classic puzzle has at most 64
// open cells, and so needs one word of lanes.
#include <algorithm>
#include <limits>

#include "rate/chains/proof.hpp"
#include "rate/chains/scratch.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

struct Family {
  Reach reach;
  Technique cycle;
  Technique chain;  ///< Or none.

  /// From this length on, a cycle's eliminations are sought between all its nodes, not only along its links.
  /// Where the family has forcing chains, a piece of the cycle makes one that finds those.
  int shortest_crossed;
};

constexpr int never = std::numeric_limits<int>::max();

/// The easier come first, so that they cut the search for the others short.
constexpr std::array<Family, 3> chain_families{
    {{one_digit, Technique::x_cycle, Technique::x_chain, never},
     {two_digit_cells, Technique::y_cycle, Technique::none, 8},
     {every_link, Technique::mixed_cycle, Technique::forcing_chain, never}}};

class SimpleChains {
 public:
  /// Each of `starts` has a lane.
  SimpleChains(const Hunt& hunt, std::span<const Node> starts)
      : hunt_(hunt),
        web_(hunt.workshop.web),
        spread_(hunt.workshop.spread),
        starts_(starts),
        rival_of_(hunt.workshop.lanes) {
    spread_.begin(web_, every_link);
    for (std::size_t lane = 0; lane < starts.size(); ++lane) spread_.assume(on(starts[lane]), lane);
    spread_.follow_weak_links();
    rival_of_ = spread_.lanes_off();
  }

  void find(const Family& family) {
    family_ = family;
    spread_.begin(web_, family.reach);
    for (std::size_t lane = 0; lane < starts_.size(); ++lane) spread_.assume(off(starts_[lane]), lane);
    std::vector<Lanes>& unrefuted = hunt_.workshop.more_lanes = rival_of_;

    for (int length = 2; length <= hunt_.findings.longest(family.cycle) && spread_.follow_strong_links();
         length += 2) {
      if (length > 2) find_cycles(length);
      if (is_wanted(length)) find_placements(length);
      if (length + 2 > hunt_.findings.longest(family.cycle)) return;
      spread_.follow_weak_links();
      if (is_wanted(length + 2)) find_eliminations(length + 2, unrefuted);
    }
  }

 private:
  [[nodiscard]] bool is_wanted(int length) const {
    return family_.chain != Technique::none && length <= hunt_.findings.longest(family_.chain);
  }

  /// The end is a rival of the start, so the chain closes. Its statements then all hold or all fail.
  void find_cycles(int length) const {
    for (Node end = 0; end < web_.nodes(); ++end) {
      for (const int lane : each(spread_.newly_on(end) & rival_of_[end])) {
        const Node from = std::min(starts_[lane], end);
        const Node to = std::max(starts_[lane], end);
        const auto trace = [&] { return shortest_chain(web_, family_.reach, off(from), on(to)); };
        length < family_.shortest_crossed ? use_pair(from, to, {}, length, trace) : use_all_pairs(trace());
      }
    }
  }

  void use_all_pairs(const Proof& cycle) const {
    CellSet cells;
    for (const Statement& statement : cycle) cells.add(web_.cell(statement.claim.node()));
    for (std::size_t one = 0; one < cycle.size(); one += 2) {
      for (std::size_t other = 1; other < cycle.size(); other += 2) {
        use_pair(cycle[one].claim.node(), cycle[other].claim.node(), cells, static_cast<int>(cycle.size()),
                 [&] { return cycle; });
      }
    }
  }

  /// Of two nodes of a cycle, one off and one on, one is right. The scale spares the cycle's own cells.
  template <class Trace>
  void use_pair(Node one, Node other, const CellSet& spared, int length, Trace trace) const {
    const int digit = web_.digit(one);
    if (digit != web_.digit(other)) return;
    for (const Cell cell : hunt_.geometry.peers(web_.cell(one)) & hunt_.geometry.peers(web_.cell(other))) {
      if (!spared.has(cell)) hunt_.findings.eliminate(cell, bit(digit));
    }
    hunt_.findings.conclude(Effort::of_chain(family_.cycle, length), [&](Account& account) {
      say_proof(web_, trace(), account);
      account.say("That leads back to the start, so these statements all hold or all fail. ");
      account.say("Either way {} is in {}", the(digit), any_of(CellSet{web_.cell(one), web_.cell(other)}));
      account.keep_subject();
    });
  }

  /// The end is the start itself.
  void find_placements(int length) const {
    for (std::size_t lane = 0; lane < starts_.size(); ++lane) {
      if ((spread_.newly_on(starts_[lane]) & lane_bit(lane)) != 0) refute(off(starts_[lane]), length);
    }
  }

  /// A node is a rival of both the start and the end.
  void find_eliminations(int length, std::span<Lanes> unrefuted) const {
    const std::span<const Lanes> lanes_off = spread_.lanes_off();
    for (Node node = 0; node < web_.nodes(); ++node) {
      if ((lanes_off[node] & unrefuted[node]) == 0) continue;
      unrefuted[node] = 0;
      refute(on(node), length);
    }
  }

  void refute(Claim claim, int length) const {
    establish(web_, claim.opposite(), hunt_.findings);
    hunt_.findings.conclude(Effort::of_chain(family_.chain, length), [&](Account& account) {
      say_proof(web_, shortest_chain(web_, family_.reach, claim, claim.opposite()), account);
      account.say("That contradicts itself");
    });
  }

  const Hunt& hunt_;
  const Web& web_;
  Spread& spread_;
  std::span<const Node> starts_;
  std::vector<Lanes>& rival_of_;  ///< For each node, the lanes whose start is its rival.
  Family family_{};
};

}  // namespace

void find_simple_chains(const Hunt& hunt) {
  hunt.workshop.web.update(hunt.board);
  const std::span<const Node> starts = hunt.workshop.web.right_nodes();
  for (std::size_t done = 0; done < starts.size(); done += lane_count) {
    SimpleChains chains(hunt, starts.subspan(done, std::min(lane_count, starts.size() - done)));
    for (const Family& family : chain_families) chains.find(family);
  }
}

}  // namespace dlx::sudoku::logic
