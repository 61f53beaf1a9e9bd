#include <algorithm>
#include <dlx/solver.hpp>
#include <string>

#include "engines/engine.hpp"
#include "count/product.hpp"
#include "optimize/cheapest.hpp"
#include "search/portfolio.hpp"
#include "count/estimate.hpp"
#include "count/memo.hpp"
#include "infeasible/prover.hpp"
#include "count/sampling.hpp"
#include "search/split.hpp"

namespace dlx {
namespace {

Search structure_for(const SolverOptions& options) {
  if (options.sums.empty()) return options.search;
  if (options.search == Search::automatic || options.search == Search::masks) return Search::masks;
  throw std::invalid_argument("only the search on masks follows sums");
}

std::unique_ptr<Engine> make_engine(const Model& model, Search search, std::span<const Sum> sums) {
  if (search == Search::masks) return make_masks_engine(model, sums);
  if (search == Search::links) return make_links_engine(model);
  auto engine = make_avx2_engine(model, search);
  return engine ? std::move(engine) : make_portable_engine(model, search);
}

const char* describe(Interrupted::Cause cause) {
  if (cause == Interrupted::Cause::stop) return "the search was stopped";
  return cause == Interrupted::Cause::timeout ? "time ran out" : "too many guesses";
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
        escort(model, [this](std::span<const Option> chosen) { return sorted(chosen); }),
        marks(words_for(model.uses.size())) {}

  /// Checks the subproblem, and readies `run` for a goal.
  void prepare(const Subproblem& asked) {
    for (const auto* list : {&asked.forced, &asked.excluded}) {
      for (const Option option : *list) {
        if (option >= model.uses.size()) {
          throw std::invalid_argument("unknown option " + std::to_string(option));
        }
      }
    }
    part = asked;
    sort_unique(part.forced);
    run.start(limits);
  }

  void walk(const Subproblem& within) {
    run.position.chosen.clear();
    engine->search(within, run);
  }

  /// The same, unless or until a proof shows that it would find nothing.
  void search(const Subproblem& within) {
    if (prover.refutation()) return;
    if (sums.empty()) run.prover = &prover;  // It knows nothing of sums, so it would seldom repay its time.
    try {
      walk(within);
    } catch (const Concluded&) {
      return;
    }
    if (run.solutions != 0) prover.give_up();
  }

  /// For goals whose result depends on the order of the search. `visit` may be empty.
  void search_afresh(const Visitor& visit) {
    start_afresh(visit);
    search(part);
  }

  /// The same, for goals that a first few solutions may meet. Plain dancing links stays plain,
  /// and masks restart by themselves.
  void search_with_escort(const Visitor& visit) {
    if (structure == Search::links || structure == Search::masks) return search_afresh(visit);
    start_afresh(visit);
    escort.accompany([this] { search(part); }, part, run, visit);
  }

  void start_afresh(const Visitor& visit) {
    if (visit) run.report = [this, &visit] { return visit(sorted(run.position.chosen)); };
    engine->forget();
  }

  Count count_whole(const Subproblem& within) {
    memo.attach(run);
    search(within);
    return memo.total(run);
  }

  bool find_factors() {
    if (!factors) factors.emplace(model);
    return factors->find(part, run);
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
  std::vector<Sum> sums;  ///< Only the engine knows them, so nothing else may judge a subproblem.
  bool visits_all;        ///< Whether `count` must visit every solution.
  std::unique_ptr<Engine> engine;
  Memo memo;
  Escort escort;
  Prover prover{model};
  std::optional<Factors> factors;
  std::optional<Splitter> splitter;
  Run run;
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
  state_->search_with_escort(visit);
  return state_->run.solutions;
}

Count Solver::count(const Subproblem& part) {
  state_->prepare(part);
  if (state_->visits_all || !state_->find_factors()) return state_->count_whole(state_->part);
  const SolverOptions for_each_factor{.search = state_->structure, .memo_bytes = state_->memo.spare_bytes()};
  return count_by_factors(*state_->factors, state_->part, for_each_factor, state_->run,
                          [&](const Subproblem& pinned) { return state_->count_whole(pinned); });
}

std::uint64_t Solver::count_up_to(std::uint64_t limit, const Subproblem& part) {
  state_->prepare(part);
  state_->run.limit = limit;
  if (limit != 0) state_->search_with_escort({});
  return state_->run.solutions;
}

std::vector<PricedSolution> Solver::cheapest(std::size_t how_many, const Subproblem& part,
                                             const std::optional<Count>& below, const Watcher& watch) {
  state_->prepare(part);
  if (how_many == 0) return {};
  Cheapest cheapest(state_->model, state_->part, how_many, below, watch, state_->run);
  if (!state_->sums.empty()) cheapest.do_without_tree();
  try {
    state_->search_afresh([&](SolutionView solution) { return cheapest.offer(state_->run, solution); });
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), cheapest.best(), cheapest.bound());
  }
  return cheapest.best();
}

std::vector<Solution> Solver::sample(std::size_t how_many, std::uint64_t seed, const Subproblem& part) {
  state_->prepare(part);
  const std::size_t memo_bytes = state_->memo.spare_bytes();
  Solver counter(state_->problem,
                 {.search = state_->structure, .memo_bytes = memo_bytes, .sums = state_->sums});
  return draw_samples(counter, part, how_many, seed, state_->run);
}

Estimate Solver::estimate(std::size_t probes, const Subproblem& part) {
  if (probes < 2) throw std::invalid_argument("an estimate needs at least 2 probes");
  state_->prepare(part);
  state_->engine->forget();
  return estimate_search([&] { state_->walk(state_->part); }, state_->run, probes);
}

std::vector<Subproblem> Solver::split(std::size_t pieces, const Subproblem& part) {
  state_->prepare(part);
  if (!state_->splitter) state_->splitter.emplace(state_->model);
  return state_->splitter->split(state_->part, pieces, state_->run);
}

std::vector<Problem> Solver::factor(std::size_t most) {
  state_->prepare({});
  if (most < 2 || !state_->sums.empty() || !state_->find_factors()) return {state_->problem};
  Factors& factors = *state_->factors;
  std::vector<Problem> problems;
  for (std::size_t first = 0; first < std::min(most, factors.size()); ++first) {
    std::vector<Option> options;
    for (std::size_t factor = first; factor < factors.size(); factor += std::min(most, factors.size())) {
      options.insert(options.end(), factors[factor].begin(), factors[factor].end());
    }
    problems.push_back(factors.pose(options));
  }
  return problems;
}

const Statistics& Solver::statistics() const { return state_->run.statistics; }

}  // namespace dlx
