// Branch and bound for the cheapest solutions.
#pragma once

#include <optional>
#include <vector>

#include "run.hpp"

namespace dlx {

/// Keeps the best solutions so far, and cuts off nodes that cannot beat the worst of them.
class Cheapest final : public Guide {
 public:
  /// Becomes the guide of `run`. `how_many` is at least 1.
  Cheapest(const Model& model, std::size_t how_many, std::optional<Count> below, Run& run);

  /// Considers a solution. Returns false once no better one can exist.
  bool offer(Run& run, SolutionView solution);

  /// Cheapest first; of equals, the one that was found first.
  std::vector<PricedSolution> take_best();

  Selection select(Run& run, std::uint32_t children) override;

 private:
  struct Candidate {
    PricedSolution solution;
    std::uint64_t arrival;

    bool operator<(const Candidate& other) const;
  };

  [[nodiscard]] Count cost_of(std::span<const Option> options) const;
  std::optional<Cost> lower_bound(const Position& position);
  Cost levy(std::span<const Option> options, std::uint32_t need);

  const Model& model_;
  std::size_t how_many_;
  std::optional<Count> ceiling_;  ///< Only cheaper solutions are wanted.
  std::vector<Candidate> best_;   ///< A heap, with the worst on top.

  // Scratch for `lower_bound`.
  std::vector<std::uint32_t> needs_;
  std::vector<Cost> residuals_;
  std::vector<Cost> sorted_;
  Table<Option> live_of_;
  std::vector<Option> useless_;
};

}  // namespace dlx
