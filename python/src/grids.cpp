// The calls that give only grids: new ones, images, or the same in another form.
#include <dlx/parallel/generate.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "choices.hpp"
#include "columns.hpp"
#include "names/sudoku.hpp"
#include "ops/augment.hpp"
#include "ops/generate.hpp"

namespace dlx::python {
namespace {

/// The canonical forms; or with a seed, its images from number `start` on.
py::object images(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
                  std::optional<std::uint64_t> seed, std::uint64_t start) {
  Batch batch(puzzles, rules);
  ops::box_for_symmetry(batch.rules());
  batch.refuse_candidates("an image is made of givens");
  GridColumn grids(batch);
  const auto make = [&](const Part& part, const sudoku::SolverOptions&) {
    if (!part.exclusions.empty()) throw std::invalid_argument("an image is made of givens");
    return ops::box_for_symmetry(*part.rules);
  };
  const auto work = [&](sudoku::BoxShape shape, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      const sudoku::GridView givens = chunk.givens[index];
      std::ranges::copy(
          seed ? ops::Images{*seed}.of(givens, shape, start + row) : canonical_form(givens, shape),
          part.grid(grids.digits(), row).begin());
    }
  };
  in_chunks(batch, {threads, std::nullopt}, make, work);
  // Forms are compared across calls, so they are in digits whatever the symbols were.
  return grids.result([&](const Part& part, std::size_t row, sudoku::GridView grid) {
    if (batch.is_malformed(row) || (seed && part.is_carried && !ops::has_image(text_of(batch.string(row))))) {
      return py::str();
    }
    return seed ? batch.rewrite(part, row, grid)
                : py::str(to_word({grid, {}}, text::Symbols(part.rules->size())));
  });
}

py::tuple generate(std::size_t how_many, const SharedRules& rules, std::optional<int> threads,
                   std::optional<std::uint64_t> seed, std::uint64_t start,
                   std::optional<std::pair<int, int>> clues, std::optional<std::pair<double, double>> rating,
                   const std::optional<std::string>& grade, const std::string& symmetry) {
  parallel::GenerateOptions options{.rules = *rules, .first = start};
  options.threads = Effort(threads, std::nullopt).threads;
  options.generator = ops::generator_options(
      {seed, clues, rating,
       grade ? std::optional(value_named(*grade, batch::grade_choices(), "grade")) : std::nullopt,
       value_named(symmetry, batch::symmetry_choices, "symmetry")});

  const Memory puzzles(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  const Memory solutions(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  std::vector<sudoku::Status> statuses(how_many);
  run_interruptibly([&](const std::stop_token& stop) {
    options.generator.solver.stop = stop;
    parallel::generate(puzzles.as<Digit>(), solutions.as<Digit>(), statuses, options);
  });
  return py::make_tuple(puzzles.array(), solutions.array(), options.generator.seed);
}

/// The puzzles in the other form, or the same: an array of shape (N, cells), or strings.
py::object convert(py::handle puzzles, const GivenRules& rules, bool to_strings) {
  const Batch batch(puzzles, rules);
  if (batch.array() != nullptr) batch.array()->check();
  for (const Part& part : batch.parts()) {
    if (*part.rules == batch.rules() && part.exclusions.empty()) continue;
    refuse("puzzles[{}] has rules or candidates of its own, which a grid would lose",
           part.first + (part.exclusions.empty() ? 0 : part.exclusions[0].puzzle));
  }
  if (!batch.malformed().empty()) {
    throw std::invalid_argument("puzzles[" + std::to_string(batch.malformed()[0]) + "] is malformed");
  }
  if (to_strings) {
    const text::Symbols digits(batch.rules().size());
    py::list strings;
    batch.for_each_row([&](const Part& part, std::size_t row) {
      strings.append(to_word({part.grid(batch.givens(), row), {}}, digits));
    });
    return batch.unwrap(strings);
  }
  const std::size_t cells = batch.rules().cells();
  const py::object shape = batch.lone() ? py::object(py::int_(cells)) : py::make_tuple(batch.size(), cells);
  py::object array = empty_array<Digit>(shape);
  std::ranges::copy(batch.givens(), Memory(array).as<Digit>().begin());
  return array;
}

}  // namespace

void bind_grids(py::module_& module) {
  module.def("images", images);
  module.def("generate", generate);
  module.def("convert", convert);
}

}  // namespace dlx::python
