// The calls that give only grids: new ones, images, or the same in another form.
#include <dlx/parallel/generate.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "choices.hpp"
#include "columns.hpp"
#include "names/sudoku.hpp"

namespace dlx::python {
namespace {

/// The canonical forms; or with a seed, its images from number `start` on.
py::object images(py::handle puzzles, const GivenRules& rules, std::optional<int> threads,
                  std::optional<std::uint64_t> seed, std::uint64_t start) {
  const Batch batch(puzzles, rules);
  batch.require_plain("an image");
  const std::optional<sudoku::BoxShape> box = batch.rules().box();
  if (!box || !has_forms(*box) || variants_of(batch.rules()) != sudoku::Variant::none) {
    throw std::invalid_argument("only 4x4, 6x6 and classic 9x9 puzzles can be taken up to symmetry");
  }
  GridColumn grids(batch);
  const auto make = [&](const Part&, const sudoku::SolverOptions&) { return *box; };
  const auto work = [&](sudoku::BoxShape shape, const sudoku::Puzzles& chunk, const Part& part,
                        std::size_t row) {
    for (std::size_t index = 0; index < chunk.givens.size(); ++index, ++row) {
      const sudoku::GridView givens = chunk.givens[index];
      std::ranges::copy(
          seed ? random_image(givens, *seed, start + row, shape) : canonical_form(givens, shape),
          part.grid(grids.digits(), row).begin());
    }
  };
  in_chunks(batch, {threads, std::nullopt}, make, work);
  // Forms are compared across calls, so they are in digits whatever the symbols were.
  const text::Symbols digits(batch.rules().size());
  return grids.result([&](const Part& part, std::size_t row, sudoku::GridView grid) {
    if (std::ranges::binary_search(batch.malformed(), row)) return py::str();
    return seed ? batch.write(part, grid) : py::str(to_word({grid, {}}, digits));
  });
}

py::tuple generate(std::size_t how_many, const SharedRules& rules, std::optional<int> threads,
                   std::uint64_t seed, std::uint64_t start, std::optional<std::pair<int, int>> clues,
                   std::optional<std::pair<double, double>> rating, const std::optional<std::string>& grade,
                   const std::string& symmetry) {
  parallel::GenerateOptions options{.rules = *rules, .first = start};
  options.threads = Effort(threads, std::nullopt).threads;
  options.generator.seed = seed;
  options.generator.symmetry = value_named(symmetry, batch::symmetry_choices, "symmetry");
  if (clues) std::tie(options.generator.clues, options.generator.most_clues) = *clues;
  if (rating) options.generator.rating = {rating->first, rating->second};
  if (grade) options.generator.rating = ratings_of(value_named(*grade, batch::grade_choices(), "grade"));

  const Memory puzzles(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  const Memory solutions(empty_array<Digit>(py::make_tuple(how_many, rules->cells())));
  std::vector<sudoku::Status> statuses(how_many);
  run_interruptibly([&](const std::stop_token& stop) {
    options.generator.solver.stop = stop;
    parallel::generate(puzzles.as<Digit>(), solutions.as<Digit>(), statuses, options);
  });
  return py::make_tuple(puzzles.array(), solutions.array());
}

/// The puzzles in the other form, or the same: an array of shape (N, cells), or strings.
py::object convert(py::handle puzzles, const GivenRules& rules, bool to_strings) {
  const Batch batch(puzzles, rules);
  if (batch.array() != nullptr) batch.array()->check();
  batch.require_plain("a grid");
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
