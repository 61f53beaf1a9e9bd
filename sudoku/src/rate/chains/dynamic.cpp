// Nishio and dynamic chains: an assumption leads to a contradiction, or every case leads to the same literal.
// Nishio keeps to one digit, and to contradictions.
#include <algorithm>

#include "rate/chains/proof.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

void try_to_refute(const TechniqueContext& context, Literal assumption) {
  const ImplicationGraph& graph = context.scratch.graph;
  Propagator& propagator = context.scratch.propagator;
  const std::optional<Node> conflict = propagator.run(assumption);
  if (!conflict) return;
  const int length = propagator.length_of(on(*conflict)) + propagator.length_of(off(*conflict));
  add_effect(graph, assumption.opposite(), context.collector);
  context.collector.end_step(StepDifficulty::of_chain(context.technique, length), [&](StepText& text) {
    write_proof(graph, propagator.proof_of({on(*conflict), off(*conflict)}), text);
    text.write("That both puts {} in {} and rules it out", digit_name(graph.digit(*conflict)),
               graph.cell(*conflict));
  });
}

class DynamicChains {
 public:
  explicit DynamicChains(const TechniqueContext& context)
      : context_(context),
        graph_(context.scratch.graph),
        propagator_(context.scratch.propagator),
        lengths_(context.scratch.lengths),
        totals_(graph_.nodes()) {}

  void find() {
    propagator_.begin(graph_, true);
    lengths_.assign(2 * std::size_t{graph_.nodes()} * graph_.nodes(), unreached);
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (context_.deadline.passed()) return;
      for (const Literal assumption : {on(node), off(node)}) {
        try_to_refute(context_, assumption);
        propagator_.measure_true_literals(longest(), lengths_from(assumption));
      }
    }
    std::vector<Literal> cases;
    for (Item item = 0; item < graph_.items(); ++item) {
      cases.clear();
      for (const Node node : graph_.members(item)) cases.push_back(on(node));
      if (!cases.empty()) find_agreements(cases, [&](StepText& text) { write_cases(graph_, item, text); });
    }
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (count(context_.board.digits(graph_.cell(node))) == 2) continue;
      find_agreements(std::array{on(node), off(node)}, [](StepText& /*text*/) {});
    }
  }

 private:
  /// Small enough that a sum over all the nodes of an item fits 16 bits.
  static constexpr std::uint16_t unreached = 0xFFF;

  [[nodiscard]] int longest() const {
    return std::min(context_.collector.longest(context_.technique), unreached - 1);
  }

  [[nodiscard]] std::span<std::uint16_t> lengths_from(Literal assumption) const {
    return std::span(lengths_).subspan(assumption.index() * graph_.nodes(), graph_.nodes());
  }

  template <class Introduce>
  void find_agreements(std::span<const Literal> cases, Introduce introduce) {
    std::ranges::fill(totals_, 0);
    for (const Literal assumption : cases) {
      std::ranges::transform(totals_, lengths_from(assumption), totals_.begin(), std::plus());
    }
    const int limit = longest();
    std::uint16_t shortest = unreached;
    for (const std::uint16_t total : totals_) shortest = std::min(shortest, total);
    if (shortest > limit) return;

    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (totals_[node] > limit) continue;
      add_effect(graph_, graph_.true_literal(node), context_.collector);
      context_.collector.end_step(
          StepDifficulty::of_chain(context_.technique, totals_[node]), [&](StepText& text) {
            introduce(text);
            for (const Literal assumption : cases) {
              propagator_.run(assumption);
              write_proof(graph_, propagator_.proof_of({graph_.true_literal(node)}), text);
            }
            text.write("Every case ends alike");
          });
    }
  }

  const TechniqueContext& context_;
  const ImplicationGraph& graph_;
  Propagator& propagator_;
  std::vector<std::uint16_t>& lengths_;  ///< By assumption and node: the length to its true literal.
  std::vector<std::uint16_t> totals_;    ///< The same for all the cases together.
};

}  // namespace

void find_nishio(const TechniqueContext& context) {
  ImplicationGraph& graph = context.scratch.graph;
  graph.update(context.board);
  context.scratch.propagator.begin(graph, false);
  for (Node node = 0; node < graph.nodes(); ++node) {
    try_to_refute(context, graph.true_literal(node).opposite());
  }
}

void find_dynamic_chains(const TechniqueContext& context) {
  context.scratch.graph.update(context.board);
  DynamicChains(context).find();
}

}  // namespace dlx::sudoku::rate
