#include <algorithm>
#include <dlx/solver.hpp>
#include <string>

#include "engines.hpp"
#include "guides/cheapest.hpp"
#include "guides/estimate.hpp"
#include "guides/memo.hpp"
#include "split.hpp"

namespace dlx {
namespace {

std::unique_ptr<Engine> make_engine(const Model& model, Search search) {
  if (search == Search::links) return make_links_engine(model);
  auto engine = make_avx2_engine(model, search);
  return engine ? std::move(engine) : make_portable_engine(model, search);
}

}  // namespace

Statistics& Statistics::operator+=(const Statistics& other) {
  nodes += other.nodes;
  guesses += other.guesses;
  memo_hits += other.memo_hits;
  return *this;
}

struct Solver::State {
  State(const Problem& shared, SolverOptions solver_options)
      : problem(shared),
        model(Model::of(shared)),
        options(std::move(solver_options)),
        engine(make_engine(model, options.search)),
        memo(model, options.memo_bytes),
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
    run.start(options);
  }

  void search() {
    run.position.chosen.clear();
    engine->search(part, run);
  }

  /// For goals whose result depends on the order of the search.
  template <class Visit>
  void search_afresh(Visit visit) {
    run.report = [this, &visit] {
      solution = run.position.chosen;
      sort_unique(solution);
      return visit(solution);
    };
    engine->forget();
    search();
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
  SolverOptions options;
  std::unique_ptr<Engine> engine;
  Memo memo;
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

std::optional<Solution> Solver::first(const Subproblem& part) {
  if (for_each([](SolutionView) { return false; }, part) == 0) return std::nullopt;
  return state_->solution;
}

std::uint64_t Solver::for_each(const Visitor& visit, const Subproblem& part) {
  state_->prepare(part);
  state_->search_afresh(std::cref(visit));
  return state_->run.solutions;
}

Count Solver::count(const Subproblem& part) {
  state_->prepare(part);
  state_->memo.attach(state_->run);
  state_->search();
  return state_->memo.total(state_->run);
}

std::uint64_t Solver::count_up_to(std::uint64_t limit, const Subproblem& part) {
  state_->prepare(part);
  state_->run.limit = limit;
  state_->engine->forget();
  if (limit != 0) state_->search();
  return state_->run.solutions;
}

std::vector<PricedSolution> Solver::cheapest(std::size_t how_many, const Subproblem& part,
                                             const std::optional<Count>& below) {
  state_->prepare(part);
  if (how_many == 0) return {};
  Cheapest cheapest(state_->model, how_many, below, state_->run);
  state_->search_afresh([&](SolutionView solution) { return cheapest.offer(state_->run, solution); });
  return cheapest.take_best();
}

Estimate Solver::estimate(std::size_t probes, const Subproblem& part) {
  if (probes < 2) throw std::invalid_argument("an estimate needs at least 2 probes");
  state_->prepare(part);
  state_->engine->forget();
  return estimate_search([&] { state_->search(); }, state_->run, probes);
}

std::vector<Subproblem> Solver::split(std::size_t pieces, const Subproblem& part) {
  state_->prepare(part);
  if (!state_->splitter) state_->splitter.emplace(state_->model);
  return state_->splitter->split(state_->part, pieces, state_->run);
}

const Statistics& Solver::statistics() const { return state_->run.statistics; }

}  // namespace dlx
