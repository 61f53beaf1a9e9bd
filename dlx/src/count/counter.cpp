#include "count/counter.hpp"

#include <algorithm>

#include "count/method_choice.hpp"

namespace dlx {
namespace {

/// In pairs, so that few of the multiplications are long.
Count product_of(std::span<const Count> counts) {
  if (counts.size() < 2) return counts.empty() ? 1 : counts.front();
  Count product = product_of(counts.first(counts.size() / 2));
  return product *= product_of(counts.subspan(counts.size() / 2));
}

/// Restricts `part` to one solution of a component, whose options the solution numbers from 0.
void fix_solution(std::span<const Option> options, const Solution& solution, bool excludes,
                  Subproblem& part) {
  for (Option place = 0; place < options.size(); ++place) {
    if (std::ranges::binary_search(solution, place)) {
      part.forced.push_back(options[place]);
    } else if (excludes) {
      part.excluded.push_back(options[place]);
    }
  }
}

}  // namespace

/// Leaves `components()` at `part`, unless every solution is to be visited.
bool Counter::has_components(const Subproblem& part) {
  return !visits_all() && components().find(part, context_);
}

/// A component without a solution must be found before another is counted, which may never end.
bool Counter::has_solutions_in_each_component() {
  return std::ranges::all_of(components_->by_size(), [&](std::size_t component) {
    return solve(components_->make_problem((*components_)[component]),
                 [](Solver& solver) { return solver.first(); })
        .has_value();
  });
}

detail::Term Counter::isolate_largest(const Subproblem& part,
                                      const std::function<Count(const Problem&)>& count_component) {
  if (!has_components(part)) return {part};
  Components& components = *components_;
  std::vector<std::size_t> others = components.by_size();
  const std::size_t largest = others.back();
  others.pop_back();
  const auto first = [](Solver& solver) { return solver.first(); };

  detail::Term term{part};
  std::vector<Count> counts;
  std::vector<Problem> uncounted;
  for (const std::size_t component : others) {
    const std::span<const Option> options = components[component];
    if (components.is_one_choice(component)) {
      term.part.forced.push_back(options.front());
      counts.emplace_back(options.size());
      continue;
    }
    const Problem problem = components.make_problem(options);
    const std::optional<Solution> solution = solve(problem, first);
    if (!solution) return {part, 0};
    fix_solution(options, *solution, !model_.multiplicity_items.empty(), term.part);
    if (options.size() > tiny_component) {
      uncounted.push_back(problem);
    } else {
      counts.push_back(solve(problem, [](Solver& solver) { return solver.count(); }));
    }
  }
  if (!uncounted.empty() && !solve(components.make_problem(components[largest]), first)) return {part, 0};
  for (const Problem& problem : uncounted) counts.push_back(count_component(problem));
  term.weight = product_of(counts);
  return term;
}

detail::Attempt Counter::attempt(const Subproblem& part, detail::Divider* divider) {
  has_components(part);
  return attempt_here(part, divider, nullptr);
}

std::optional<detail::Residual> Counter::residual(const Subproblem& part, int probes) {
  components().find(part, context_);
  if (!components_->is_possible()) return std::nullopt;
  const std::span<const Option> live = components_->live();
  detail::Residual residual{components_->make_problem(live), {live.begin(), live.end()}};
  std::minstd_rand random;
  for (int probe = 0; probe < probes; ++probe) {
    residual.nodes += probe_nodes(components_->counters(), random, context_) / probes;
  }
  return residual;
}

/// `has_components` must have been called for `part`. If there is `read`, the tables are kept for it.
detail::Attempt Counter::attempt_here(const Subproblem& part, detail::Divider* divider,
                                      const ReadTables& read) {
  context_.solutions = 0;
  context_.hook = nullptr;
  if (!visits_all() && !components_->is_possible()) return {0, {}, {}};
  std::optional<MethodChoice> choice;
  if (!visits_all() && !components_->live().empty()) {
    choice.emplace(*components_, context_, options_.memo_bytes, read != nullptr, divider);
    context_.set_hook(*choice, false);
  }
  try {
    search_(part);
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), {context_.solutions, choice ? choice->fraction_done() : 0});
  }
  context_.hook = nullptr;
  context_.prover = nullptr;
  if (!choice || !choice->has_ended_search()) return {context_.solutions, {}, {}};

  detail::Attempt result{std::nullopt, choice->outlook(), {}};
  if (TableCount* const tables = choice->finished_tables()) {
    result.count = tables->program().count();
    context_.statistics.memo_hits += tables->program().merged_states();
    if (read) read(tables->program());
  }
  for (const Option option : choice->slicing_options()) {
    result.slices.emplace_back(part).forced.push_back(components_->live()[option]);
  }
  return result;
}

std::vector<Subproblem> Counter::slices_of(const Subproblem& part, detail::Attempt attempt) {
  return attempt.slices.empty() ? splitter().split(part, 2) : std::move(attempt.slices);
}

Count Counter::count(const Subproblem& part) {
  detail::Term term = isolate_largest(part, [&](const Problem& component) {
    return solve(component, [](Solver& solver) { return solver.count(); });
  });
  if (term.weight == 0) return 0;
  if (!visits_all() && components_->size() > 1) has_components(term.part);
  Count total;
  std::vector<Subproblem> slices;
  std::size_t done = 0;
  try {
    detail::Attempt attempt = attempt_here(term.part, nullptr, nullptr);
    if (attempt.count) return term.weight *= *attempt.count;
    slices = slices_of(term.part, std::move(attempt));
    for (; done < slices.size(); ++done) total += count(slices[done]);
  } catch (const Interrupted& interrupted) {
    const CountProgress inner = interrupted.progress();
    const double fraction =
        (static_cast<double>(done) + inner.fraction) / std::max(1.0, static_cast<double>(slices.size()));
    throw Interrupted(interrupted.cause(), {term.weight *= total += inner.solutions, fraction});
  }
  return term.weight *= total;
}

/// An option's usage in its component is multiplied by the counts of all the other components.
Usage Counter::usage_of_components() {
  Usage whole{0, std::vector<Count>(model_.uses.size())};
  if (!has_solutions_in_each_component()) return whole;
  Components& components = *components_;
  std::vector<Usage> parts;
  std::vector<Count> products_before{1};
  for (std::size_t component = 0; component < components.size(); ++component) {
    parts.push_back(
        solve(components.make_problem(components[component]), [](Solver& solver) { return solver.usage(); }));
    products_before.push_back(Count(products_before.back()) *= parts.back().solutions);
  }
  whole.solutions = 1;
  for (std::size_t component = parts.size(); component-- > 0;) {
    const Count& others = products_before[component] *= whole.solutions;
    for (std::size_t place = 0; place < components[component].size(); ++place) {
      whole.of_option[components[component][place]] = std::move(parts[component].of_option[place] *= others);
      context_.spend(100 + 10 * std::ssize(parts));
    }
    whole.solutions *= parts[component].solutions;
  }
  for (const Option option : components.chosen()) whole.of_option[option] = whole.solutions;
  return whole;
}

Usage Counter::usage(const Subproblem& part) {
  if (has_components(part)) return usage_of_components();
  Usage usage{0, std::vector<Count>(model_.uses.size())};
  std::vector<std::uint64_t> visits(model_.uses.size());
  context_.report = [&] {
    for (const Option option : context_.position.chosen) ++visits[option];
    return true;
  };
  detail::Attempt attempt = attempt_here(part, nullptr, [&](DynamicProgram& tables) {
    visits.clear();
    std::vector<Count> of_live = tables.usage();
    for (std::size_t i = 0; i < of_live.size(); ++i) {
      usage.of_option[components_->live()[i]] = std::move(of_live[i]);
    }
    for (const Option option : components_->chosen()) usage.of_option[option] = tables.count();
  });
  if (attempt.count) {
    usage.solutions = *attempt.count;
    std::ranges::copy(visits, usage.of_option.begin());
    return usage;
  }
  for (const Subproblem& slice : slices_of(part, std::move(attempt))) {
    const Usage more = this->usage(slice);
    usage.solutions += more.solutions;
    for (Option option = 0; option < more.of_option.size(); ++option) {
      usage.of_option[option] += more.of_option[option];
    }
  }
  return usage;
}

}  // namespace dlx
