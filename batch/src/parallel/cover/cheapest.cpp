// Finds the cheapest solutions: on one thread while the bounds are strong, and otherwise piece by piece.
#include <algorithm>
#include <atomic>
#include <iterator>
#include <tuple>

#include "parallel/cover/searches.hpp"

namespace dlx::batch {
namespace {

class CheapestSearch {
 public:
  CheapestSearch(Crew& crew, std::size_t how_many) : crew_(crew), how_many_(how_many) {}

  std::vector<PricedSolution> run() {
    try {
      if (crew_.options().shard.count > 1 || !search_alone()) search_in_waves();
    } catch (const Interrupted& interrupted) {
      gather_wave();
      throw Interrupted(interrupted.cause(), std::move(best_), bound_);
    }
    return std::move(best_);
  }

 private:
  /// Returns whether it finished. Pieces would each have to find a strong bound again, and branch worse.
  bool search_alone() {
    bool weak = false;
    const auto watch = [&](const Standing& standing) {
      show(standing);
      weak = standing.bound_is_weak;
      return !weak;
    };
    try {
      crew_.run_alone([&](Solver& solver) { best_ = solver.cheapest(how_many_, {}, {}, watch); });
      return true;
    } catch (const Interrupted& interrupted) {
      best_ = interrupted.best();
      bound_ = interrupted.bound();
      if (!weak) throw;
      return false;
    }
  }

  /// Each wave must beat the solutions of those before it. A bound that was shared at once would let the
  /// threads' timing choose among solutions of equal cost.
  void search_in_waves() {
    constexpr std::size_t piece_count = 512;
    constexpr std::size_t widest_wave = 128;
    const std::vector<Subproblem> pieces = crew_.pieces(piece_count);
    for (std::size_t start = 0, end = 0; start < pieces.size(); start = end) {
      end = std::min(start + std::clamp<std::size_t>(start / 2, 1, widest_wave), pieces.size());
      search_wave(std::span(pieces).subspan(start, end - start));
      crew_.report_progress(static_cast<double>(end) / static_cast<double>(pieces.size()));
      show(best_.empty() ? Standing{{}, bound_, true}
                         : Standing{best_.front().cost, std::min(bound_, best_.front().cost), true});
    }
  }

  void search_wave(std::span<const Subproblem> pieces) {
    const auto below = best_.size() == how_many_ ? std::optional(best_.back().cost) : std::nullopt;
    wave_.resize(pieces.size());
    std::atomic<std::size_t> next = 0;
    crew_.run([&](Solver& solver) {
      for (std::size_t piece = 0; (piece = next++) < pieces.size();) {
        try {
          crew_.tally(solver, [&] { wave_[piece] = solver.cheapest(how_many_, pieces[piece], below); });
        } catch (const Interrupted& interrupted) {
          wave_[piece] = interrupted.best();
          throw;
        }
      }
    });
    gather_wave();
  }

  /// A piece may find again what the search of the whole had found.
  void gather_wave() {
    const auto key = [](const PricedSolution& solution) { return std::tie(solution.cost, solution.options); };
    for (auto& solutions : wave_) std::ranges::move(solutions, std::back_inserter(best_));
    wave_.clear();
    std::ranges::sort(best_, std::less(), key);
    const auto same = [](const PricedSolution& a, const PricedSolution& b) { return a.options == b.options; };
    best_.erase(std::unique(best_.begin(), best_.end(), same), best_.end());
    best_.resize(std::min(best_.size(), how_many_));
  }

  void show(const Standing& standing) const {
    if (crew_.options().on_standing) crew_.options().on_standing(standing);
  }

  Crew& crew_;
  std::size_t how_many_;
  std::vector<PricedSolution> best_;
  Count bound_;                                    ///< No other solution costs less.
  std::vector<std::vector<PricedSolution>> wave_;  ///< What each piece of the current one has found.
};

}  // namespace

std::vector<PricedSolution> cheapest_in_parallel(Crew& crew, std::size_t how_many) {
  return how_many == 0 ? std::vector<PricedSolution>() : CheapestSearch(crew, how_many).run();
}

}  // namespace dlx::batch
