#include <algorithm>
#include <dlx/solver.hpp>

#include "count/counter.hpp"
#include "count/estimate.hpp"
#include "engines/engine.hpp"
#include "infeasible/prover.hpp"
#include "optimize/cheapest.hpp"
#include "search/portfolio.hpp"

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
  CountProgress progress;
};

Interrupted::Interrupted(Cause cause, std::vector<PricedSolution> best, Count bound)
    : std::runtime_error(describe(cause)),
      cause_(cause),
      in_hand_(std::make_shared<InHand>(InHand{std::move(best), std::move(bound), {}})) {}

Interrupted::Interrupted(Cause cause, CountProgress progress)
    : std::runtime_error(describe(cause)),
      cause_(cause),
      in_hand_(std::make_shared<InHand>(InHand{{}, 0, std::move(progress)})) {}

std::vector<PricedSolution> Interrupted::best() const {
  return in_hand_ ? in_hand_->best : std::vector<PricedSolution>();
}

Count Interrupted::bound() const { return in_hand_ ? in_hand_->bound : 0; }

CountProgress Interrupted::progress() const { return in_hand_ ? in_hand_->progress : CountProgress(); }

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
        memo_bytes(sums.empty() ? options.memo_bytes : 0),
        engine(make_engine(model, structure, sums)),
        marks(words_for(model.uses.size())) {}

  /// Checks the subproblem, and resets `context` for a new call. Returns `part`.
  const Subproblem& prepare(const Subproblem& asked) {
    model.check(asked);
    part = asked;
    sort_unique(part.forced);
    context.start(limits);
    return part;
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

  /// For goals whose result depends on the order of the search. `visit` may be empty. The portfolio helps
  /// with a goal that the first few solutions may meet. Dancing links is the reference engine, and gets no
  /// help.
  void start_afresh(const Visitor& visit, bool with_portfolio) {
    if (visit) context.report = [this, &visit] { return visit(sorted(context.position.chosen)); };
    engine->forget();
    if (!with_portfolio || structure == Search::links) return;
    const auto sort = [this](std::span<const Option> chosen) -> const Solution& { return sorted(chosen); };
    portfolio.emplace(model, sums, part, structure == Search::masks, sort, visit, context);
  }

  std::uint64_t visit_up_to(std::uint64_t limit, const Visitor& visit, const Subproblem& asked) {
    prepare(asked);
    if (limit == 0) return 0;
    context.limit = limit;
    start_afresh(visit, true);
    search(part);
    return context.solutions;
  }

  /// The result lasts until the next call.
  const Solution& sorted(std::span<const Option> chosen) {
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
  std::vector<Sum> sums;  ///< Only the engine and clause learning know them.
  std::size_t memo_bytes;
  std::unique_ptr<Engine> engine;
  std::optional<Portfolio> portfolio;  ///< Of the latest call that had one.
  Prover prover{model};
  SearchContext context;
  Counter counter{
      model, {.search = structure, .memo_bytes = memo_bytes}, context, [this](const Subproblem& within) {
        search(within);
      }};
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
  return state_->visit_up_to(SearchContext::no_limit, visit, part);
}

Count Solver::count(const Subproblem& part) { return state_->counter.count(state_->prepare(part)); }

Usage Solver::usage(const Subproblem& part) { return state_->counter.usage(state_->prepare(part)); }

std::uint64_t Solver::count_up_to(std::uint64_t limit, const Subproblem& part) {
  return state_->visit_up_to(limit, {}, part);
}

std::vector<PricedSolution> Solver::cheapest(std::size_t how_many, const Subproblem& part,
                                             const std::optional<Count>& below, const Watcher& watch) {
  state_->prepare(part);
  if (how_many == 0) return {};
  const CheapestTask task{state_->part,
                          how_many,
                          below,
                          watch,
                          !state_->sums.empty(),
                          std::bind_front(&State::start_afresh, state_.get()),
                          [&] { state_->search(state_->part); }};
  return CheapestSearch(state_->model, task, state_->context).run();
}

std::vector<Solution> Solver::sample(std::size_t how_many, std::uint64_t seed, const Subproblem& part) {
  state_->prepare(part);
  if (state_->structure == Search::automatic || !state_->sums.empty()) {
    state_->engine->forget();
    return state_->counter.sample(state_->part, how_many, seed);
  }
  // The draws depend on the course of the search, so they all come from the same one.
  Solver automatic(state_->problem, {.memo_bytes = state_->memo_bytes});
  return state_->context.call_nested(automatic, [&] { return automatic.sample(how_many, seed, part); });
}

Estimate Solver::estimate(std::size_t probes, const Subproblem& part) {
  if (probes < 2) throw std::invalid_argument("an estimate needs at least 2 probes");
  state_->prepare(part);
  state_->engine->forget();
  return SearchEstimate(state_->context).run([&] { state_->run_engine(state_->part); }, probes);
}

std::vector<Subproblem> Solver::split(std::size_t pieces, const Subproblem& part) {
  return state_->counter.splitter().split(state_->prepare(part), pieces);
}

std::vector<Problem> Solver::factor(std::size_t most) {
  state_->prepare({});
  Components& components = state_->counter.components();
  if (most < 2 || !state_->sums.empty() || !components.find({}, state_->context)) return {state_->problem};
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

namespace detail {

Term Counting::isolate_largest(Solver& solver, const Subproblem& part,
                               const std::function<Count(const Problem&)>& count_component) {
  return solver.state_->counter.isolate_largest(solver.state_->prepare(part), count_component);
}

Attempt Counting::attempt(Solver& solver, const Subproblem& part, Divider& divider) {
  return solver.state_->counter.attempt(solver.state_->prepare(part), &divider);
}

std::optional<Residual> Counting::residual(Solver& solver, const Subproblem& part, int probes) {
  return solver.state_->counter.residual(solver.state_->prepare(part), probes);
}

}  // namespace detail

}  // namespace dlx
