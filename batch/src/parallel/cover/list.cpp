// Lists solutions on every thread, in an order that does not depend on them: first those that a short
// search of the whole problem finds, then the rest, piece by piece.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <set>

#include "parallel/cover/searches.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t listing_pieces = 512;

// In option numbers.
constexpr std::size_t max_remembered = 1 << 18;
constexpr std::size_t max_parked = 1 << 22;
constexpr std::size_t full_batch = 1 << 12;

/// A piece's first solutions are passed on singly, since they may be far apart.
constexpr std::uint64_t unbatched_solutions = 256;

struct InOrder {
  using is_transparent = void;
  bool operator()(SolutionView a, SolutionView b) const { return std::ranges::lexicographical_compare(a, b); }
};

/// Solutions back to back, each after its length.
using Batch = std::vector<Option>;

/// Shows the solutions of the earliest unfinished piece as they come, and parks those of later ones.
class Sequencer {
 public:
  Sequencer(Crew& crew, std::size_t pieces, const Solver::Visitor& visit)
      : crew_(crew), visit_(visit), pieces_(pieces) {}

  /// Empties `batch`. Waits while too much is parked, which the earliest piece never has to.
  void deliver(std::size_t piece, Batch& batch, bool is_last) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, crew_.stop(), [&] { return piece == head_ || parked_ < max_parked; });
    if (crew_.stop().stop_requested()) throw Interrupted(Interrupted::Cause::stop);
    parked_ += batch.size();
    if (!batch.empty()) pieces_[piece].parked.push_back(batch);
    pieces_[piece].finished = is_last;
    batch.clear();
    if (!show_ready()) return crew_.finish_early();
    if (is_last) {
      crew_.report_progress(static_cast<double>(++finished_) / static_cast<double>(pieces_.size()));
    }
  }

 private:
  struct Piece {
    std::vector<Batch> parked;
    bool finished = false;
  };

  bool show_ready() {
    for (; head_ < pieces_.size(); ++head_) {
      for (const Batch& batch : pieces_[head_].parked) {
        for (std::size_t at = 0; at < batch.size(); at += 1 + batch[at]) {
          if (!visit_(SolutionView(batch).subspan(at + 1, batch[at]))) return false;
        }
        parked_ -= batch.size();
      }
      pieces_[head_].parked.clear();
      if (!pieces_[head_].finished) break;
      advanced_.notify_all();
    }
    return true;
  }

  Crew& crew_;
  const Solver::Visitor& visit_;
  std::mutex mutex_;
  std::condition_variable_any advanced_;
  std::vector<Piece> pieces_;
  std::size_t head_ = 0;
  std::size_t parked_ = 0;
  std::size_t finished_ = 0;
};

void list_pieces(Crew& crew, const std::set<Solution, InOrder>& already_shown, const Solver::Visitor& visit) {
  const std::vector<Subproblem> pieces = crew.pieces(listing_pieces);
  Sequencer sequencer(crew, pieces.size(), visit);
  std::atomic<std::size_t> next = 0;
  crew.run([&](Solver& solver) {
    Batch batch;
    for (std::size_t piece = 0; (piece = next++) < pieces.size();) {
      std::uint64_t found = 0;
      const auto collect = [&](SolutionView solution) {
        if (already_shown.contains(solution)) return true;
        batch.push_back(static_cast<Option>(solution.size()));
        batch.insert(batch.end(), solution.begin(), solution.end());
        if (++found <= unbatched_solutions || batch.size() >= full_batch) {
          sequencer.deliver(piece, batch, false);
        }
        return true;
      };
      crew.tally(solver, [&] { solver.for_each(collect, pieces[piece]); });
      sequencer.deliver(piece, batch, true);
    }
  });
}

/// One listing. The visitor's exception waits until every thread has stopped, so that it cannot be taken for
/// the search's own, nor be hidden by one.
class Listing {
 public:
  Listing(Crew& crew, const Solver::Visitor& visit) : crew_(crew), visit_(visit) {}

  std::uint64_t run() {
    if (!list_alone(0) && !list_alone_for_longer()) {
      list_pieces(crew_, early_, [this](SolutionView solution) { return show(solution); });
    }
    if (failure_) std::rethrow_exception(failure_);
    return shown_;
  }

 private:
  bool show(SolutionView solution) {
    ++shown_;
    try {
      return wants_more_ = visit_(solution);
    } catch (...) {
      failure_ = std::current_exception();
      return wants_more_ = false;
    }
  }

  [[nodiscard]] bool can_remember() const {
    return remembered_ < max_remembered + crew_.problem().option_count();
  }

  /// Returns whether the listing is over.
  bool list_alone(std::uint64_t more_guesses) {
    const auto take = [&](SolutionView solution) {
      if (!early_.emplace(solution.begin(), solution.end()).second) return true;
      remembered_ += solution.size();
      return show(solution) && can_remember();
    };
    const bool ended = crew_.try_alone([&](Solver& solver) { solver.for_each(take); }, more_guesses);
    return !wants_more_ || (ended && can_remember());
  }

  /// The first piece of a vast search may have no solution and no end, where a search of the whole soon finds
  /// a few. So that search gets a thousandth of the estimated work.
  bool list_alone_for_longer() {
    constexpr std::size_t plenty = 64;
    constexpr std::size_t probes = 200;
    constexpr double fewest_guesses = 1e5;
    constexpr double most_guesses = 1e7;
    if (early_.size() >= plenty || !can_remember() || crew_.options().shard.count > 1) return false;
    std::optional<Estimate::Figure> nodes;
    const auto estimate = [&](Solver& solver) { nodes = solver.estimate(probes).nodes; };
    if (!crew_.try_alone(estimate, static_cast<std::uint64_t>(most_guesses)) || !nodes) return false;
    const bool is_short = nodes->error == 0;  // The estimate's own trial has finished it.
    if (!is_short && nodes->mean / 1000 < fewest_guesses) return false;
    return list_alone(
        static_cast<std::uint64_t>(std::clamp(nodes->mean / 1000, fewest_guesses, most_guesses)));
  }

  Crew& crew_;
  const Solver::Visitor& visit_;
  std::uint64_t shown_ = 0;
  bool wants_more_ = true;
  std::exception_ptr failure_;
  std::set<Solution, InOrder> early_;  ///< What a search of the whole has shown.
  std::size_t remembered_ = 0;         ///< Option numbers in those.
};

}  // namespace

std::uint64_t list_in_parallel(Crew& crew, const Solver::Visitor& visit) {
  return Listing(crew, visit).run();
}

}  // namespace dlx::batch
