// Lists solutions on every thread, in an order that does not depend on them: first those that a short
// search of the whole problem finds, then the rest, piece by piece.
#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <set>

#include "cover/crew.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t listing_pieces = 512;

// In option numbers.
constexpr std::size_t max_remembered = 1 << 18;
constexpr std::size_t max_parked = 1 << 22;
constexpr std::size_t batch_size = 1 << 12;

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
    if (closed_ || crew_.stop().stop_requested()) throw Interrupted("the search was stopped");
    parked_ += batch.size();
    if (!batch.empty()) pieces_[piece].parked.push_back(batch);
    pieces_[piece].finished = is_last;
    batch.clear();
    closed_ = true;  // It stays so if the visitor declines or throws.
    if (!show_ready()) return crew_.finish_early();
    if (is_last) {
      crew_.report_progress(static_cast<double>(++finished_) / static_cast<double>(pieces_.size()));
    }
    closed_ = false;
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
  bool closed_ = false;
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
        if (++found <= unbatched_solutions || batch.size() >= batch_size) {
          sequencer.deliver(piece, batch, false);
        }
        return true;
      };
      crew.tally(solver, [&] { solver.for_each(collect, pieces[piece]); });
      sequencer.deliver(piece, batch, true);
    }
  });
}

}  // namespace

std::uint64_t list_in_parallel(Crew& crew, const Solver::Visitor& visit) {
  std::uint64_t shown = 0;
  bool wants_more = true;
  const Solver::Visitor show = [&](SolutionView solution) {
    ++shown;
    return wants_more = visit(solution);
  };

  std::set<Solution, InOrder> early;
  std::size_t remembered = 0;
  const bool ended = crew.try_alone([&](Solver& solver) {
    solver.for_each([&](SolutionView solution) {
      early.emplace(solution.begin(), solution.end());
      remembered += solution.size();
      return show(solution) && remembered < max_remembered;
    });
  });
  if (wants_more && (!ended || remembered >= max_remembered)) list_pieces(crew, early, show);
  return shown;
}

}  // namespace dlx::batch
