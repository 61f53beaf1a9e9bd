#include <algorithm>
#include <array>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/sudoku/solver.hpp>
#include <stdexcept>

#include "core/validate.hpp"
#include "solve/candidates.hpp"
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {
namespace {

Status status_of(const Outcome& outcome, std::uint64_t limit, const Rules& rules, GridView givens) {
  if (outcome.solutions == 0 && rules.find_clash(givens)) return Status::invalid;
  if (outcome.status == Status::timeout) return Status::timeout;
  if (outcome.solutions == 0) return Status::unsolvable;
  if (outcome.solutions > 1) return Status::multiple;
  return limit == 1 ? Status::solved : Status::unique;
}

}  // namespace

void check_engine(const Rules& rules, Engine engine) {
  if (!rules.houses_suffice() && (engine == Engine::simd || engine == Engine::backtrack)) {
    throw std::invalid_argument("only the dlx engine supports the rule " + rules.constraints().front().name +
                                ": choose that engine, or the default");
  }
  require(engine != Engine::simd || fits_simd(rules),
          "the simd engine solves only grids with boxes, up to 16x16: choose the dlx engine, or the default");
}

std::unique_ptr<BatchEngine> make_engine(const Rules& rules, const SolverOptions& options) {
  check_engine(rules, options.engine);
  if (options.engine == Engine::backtrack) return make_backtrack_engine(rules, options);
  const bool has_portfolio =
      fits_simd(rules) || (rules.size() <= largest_template_size && rules.houses_suffice());
  if (options.engine == Engine::dlx || !has_portfolio) {
    return std::make_unique<DlxEngine>(rules, options);
  }
  return make_portfolio_engine(rules, options);
}

void prepare_answers(const Puzzles& puzzles, Answers& answers) {
  const Grids& givens = puzzles.givens;
  answers.outcomes.assign(givens.size(), Outcome{});
  if (answers.solutions.cells() != givens.cells()) answers.solutions = Grids(givens.cells());
  answers.solutions.resize(givens.size());
}

BatchSize batch_size(const Rules& rules, Engine engine) {
  const bool uses_simd = fits_simd(rules) && (engine == Engine::automatic || engine == Engine::simd);
  return uses_simd ? simd_batch_size : BatchSize{};
}

std::string_view to_string(Status status) {
  static constexpr std::array<std::string_view, 6> names{"unique",     "solved",  "multiple",
                                                         "unsolvable", "invalid", "timeout"};
  return names.at(static_cast<std::size_t>(status));
}

struct Solver::State {
  Rules rules;
  SolverOptions options;
  std::unique_ptr<BatchEngine> engine = make_engine(rules, options);
};

Solver::Solver(const Rules& rules, const SolverOptions& options) : state_(new State{rules, options}) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

const Rules& Solver::rules() const& { return state_->rules; }

void Solver::set_limits(const Limits& limits) {
  state_->options.timeout = limits.timeout;
  state_->options.stop = limits.stop;
  state_->options.max_guesses = limits.max_guesses;
}

void Solver::solve(const Puzzles& puzzles, Answers& answers, std::uint64_t limit) {
  require(limit > 0, "the limit on solutions must be at least 1");
  validate(puzzles, rules());

  prepare_answers(puzzles, answers);
  state_->engine->search(puzzles, limit, answers);
  for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
    Outcome& outcome = answers.outcomes[index];
    outcome.status = status_of(outcome, limit, rules(), puzzles.givens[index]);
    if (outcome.solutions == 0 || outcome.status == Status::timeout) {
      std::ranges::fill(answers.solutions[index], blank);
    }
  }
}

Answer Solver::solve(GridView givens, std::uint64_t limit) {
  Puzzles alone{Grids(givens.size())};
  alone.givens.push_back(givens);
  Answers answers;
  solve(alone, answers, limit);
  return {answers.outcomes[0], {answers.solutions[0].begin(), answers.solutions[0].end()}};
}

std::vector<Candidates> Solver::candidates(const Puzzles& puzzles) {
  Answers answers;
  solve(puzzles, answers);
  const Limits limits = limits_of(state_->options);
  const std::size_t at_once = batch_size(rules(), state_->options.engine).least;
  std::vector<Candidates> all(puzzles.givens.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    auto& [status, digits] = all[index];
    status = answers.outcomes[index].status;
    digits.resize(rules().cells());
    if (status != Status::multiple) {
      std::ranges::transform(answers.solutions[index], digits.begin(), only);
      continue;
    }
    CandidateSearch search(rules(), puzzle_at(puzzles, index), answers.solutions[index]);
    const bool is_finished = search.run(*this, at_once, limits);
    set_limits(limits);
    if (is_finished) {
      digits = search.found();
    } else {
      status = Status::timeout;
    }
  }
  return all;
}

struct Lister::State {
  Rules rules;
  Limits limits;
  CoverSearch search;
};

Lister::Lister(const Rules& rules, const SolverOptions& options)
    : state_(new State{rules, limits_of(options), CoverSearch(Model(rules, options.search))}) {}
Lister::Lister(Lister&&) noexcept = default;
Lister& Lister::operator=(Lister&&) noexcept = default;
Lister::~Lister() = default;

void Lister::for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit) {
  state_->search.for_each(checked_puzzle(puzzles, index, state_->rules), state_->limits, visit);
}

}  // namespace dlx::sudoku
