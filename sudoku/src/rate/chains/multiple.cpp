// Multiple chains: whichever node of a unit is on, a simple chain leads to the same claim.
//
// The search runs the other way. It assumes the opposite of a claim, and looks for a unit whose nodes all go
// off.
#include <algorithm>

#include "rate/chains/proof.hpp"
#include "rate/chains/scratch.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

class MultipleChains {
 public:
  /// The lanes are for the nodes from `first_node` on.
  MultipleChains(const Hunt& hunt, Node first_node)
      : hunt_(hunt), web_(hunt.workshop.web), first_node_(first_node), history_(hunt.workshop.lanes) {}

  void find() {
    Spread& spread = hunt_.workshop.spread;
    spread.begin(web_, every_link);
    for (std::size_t lane = 0; lane < lane_count && first_node_ + lane < web_.nodes(); ++lane) {
      spread.assume(claim_of(lane).opposite(), lane);
    }
    history_.clear();
    // The longest of three chains has 2 * round + 1 statements or more, and the others at least 1 and 3.
    int round = 0;
    do {
      spread.follow_weak_links();
      history_.insert(history_.end(), spread.lanes_off().begin(), spread.lanes_off().end());
      find_emptied_units(round++);
    } while (2 * round + 5 <= hunt_.findings.longest(hunt_.technique) && spread.follow_strong_links());
  }

 private:
  [[nodiscard]] Claim claim_of(std::size_t lane) const { return web_.truth(first_node_ + lane); }
  [[nodiscard]] Lanes off_after(int round, Node node) const { return history_[round * web_.nodes() + node]; }

  [[nodiscard]] Lanes emptied_after(int round, Unit unit) const {
    Lanes emptied = ~Lanes{0};
    for (const Node node : web_.members(unit)) emptied &= off_after(round, node);
    return emptied;
  }

  void find_emptied_units(int round) const {
    for (Unit unit = 0; unit < web_.units(); ++unit) {
      if (web_.members(unit).size() < 3) continue;
      Lanes emptied = emptied_after(round, unit);
      if (emptied != 0 && round > 0) emptied &= ~emptied_after(round - 1, unit);
      for (const int lane : each(emptied)) report(unit, lane);
    }
  }

  void report(Unit unit, int lane) const {
    const Claim claim = claim_of(lane);
    int length = 0;
    for (const Node node : web_.members(unit)) {
      int round = 0;
      while ((off_after(round, node) & lane_bit(lane)) == 0) ++round;
      length += 2 * round + (claim.is_on() ? 1 : 2);
    }
    if (length > hunt_.findings.longest(hunt_.technique)) return;
    establish(web_, claim, hunt_.findings);
    hunt_.findings.conclude(Effort::of_chain(hunt_.technique, length), [&](Account& account) {
      say_cases(web_, unit, account);
      for (const Node node : web_.members(unit)) {
        say_proof(web_, shortest_chain(web_, every_link, on(node), claim), account);
      }
      account.say("Every case ends alike");
    });
  }

  const Hunt& hunt_;
  const Web& web_;
  Node first_node_;
  std::vector<Lanes>& history_;  ///< For each round and node, the lanes in which it was off by then.
};

}  // namespace

void find_multiple_chains(const Hunt& hunt) {
  hunt.workshop.web.update(hunt.board);
  for (Node node = 0; node < hunt.workshop.web.nodes() && !hunt.deadline.passed(); node += lane_count) {
    MultipleChains(hunt, node).find();
  }
}

}  // namespace dlx::sudoku::logic
