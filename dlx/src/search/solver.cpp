#include <algorithm>
#include <dlx/solver.hpp>
#include <string>

#include "count/components.hpp"
#include "count/memo.hpp"
#include "count/sampling.hpp"
#include "engines/engine.hpp"
#include "infeasible/prover.hpp"
#include "optimize/cheapest.hpp"
#include "search/portfolio.hpp"
#include "search/split.hpp"

namespace dlx {
namespace {

Search structure_for(const SolverOptions& options) {
  if (options.sums.empty()) return options.search;
  if (options.search == Search::automatic || options.search == Search::masks) return Search::masks;
  throw std::invalid_argument("this search does not support sums: use Search::automatic or Search::masks");
}

const char* describe(Interrupted::Cause cause) {
  if (cause == Interrupted::Cause::stop) return "the search was stopped";
  return cause == Interrupted::Cause::timeout ? "time ran out" : "the search reached its limit on guesses";
}

}  // namespace

struct Interrupted::InHand {
  std::vector<PricedSolution> best;
  Count bound;
};

Interrupted::Interrupted(Cause cause, std::vector<PricedSolution> best, Count bound)
    : std::runtime_error(describe(cause)),
      cause_(cause),
      in_hand_(std::make_shared<InHand>(InHand{std::move(best), std::move(bound)})) {}

std::vector<PricedSolution> Interrupted::best() const {
  return in_hand_ ? in_hand_->best : std::vector<PricedSolution>();
}

Count Interrupted::bound() const { return in_hand_ ? in_hand_->bound : 0; }

Statistics& Statistics::operator+=(const Statistics& other) {
  nodes += other.nodes;
  guesses += other.guesses;
  memo_hits += other.memo_hits;
  return *this;
}

struct Solver::State {
  State(const Problem& shared, const SolverOptions& options)
      : problem(shared),
        model(Model::of(shared)),
        limits{options.timeout, options.stop, options.max_guesses},
        structure(structure_for(options)),
        sums(options.sums),
        visits_all(options.memo_bytes == 0 || !sums.empty()),
        engine(make_engine(model, structure, sums)),
        memo(model, visits_all ? 0 : options.memo_bytes),
        portfolio(model, [this](std::span<const Option> chosen) { return sorted(chosen); }),
        marks(words_for(model.uses.size())) {}

  /// Checks the subproblem, and resets `context` for a new call.
  void prepare(const Subproblem& asked) {
    for (const auto* list : {&asked.forced, &asked.excluded}) {
      for (const Option option : *list) {
        if (option >= model.uses.size()) throw std::invalid_argument(model.unknown_option(option));
      }
    }
    part = asked;
    sort_unique(part.forced);
    context.start(limits);
  }

  void run_engine(const Subproblem& within) {
    context.position.chosen.clear();
    engine->search(within, context);
  }

  /// Runs the engine until it finishes, or another method shows that nothing is left to find.
  void search(const Subproblem& within) {
    if (prover.refutation()) return;
    if (sums.empty()) context.prover = &prover;  // It ignores sums, so with them it would seldom succeed.
    try {
      run_engine(within);
    } catch (const SearchFinished&) {
      return;
    }
    if (context.solutions != 0) prover.give_up();
  }

  /// Searches for a goal that the first few solutions may meet. Dancing links is the reference engine and
  /// gets no help, and the masks engine restarts by itself.
  void search_with_portfolio(const Visitor& visit) {
    start_afresh(visit);
    if (structure != Search::links && structure != Search::masks) portfolio.attach(part, context, visit);
    search(part);
  }

  /// For goals whose result depends on the order of the search. `visit` may be empty.
  void start_afresh(const Visitor& visit) {
    if (visit) context.report = [this, &visit] { return visit(sorted(context.position.chosen)); };
    engine->forget();
  }

  Count count_whole(const Subproblem& within) {
    memo.attach(context);
    search(within);
    return memo.total(context);
  }

  bool find_components() {
    if (!components) components.emplace(model);
    return components->find(part, context);
  }

  /// The view lasts until the next call.
  SolutionView sorted(std::span<const Option> chosen) {
    solution.assign(chosen.begin(), chosen.end());
    sort_unique(solution);
    return solution;
  }

  /// Sorts through a bitset where that is quicker than comparing.
  void sort_unique(std::vector<Option>& list) {
    if (marks.size() > 8 * list.size()) {
      std::sort(list.begin(), list.end());
      list.erase(std::unique(list.begin(), list.end()), list.end());
      return;
    }
    std::fill(marks.begin(), marks.end(), 0);
    for (const Option option : list) insert(marks.data(), option);
    std::size_t count = 0;
    for_each_member(marks, [&](Option option) { list[count++] = option; });
    list.resize(count);
  }

  Problem problem;
  const Model& model;
  Limits limits;
  Search structure;
  std::vector<Sum> sums;  ///< Only the engine knows them, so no other method may solve a subproblem.
  bool visits_all;        ///< Whether `count` must visit every solution.
  std::unique_ptr<Engine> engine;
  Memo memo;
  Portfolio portfolio;
  Prover prover{model};
  std::optional<Components> components;
  std::optional<Splitter> splitter;
  SearchContext context;
  Subproblem part;
  Solution solution;
  std::vector<Word> marks;
};

Solver::Solver(const Problem& problem, const SolverOptions& options)
    : state_(std::make_unique<State>(problem, options)) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::set_limits(const Limits& limits) { state_->limits = limits; }

std::optional<Solution> Solver::first(const Subproblem& part) {
  if (for_each([](SolutionView) { return false; }, part) == 0) return std::nullopt;
  return state_->solution;
}

std::uint64_t Solver::for_each(const Visitor& visit, const Subproblem& part) {
  state_->prepare(part);
  state_->search_with_portfolio(visit);
  return state_->context.solutions;
}

Count Solver::count(const Subproblem& part) {
  state_->prepare(part);
  if (state_->visits_all || !state_->find_components()) return state_->count_whole(state_->part);
  const SolverOptions options{.search = state_->structure, .memo_bytes = state_->memo.spare_bytes()};
  return state_->components->count(state_->part, options, state_->context,
                                   [&](const Subproblem& fixed) { return state_->count_whole(fixed); });
}

std::uint64_t Solver::count_up_to(std::uint64_t limit, const Subproblem& part) {
  state_->prepare(part);
  state_->context.limit = limit;
  if (limit != 0) state_->search_with_portfolio({});
  return state_->context.solutions;
}

std::vector<PricedSolution> Solver::cheapest(std::size_t how_many, const Subproblem& part,
                                             const std::optional<Count>& below, const Watcher& watch) {
  state_->prepare(part);
  if (how_many == 0) return {};
  const CheapestGoal goal{state_->part, how_many, below, watch, !state_->sums.empty()};
  return find_cheapest(state_->model, goal, state_->context, [&](const Visitor& visit) {
    state_->start_afresh(visit);
    state_->search(state_->part);
  });
}

std::vector<Solution> Solver::sample(std::size_t how_many, std::uint64_t seed, const Subproblem& part) {
  state_->prepare(part);
  const std::size_t memo_bytes = state_->memo.spare_bytes();
  Solver counter(state_->problem,
                 {.search = state_->structure, .memo_bytes = memo_bytes, .sums = state_->sums});
  return draw_samples(counter, part, how_many, seed, state_->context);
}

Estimate Solver::estimate(std::size_t probes, const Subproblem& part) {
  if (probes < 2) throw std::invalid_argument("an estimate needs at least 2 probes");
  state_->prepare(part);
  state_->engine->forget();
  return estimate_search([&] { state_->run_engine(state_->part); }, state_->context, probes);
}

std::vector<Subproblem> Solver::split(std::size_t pieces, const Subproblem& part) {
  state_->prepare(part);
  if (!state_->splitter) state_->splitter.emplace(state_->model, state_->context);
  return state_->splitter->split(state_->part, pieces);
}

std::vector<Problem> Solver::factor(std::size_t most) {
  state_->prepare({});
  if (most < 2 || !state_->sums.empty() || !state_->find_components()) return {state_->problem};
  Components& components = *state_->components;
  std::vector<Problem> problems;
  for (std::size_t first = 0; first < std::min(most, components.size()); ++first) {
    std::vector<Option> options;
    for (std::size_t index = first; index < components.size(); index += std::min(most, components.size())) {
      options.insert(options.end(), components[index].begin(), components[index].end());
    }
    problems.push_back(components.make_problem(options));
  }
  return problems;
}

const Statistics& Solver::statistics() const { return state_->context.statistics; }

}  // namespace dlx
