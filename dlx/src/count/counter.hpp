// Counts solutions, and finds how many have each option, by whichever method suits each part of a problem.
#pragma once

#include <dlx/detail/counting.hpp>
#include <functional>
#include <random>

#include "count/components.hpp"
#include "count/tables/dynamic_program.hpp"
#include "search/split.hpp"

namespace dlx {

/// Independent components multiply. A connected subproblem is searched or given to the tables, as
/// `MethodChoice` decides. If the tables need too much memory, it is the sum of narrower subproblems.
class Counter {
 public:
  using RunSearch = std::function<void(const Subproblem&)>;

  /// If `options.memo_bytes` is 0, every solution is visited. `search` runs the solver's engine on `context`.
  Counter(const Model& model, SolverOptions options, SearchContext& context, RunSearch search)
      : model_(model), options_(std::move(options)), context_(context), search_(std::move(search)) {}

  Count count(const Subproblem& part);
  Usage usage(const Subproblem& part);
  std::vector<Solution> sample(const Subproblem& part, std::size_t how_many, std::uint64_t seed);

  // As in dlx/detail/counting.hpp.
  detail::Term isolate_largest(const Subproblem& part,
                               const std::function<Count(const Problem&)>& count_component);
  detail::Attempt attempt(const Subproblem& part, detail::Divider* divider);
  std::optional<detail::Residual> residual(const Subproblem& part, int probes);

  Components& components() { return components_ ? *components_ : components_.emplace(model_); }
  Splitter& splitter() { return splitter_ ? *splitter_ : splitter_.emplace(model_, context_); }

 private:
  friend class Sampler;

  /// Receives finished tables, whose options are numbered as in `components().live()`.
  using ReadTables = std::function<void(DynamicProgram&)>;

  [[nodiscard]] bool visits_all() const { return options_.memo_bytes == 0; }

  /// Returns `goal(solver)` for a solver of a problem made of components.
  template <class Goal>
  auto solve(const Problem& problem, Goal goal) {
    const SolverOptions plain{.search = Search::links, .memo_bytes = 0};
    Solver solver(problem, problem.option_count() <= tiny_component ? plain : options_);
    return context_.call_nested(solver, [&] { return goal(solver); });
  }

  /// With no more options than this, any search is quick, and dancing links is the quickest to set up.
  static constexpr std::size_t tiny_component = 12;

  bool has_components(const Subproblem& part);
  bool has_solutions_in_each_component();
  detail::Attempt attempt_here(const Subproblem& part, detail::Divider* divider, const ReadTables& read);
  std::vector<Subproblem> slices_of(const Subproblem& part, detail::Attempt attempt);
  Usage usage_of_components();

  const Model& model_;
  SolverOptions options_;
  SearchContext& context_;
  RunSearch search_;
  std::optional<Components> components_;
  std::optional<Splitter> splitter_;
};

}  // namespace dlx
