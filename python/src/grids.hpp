// The calls that return only grids: generate, canon, augment, to_array and to_strings.
#pragma once

#include <dlx/parallel/generate.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "columns.hpp"
#include "ops/augment.hpp"
#include "ops/generate.hpp"

namespace dlx::python {

inline constexpr const char* needs_givens = "equivalent puzzles can be found only for puzzles made of givens";

/// Raises ValueError unless the puzzles without rules of their own have canonical forms.
inline void require_canonical_forms(const Batch& batch) {
  ops::box_for_symmetry(batch.rules());
  batch.reject_candidates(needs_givens);
}

/// Throws std::invalid_argument unless the part's puzzles have canonical forms.
inline sudoku::BoxShape box_for_symmetry(const Part& part) {
  if (!part.exclusions.empty()) throw std::invalid_argument(needs_givens);
  return ops::box_for_symmetry(*part.rules);
}

/// Without a seed, the canonical forms. With one, random equivalent puzzles, numbered from `start` on.
inline py::object equivalents(const BatchArguments& arguments, std::optional<std::uint64_t> seed,
                              std::uint64_t start) {
  Batch batch(arguments);
  require_canonical_forms(batch);
  GridColumn grids(batch);
  const auto make = [](const Part& part, const sudoku::SolverOptions&) { return box_for_symmetry(part); };
  const auto work = [&](sudoku::BoxShape shape, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      const sudoku::GridView givens = chunk.givens[index];
      std::ranges::copy(
          seed ? ops::Augmentation{*seed}.apply(givens, shape, start + row) : canonical_form(givens, shape),
          part.grid(grids.digits(), row).begin());
    }
  };
  in_chunks(batch, make, work);
  // Canonical forms are compared across calls, so they are in digits whatever the symbols were.
  return grids.result([&](const Part& part, std::size_t row, sudoku::GridView grid) {
    if (batch.is_malformed(row) ||
        (seed && part.has_own_rules && !ops::can_be_augmented(text_of(batch.string(row))))) {
      return py::str();
    }
    return seed ? batch.rewrite(part, row, grid)
                : py::str(to_line({grid, {}}, text::Symbols(part.rules->size())));
  });
}

inline py::tuple generate(std::size_t how_many, const SharedRules& rules, std::optional<int> threads,
                          std::optional<std::uint64_t> seed, std::uint64_t start,
                          std::optional<std::pair<int, int>> clues,
                          std::optional<std::pair<double, double>> rating,
                          const std::optional<std::string>& grade, const std::string& symmetry) {
  parallel::GenerateOptions options{.rules = *rules, .first = start, .threads = threads.value_or(0)};
  const auto named_grade =
      grade ? std::optional(value_named(*grade, batch::grade_choices(), "grade")) : std::nullopt;
  options.generator = ops::generator_options(seed, {clues, ops::rating_range(rating, named_grade)},
                                             value_named(symmetry, batch::symmetry_choices, "symmetry"));

  const ArrayBuffer puzzles(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  const ArrayBuffer solutions(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  std::vector<sudoku::Status> statuses(how_many);
  run_interruptibly([&](const std::stop_token& stop) {
    options.generator.solver.stop = stop;
    parallel::generate(puzzles.as<Digit>(), solutions.as<Digit>(), statuses, options);
  });
  return py::make_tuple(puzzles.array(), solutions.array(), options.generator.seed);
}

/// Returns the puzzles as strings, or as an array of shape (N, cells).
inline py::object convert(const BatchArguments& arguments, bool to_strings) {
  const Batch batch(arguments);
  if (batch.array() != nullptr) batch.array()->check();
  for (const Part& part : batch.parts()) {
    if (*part.rules == batch.rules() && part.exclusions.empty()) continue;
    raise_value_error(
        "puzzles[{}] has rules or candidates of its own, which a plain grid cannot hold; keep it as a string",
        part.first + (part.exclusions.empty() ? 0 : part.exclusions[0].puzzle));
  }
  for (std::size_t row = 0; row < batch.size(); ++row) {
    if (!batch.is_malformed(row)) continue;
    raise_value_error("puzzles[{0}] is malformed: it cannot be read as a {1}x{1} grid", row,
                      batch.rules().size());
  }
  if (to_strings) {
    const text::Symbols digits(batch.rules().size());
    py::list strings;
    batch.for_each_row([&](const Part& part, std::size_t row) {
      strings.append(to_line({part.grid(batch.givens(), row), {}}, digits));
    });
    return batch.unwrap(strings);
  }
  const std::size_t cells = batch.rules().cells();
  return array_of(batch.givens(), batch.is_single() ? py::tuple(py::make_tuple(cells))
                                                    : py::tuple(py::make_tuple(batch.size(), cells)));
}

}  // namespace dlx::python
