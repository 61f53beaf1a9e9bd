#include "rate/chains/proof.hpp"

#include <algorithm>

namespace dlx::sudoku::logic {
namespace {

bool may_follow(const Web& web, Reach reach, Claim claim, Unit unit) {
  if (web.is_cell(unit) ? !reach.in_cells : !claim.is_on() && !reach.strong_in_houses) return false;
  return claim.is_on() || web.members(unit).size() == 2;
}

void say_claim(const Web& web, Claim claim, Account& account) {
  account.say(claim.is_on() ? "{} is {}" : "{} is not {}", web.cell(claim.node()),
              the(web.digit(claim.node())));
}

}  // namespace

Proof shortest_chain(const Web& web, Reach reach, Claim from, Claim to) {
  struct Visit {
    Statement statement;
    std::size_t previous;
  };
  std::vector<Visit> queue{{{from}, 0}};
  std::vector<bool> is_queued(2 * std::size_t{web.nodes()});
  is_queued[from.index()] = true;
  std::size_t next = 0;
  for (; queue.at(next).statement.claim != to; ++next) {
    const Claim claim = queue[next].statement.claim;
    for (const Unit unit : web.units_of(claim.node())) {
      if (!may_follow(web, reach, claim, unit)) continue;
      for (const Node rival : web.members(unit)) {
        const Claim implied(rival, !claim.is_on());
        if (rival == claim.node() || is_queued[implied.index()]) continue;
        is_queued[implied.index()] = true;
        queue.push_back({{implied, unit}, next});
      }
    }
  }
  Proof proof;
  for (; next > 0; next = queue[next].previous) proof.push_back(queue[next].statement);
  proof.push_back({from});
  std::reverse(proof.begin(), proof.end());
  return proof;
}

void say_proof(const Web& web, const Proof& proof, Account& account) {
  account.say("If ");
  say_claim(web, proof[0].claim, account);
  if (proof.size() == 1) account.say(", there is nothing to show");
  for (std::size_t index = 1; index < proof.size(); ++index) {
    const auto [claim, unit] = proof[index];
    account.say(index == 1 ? ", then " : claim.is_on() ? "; then " : " and ");
    say_claim(web, claim, account);
    if (!claim.is_on()) continue;
    web.is_cell(unit) ? account.say(" (its last digit)")
                      : account.say(" (last place in {})", House{web.house(unit)});
  }
  account.say(". ");
}

void say_cases(const Web& web, Unit unit, Account& account) {
  CellSet cells;
  Mask digits = 0;
  for (const Node node : web.members(unit)) {
    cells.add(web.cell(node));
    digits |= bit(web.digit(node));
  }
  web.is_cell(unit)
      ? account.say("{} is {}. ", Cells{cells}, any_of(digits))
      : account.say("In {}, {} must be in {}. ", House{web.house(unit)}, Digits{digits}, any_of(cells));
}

}  // namespace dlx::sudoku::logic
