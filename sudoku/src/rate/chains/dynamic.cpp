// Nishio and dynamic chains: an assumption contradicts itself, or all of some cases lead to the same claim.
// Nishio keeps to one digit, and to contradictions.
#include <algorithm>

#include "rate/chains/proof.hpp"
#include "rate/chains/scratch.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

void try_to_refute(const Hunt& hunt, Claim assumption) {
  const Web& web = hunt.workshop.web;
  Trial& trial = hunt.workshop.trial;
  const std::optional<Node> torn = trial.run(assumption);
  if (!torn) return;
  const int length = trial.length_of(on(*torn)) + trial.length_of(off(*torn));
  establish(web, assumption.opposite(), hunt.findings);
  hunt.findings.conclude(Effort::of_chain(hunt.technique, length), [&](Account& account) {
    say_proof(web, trial.proof_of({on(*torn), off(*torn)}), account);
    account.say("That both puts {} in {} and rules it out", the(web.digit(*torn)), web.cell(*torn));
  });
}

class DynamicChains {
 public:
  explicit DynamicChains(const Hunt& hunt)
      : hunt_(hunt),
        web_(hunt.workshop.web),
        trial_(hunt.workshop.trial),
        lengths_(hunt.workshop.lengths),
        totals_(web_.nodes()) {}

  void find() {
    trial_.begin(web_, true);
    lengths_.assign(2 * std::size_t{web_.nodes()} * web_.nodes(), unreached);
    for (Node node = 0; node < web_.nodes(); ++node) {
      if (hunt_.deadline.passed()) return;
      for (const Claim assumption : {on(node), off(node)}) {
        try_to_refute(hunt_, assumption);
        trial_.measure_truths(longest(), lengths_from(assumption));
      }
    }
    std::vector<Claim> cases;
    for (Unit unit = 0; unit < web_.units(); ++unit) {
      cases.clear();
      for (const Node node : web_.members(unit)) cases.push_back(on(node));
      if (!cases.empty()) find_agreements(cases, [&](Account& account) { say_cases(web_, unit, account); });
    }
    for (Node node = 0; node < web_.nodes(); ++node) {
      if (count(hunt_.board.digits(web_.cell(node))) == 2) continue;
      find_agreements(std::array{on(node), off(node)}, [](Account& /*account*/) {});
    }
  }

 private:
  /// As many of these as a unit has nodes still fit 16 bits.
  static constexpr std::uint16_t unreached = 0xFFF;

  [[nodiscard]] int longest() const {
    return std::min(hunt_.findings.longest(hunt_.technique), unreached - 1);
  }

  [[nodiscard]] std::span<std::uint16_t> lengths_from(Claim assumption) const {
    return std::span(lengths_).subspan(assumption.index() * web_.nodes(), web_.nodes());
  }

  template <class Introduce>
  void find_agreements(std::span<const Claim> cases, Introduce introduce) {
    std::ranges::fill(totals_, 0);
    for (const Claim assumption : cases) {
      std::ranges::transform(totals_, lengths_from(assumption), totals_.begin(), std::plus());
    }
    const int limit = longest();
    std::uint16_t shortest = unreached;
    for (const std::uint16_t total : totals_) shortest = std::min(shortest, total);
    if (shortest > limit) return;

    for (Node node = 0; node < web_.nodes(); ++node) {
      if (totals_[node] > limit) continue;
      establish(web_, web_.truth(node), hunt_.findings);
      hunt_.findings.conclude(Effort::of_chain(hunt_.technique, totals_[node]), [&](Account& account) {
        introduce(account);
        for (const Claim assumption : cases) {
          trial_.run(assumption);
          say_proof(web_, trial_.proof_of({web_.truth(node)}), account);
        }
        account.say("Every case ends alike");
      });
    }
  }

  const Hunt& hunt_;
  const Web& web_;
  Trial& trial_;
  std::vector<std::uint16_t>& lengths_;  ///< For each assumption and node, of the chain to the node's truth.
  std::vector<std::uint16_t> totals_;    ///< The same for all the cases together.
};

}  // namespace

void find_nishio(const Hunt& hunt) {
  Web& web = hunt.workshop.web;
  web.update(hunt.board);
  hunt.workshop.trial.begin(web, false);
  for (Node node = 0; node < web.nodes(); ++node) try_to_refute(hunt, web.truth(node).opposite());
}

void find_dynamic_chains(const Hunt& hunt) {
  hunt.workshop.web.update(hunt.board);
  DynamicChains(hunt).find();
}

}  // namespace dlx::sudoku::logic
