#include "search/portfolio.hpp"

#include <algorithm>
#include <utility>

namespace dlx {
namespace {

/// The scout retires when the main search has shown that it needs no help, or when memory is short.
constexpr std::size_t plenty_of_solutions = 64;
constexpr std::size_t max_remembered = 1 << 20;

}  // namespace

bool Escort::InOrder::operator()(SolutionView a, SolutionView b) const {
  return std::ranges::lexicographical_compare(a, b);
}

void Escort::accompany(const std::function<void()>& search, const Subproblem& part, Run& run,
                       const Solver::Visitor& visit) {
  part_ = &part;
  visit_ = &visit;
  scout_.reset();
  shown_by_main_.clear();
  shown_by_scout_.clear();
  main_solutions_ = remembered_ = guesses_at_solution_ = 0;
  last_path_.clear();
  untouched_.clear();
  subtrees_left_ = 1;
  next_look_ = main_work_ = last_tick_ = 0;
  credit_ = -Scout::cycles_to_start(model_);
  scouting_ = false;
  run.guide = this;
  plain_report_ = std::exchange(run.report, [this, &run] { return take_from_main(run); });
  try {
    search();
  } catch (const Over&) {
    // The scout has shown the last solution that there is, or that is wanted.
  }
}

Selection Escort::select(Run& run, std::uint32_t children) {
  const std::vector<Option>& path = run.position.chosen;
  untouched_.assign(path.begin(), std::ranges::mismatch(path, last_path_).in1);
  if (untouched_.empty()) subtrees_left_ = 1;
  last_path_ = path;
  run.attentive = false;
  return {0, children};
}

void Escort::tick(Run& run) {
  if (scouting_) return;
  if (has_retired()) {
    if (shown_by_scout_.empty()) run.report = plain_report_;
    run.guide = nullptr;
    run.attentive = false;
    return;
  }
  const Cycles work = run.spent() - std::exchange(last_tick_, run.spent());
  main_work_ += work;
  if (!main_has_stalled(run)) return;
  if (main_work_ >= next_look_) {
    next_look_ = 2 * main_work_;
    run.attentive = true;
  }
  credit_ += wage_for(work);
  if (credit_ > 0) give_scout_a_turn(run);
}

void Escort::give_scout_a_turn(Run& run) {
  scouting_ = true;
  if (!scout_) scout_.emplace(model_, *part_, run);
  if (!untouched_.empty()) subtrees_left_ = scout_->subtrees_from(std::exchange(untouched_, {}));
  while (run.spent() - last_tick_ < credit_ && !has_retired()) {
    scout_->advance([&](std::span<const Option> chosen) { return take_from_scout(run, sort_(chosen)); });
    if (scout_->finished()) throw Over();
  }
  credit_ -= run.spent() - std::exchange(last_tick_, run.spent());
  scouting_ = false;
}

/// It has gone on, since its latest solution, for several times as long as before it, and for more than a
/// dive.
bool Escort::main_has_stalled(const Run& run) const {
  constexpr std::uint64_t patience = 1000;
  return run.statistics.guesses > 4 * guesses_at_solution_ + patience + model_.items.size();
}

/// The scout's share of the work so far is a small part of the work to come. It may grow only over some tens
/// of milliseconds, so that short searches lose little even if that estimate is wrong.
Cycles Escort::wage_for(Cycles work) const {
  constexpr double least = 1.0 / 64;
  constexpr double most = 3;
  constexpr double part_of_the_rest = 1.0 / 512;
  constexpr double work_for_equal_shares = 1 << 26;
  const double so_soon = 0.125 + static_cast<double>(main_work_) / work_for_equal_shares;
  const double share = std::clamp(std::min(subtrees_left_ * part_of_the_rest, so_soon), least, most);
  return static_cast<Cycles>(share * static_cast<double>(work));
}

bool Escort::has_retired() const {
  return main_solutions_ >= plenty_of_solutions || remembered_ > max_remembered;
}

bool Escort::take_from_main(Run& run) {
  const SolutionView solution = sort_(run.position.chosen);
  const bool retired = has_retired();
  ++main_solutions_;
  guesses_at_solution_ = run.statistics.guesses;
  if (shown_by_scout_.contains(solution)) {
    --run.solutions;  // The search is about to count it again.
    return true;
  }
  if (*visit_ && !(*visit_)(solution)) return false;
  if (retired) return true;
  shown_by_main_.push_back(static_cast<Option>(solution.size()));
  shown_by_main_.insert(shown_by_main_.end(), solution.begin(), solution.end());
  remembered_ += solution.size();
  return true;
}

bool Escort::take_from_scout(Run& run, SolutionView solution) {
  run.spend(2000 + 100 * static_cast<Cycles>(solution.size()));
  if (main_has_shown(solution) || !shown_by_scout_.emplace(solution.begin(), solution.end()).second) {
    return false;
  }
  remembered_ += solution.size();
  ++run.solutions;
  if ((*visit_ && !(*visit_)(solution)) || run.solutions >= run.limit) throw Over();
  return !has_retired();
}

bool Escort::main_has_shown(SolutionView solution) const {
  for (SolutionView rest = shown_by_main_; !rest.empty(); rest = rest.subspan(1 + rest.front())) {
    if (std::ranges::equal(rest.subspan(1, rest.front()), solution)) return true;
  }
  return false;
}

}  // namespace dlx
