// Runs one exact-cover search on every core, on many machines, or across restarts.
// Link dlx::parallel. To use checkpoints, link dlx::batch.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <dlx/batch/shard.hpp>
#include <dlx/solver.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace dlx::batch {

struct Checkpoint {
  std::string path;
  std::chrono::duration<double> every = std::chrono::seconds(60);
};

struct ParallelOptions {
  /// The timeout and `memo_bytes` are for all threads together; `max_guesses` is for each subproblem.
  SolverOptions solver{};
  int threads = 0;  ///< 0 means every core that the process may use.
  Shard shard{};

  /// Receives the work so far and the fraction of this call that is done, on one thread at a time.
  std::function<void(const Statistics&, double)> on_progress{};

  /// Receives the best cost so far and the lower bound during `cheapest`, on one thread at a time.
  std::function<void(const Standing&)> on_standing{};

  /// Makes `count` and `for_each` take one solution from each class. Two solutions are in the same class if a
  /// renaming of items, options and each item's colours keeps the problem and maps one to the other.
  bool up_to_symmetry = false;

  /// If not empty, these are used in place of all such renamings. They must form a group, and each gives the
  /// image of every option.
  std::vector<std::vector<Option>> symmetries{};

  Subproblem
      part{};  ///< Every call is restricted to it. A symmetry counts only if it keeps both of its lists.
};

/// The main searches of dlx::Solver, in parallel. Results and their order do not depend on the thread count.
class ParallelSolver {
 public:
  /// Throws std::invalid_argument if there is no such shard.
  explicit ParallelSolver(Problem problem, ParallelOptions options = {});

  [[nodiscard]] std::optional<Solution> first();

  /// `visit` is called on one thread at a time, though not always the same one.
  std::uint64_t for_each(const Solver::Visitor& visit);

  /// Unlike that of dlx::Solver, it also uses the symmetries of the problem.
  [[nodiscard]] Count count();

  /// Resumes from the checkpoint if its file exists, and saves to it at intervals, when interrupted, and at
  /// the end. Throws std::runtime_error if the file is damaged, or belongs to another problem or shard.
  /// This is the only member that needs dlx::batch.
  [[nodiscard]] Count count(const std::optional<Checkpoint>& checkpoint);

  [[nodiscard]] std::vector<PricedSolution> cheapest(std::size_t how_many);

  // These run on one thread. They throw std::invalid_argument with shards, or up to symmetry.
  [[nodiscard]] std::vector<Solution> sample(std::size_t how_many, std::uint64_t seed);
  [[nodiscard]] Usage usage();

  /// The number of the problem's symmetries, once a call up to symmetry has found them; otherwise 0.
  [[nodiscard]] const Count& symmetries() const { return symmetries_; }

  /// The work of the latest call, summed over all threads.
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

 private:
  Problem problem_;
  ParallelOptions options_;
  Statistics statistics_;
  Count symmetries_;
};

}  // namespace dlx::batch
