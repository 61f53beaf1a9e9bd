// A libFuzzer target for the readers, and for the searches on whatever they accept.
#include <cstdlib>
#include <dlx/dlx.hpp>
#include <sstream>

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check_counts(const dlx::Problem& problem) {
  constexpr std::uint64_t limit = 50;
  constexpr std::size_t quick = 16;
  if (problem.option_count() > quick) return;
  const auto count = [&](dlx::Search search) { return dlx::Solver(problem, {search}).count_up_to(limit); };
  const std::uint64_t expected = count(dlx::Search::links);
  require(count(dlx::Search::sparse) == expected && count(dlx::Search::bitsets) == expected);
}

void check_rewriting(const dlx::Problem& problem) {
  std::stringstream text;
  try {
    text << "| A first line, after which a byte-order mark is part of a name.\n";
    dlx::write_problem(text, problem);
  } catch (const std::invalid_argument&) {
    return;  // An empty option, or a column's name with a space.
  }
  const dlx::Problem again = dlx::read_problem(text).problem;
  require(again.item_count() == problem.item_count() && again.option_count() == problem.option_count());
  for (dlx::Option option = 0; option < problem.option_count(); ++option) {
    require(again.cost(option) == problem.cost(option) &&
            again.uses(option).size() == problem.uses(option).size());
  }
}

void check_tiling(const std::string& text) try {
  std::istringstream in(text);
  const dlx::tiling::Puzzle puzzle = dlx::tiling::read_puzzle(in);
  if (puzzle.board.size() > 50) return;
  const dlx::tiling::Tiling tiling(puzzle);
  require(!tiling.symmetries().empty());
  const auto solution = dlx::Solver(tiling.problem(), {.max_guesses = 100}).first();
  require(!solution || (tiling.obstacle().empty() && !tiling.letters(*solution).empty()));
} catch (const dlx::ParseError& error) {
  require(error.line() >= 1 && error.line() <= text.size() + 1);
} catch (const std::invalid_argument&) {  // It has no board, or no pieces.
} catch (const dlx::Interrupted&) {
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::function<dlx::ParsedProblem(std::istream&)> readers[] = {
      dlx::read_problem, [&](std::istream& in) { return dlx::read_matrix(in, size % 3); },
      dlx::read_mps,     dlx::read_orlib,
      dlx::read_scp,     dlx::read_rail};
  for (const auto& read : readers) {
    std::istringstream in(std::string(data, size));
    std::optional<dlx::ParsedProblem> parsed;
    try {
      parsed = read(in);
    } catch (const dlx::ParseError& error) {
      require(error.line() >= 1 && error.line() <= size + 1);
      continue;
    }
    require(parsed->option_lines.size() == parsed->problem.option_count());
    require(!parsed->objective(0).empty());
    check_counts(parsed->problem);
    check_rewriting(parsed->problem);
  }
  check_tiling(std::string(data, size));
  return 0;
}
