// The calls that choose records for a data set: split and dedup.
#pragma once

#include "columns.hpp"
#include "grids.hpp"
#include "ops/dedup.hpp"
#include "ops/split.hpp"

namespace dlx::python {

/// Returns what `describe(engine, puzzles, solutions)` gives for each puzzle. `make(rules)` makes an engine.
template <class Result, class Make, class Describe>
std::vector<Result> describe_each(Batch& batch, py::handle solutions, Make make, Describe describe) {
  require_canonical_forms(batch);
  const ExtraGrids stored = batch.read_extra_grids(solutions);
  std::vector<Result> results(batch.size());
  const auto make_for = [&](const Part& part, const sudoku::SolverOptions&) {
    box_for_symmetry(part);
    return make(*part.rules);
  };
  const auto work = [&](auto& engine, const sudoku::Puzzles& chunk, const Part& part, std::size_t row) {
    std::ranges::move(std::invoke(describe, engine, chunk, stored.of_chunk(part, row, chunk.givens.size())),
                      &results[row]);
  };
  in_chunks(batch, make_for, work, Grain::full_batch);
  return results;
}

inline py::object split(const BatchArguments& arguments, py::handle solutions, double test_share,
                        std::uint64_t seed, const std::optional<std::string>& disjoint) {
  ops::SplitRequest request{test_share, seed};
  if (disjoint) request.disjoint = value_named(*disjoint, ops::disjoint_choices, "disjoint");
  Batch batch(arguments);
  const auto make = [&](const sudoku::Rules& rules) { return ops::Splitter(rules, request); };
  const auto assignments = describe_each<ops::Assignment>(batch, solutions, make, &ops::Splitter::assign);
  Column<bool> is_test(batch);
  ops::LeakDetector detector;
  batch.for_each_row([&](const Part&, std::size_t row) {
    is_test[row] = !batch.is_malformed(row) && assignments[row].side == Status::test;
    if (batch.is_malformed(row) || !detector.leaks(assignments[row])) return;
    raise_value_error("puzzles[{}]: {}", row,
                      py::str(ops::leak_message).format("disjoint='solution'", "disjoint='puzzle'"));
  });
  return is_test.result();
}

inline py::object dedup(const BatchArguments& arguments, py::handle solutions,
                        const std::optional<BatchArguments>& against) {
  const auto identify = [](Batch& batch, py::handle stored) {
    const auto make = [](const sudoku::Rules& rules) { return ops::PuzzleIdentifier(rules); };
    return describe_each<ops::Identity>(batch, stored, make, &ops::PuzzleIdentifier::identify);
  };
  ops::Deduplicator seen;
  if (against) {
    Batch other(*against, "against");
    const std::vector<ops::Identity> identities = identify(other, py::none());
    other.for_each_row([&](const Part&, std::size_t row) {
      // It cannot be excluded, and passing over it could let it leak.
      if (other.is_malformed(row)) {
        raise_value_error("against[{}] is malformed, or has rules of its own", row);
      }
      seen.exclude(identities[row]);
    });
  }
  Batch batch(arguments);
  const std::vector<ops::Identity> identities = identify(batch, solutions);
  Column<bool> is_kept(batch);
  batch.for_each_row([&](const Part&, std::size_t row) {
    is_kept[row] = batch.is_malformed(row) || seen.add(identities[row]) == Status::kept;
  });
  return is_kept.result();
}

}  // namespace dlx::python
