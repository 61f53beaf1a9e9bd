#include <algorithm>
#include <dlx/solver.hpp>
#include <string>

#include "links.hpp"

namespace dlx {

struct Solver::State {
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t nodes_between_checks = 256;

  /// An option being tried, and the state to return to when it is done.
  struct Frame {
    Item item;
    Links::Mark mark;
  };

  State(const Problem& problem, SolverOptions solver_options)
      : options(std::move(solver_options)), option_count(problem.option_count()), links(problem) {}

  /// Returns false if the subproblem is plainly empty.
  bool start(const Subproblem& part) {
    for (const auto* list : {&part.forced, &part.excluded}) {
      for (const Option option : *list) {
        if (option >= option_count) throw std::invalid_argument("unknown option " + std::to_string(option));
      }
    }
    statistics = {};
    if (options.timeout) started = Clock::now();
    links.undo({});
    frames.clear();
    chosen.clear();
    for (const Option option : part.excluded) {
      if (links.is_live(option)) links.exclude(option);
    }
    for (const Option option : part.forced) {
      if (links.is_live(option)) {
        links.include(option);
        chosen.push_back(option);
      } else if (std::find(chosen.begin(), chosen.end(), option) == chosen.end()) {
        return false;
      }
    }
    return true;
  }

  void check_budget() const {
    if (options.stop.stop_requested()) throw Interrupted("the search was stopped");
    if (options.timeout && Clock::now() - started >= *options.timeout) throw Interrupted("time ran out");
  }

  /// Algorithm X, until `found` returns false.
  template <class Found>
  void search(Found found) {
    for (std::optional<Item> item = links.choose();;) {
      if (item && links.size(*item) != 0) {
        if (statistics.nodes++ % nodes_between_checks == 0) check_budget();
        statistics.guesses += links.size(*item) > 1 ? 1 : 0;
        frames.push_back({*item, links.mark()});
        chosen.push_back(links.first_option(*item));
        links.include(chosen.back());
        item = links.choose();
        continue;
      }
      if ((!item && !found()) || frames.empty()) return;
      item = frames.back().item;
      links.undo(frames.back().mark);
      links.exclude(chosen.back());
      frames.pop_back();
      chosen.pop_back();
    }
  }

  SolverOptions options;
  std::size_t option_count;
  Links links;
  std::vector<Frame> frames;
  std::vector<Option> chosen;
  Solution solution;
  Statistics statistics;
  Clock::time_point started;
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
  std::uint64_t shown = 0;
  if (!state_->start(part)) return 0;
  state_->search([&] {
    ++shown;
    state_->solution = state_->chosen;
    std::sort(state_->solution.begin(), state_->solution.end());
    return visit(state_->solution);
  });
  return shown;
}

std::uint64_t Solver::count_up_to(std::uint64_t limit, const Subproblem& part) {
  std::uint64_t count = 0;
  if (state_->start(part) && limit != 0) state_->search([&] { return ++count < limit; });
  return count;
}

const Statistics& Solver::statistics() const { return state_->statistics; }

}  // namespace dlx
