// Puzzles that are made with their rules, and drawings.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/variants.hpp>
#include <set>

using namespace dlx::sudoku;

namespace {

/// Through the notation, and on another search than the one that made it.
void check_invention(const Invention& made) {
  const VariantPuzzle puzzle = read_variant(to_notation(made.puzzle.rules, made.puzzle.clues.givens[0]));
  const Answer answer = Solver(puzzle.rules, {.engine = Engine::dlx, .search = dlx::Search::sparse})
                            .solve(puzzle.clues.givens[0]);
  BOOST_TEST((answer.status == Status::unique));
  BOOST_TEST(answer.solution == made.solution);
  BOOST_TEST(!made.puzzle.rules.find_breach(made.solution));
}

bool is_one_piece(const std::vector<Cell>& cells, int size) {
  std::set<int> reached{cells[0]};
  for (std::size_t round = 0; round < cells.size(); ++round) {
    for (const int cell : cells) {
      const bool touches = reached.contains(cell - size) || reached.contains(cell + size) ||
                           (cell % size > 0 && reached.contains(cell - 1)) ||
                           ((cell + 1) % size > 0 && reached.contains(cell + 1));
      if (touches) reached.insert(cell);
    }
  }
  return reached.size() == cells.size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(making)

BOOST_AUTO_TEST_CASE(killers_are_unique_and_their_cages_tile_the_grid) {
  for (const Rules& rules : {Rules(4), Rules(6, Variant::anti_king), Rules(5, Variant::latin), Rules(9)}) {
    for (std::uint64_t number = 0; number < 4; ++number) {
      const Invention made = invent(rules, {.cages = true}, {}, number).value();
      check_invention(made);
      std::multiset<Cell> caged;
      for (const Constraint& cage : made.puzzle.rules.constraints()) {
        caged.insert(cage.cells.begin(), cage.cells.end());
        BOOST_TEST((cage.cells.empty() || is_one_piece(cage.cells, rules.size())));
      }
      BOOST_TEST(
          (caged.size() == rules.cells() && std::set(caged.begin(), caged.end()).size() == rules.cells()));
    }
  }
}

BOOST_AUTO_TEST_CASE(each_jigsaw_has_its_own_connected_regions) {
  for (const int size : {6, 7, 9}) {
    std::set<std::vector<std::vector<Cell>>> layouts;
    for (std::uint64_t number = 0; number < 5; ++number) {
      const Invention made =
          invent(Rules(size, Variant::latin), {.cages = number == 0, .regions = true}, {}, number).value();
      check_invention(made);
      layouts.insert(made.puzzle.rules.houses());
      for (const auto& house : made.puzzle.rules.houses()) BOOST_TEST(is_one_piece(house, size));
    }
    BOOST_TEST(layouts.size() == 5U);
  }
}

BOOST_AUTO_TEST_CASE(easy_jigsaws_and_variants_get_clues_back) {
  const GeneratorOptions options{.symmetry = Symmetry::rotate180, .rating = ratings_of(Grade::easy)};
  for (const Variant variant : {Variant::latin, Variant::diagonal | Variant::windoku}) {
    for (std::uint64_t number = 0; number < 3; ++number) {
      const Invention made =
          invent(Rules(9, variant), {.regions = variant == Variant::latin}, options, number).value();
      check_invention(made);
      const GridView givens = made.puzzle.clues.givens[0];
      std::vector<Difficulty> rated;
      Rater(made.puzzle.rules).rate(made.puzzle.clues, rated);
      BOOST_TEST((grade_of(rated.at(0).rating) == Grade::easy));
      for (std::size_t cell = 0; cell < 81; ++cell) {
        BOOST_TEST((givens[cell] == blank) == (givens[80 - cell] == blank));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_generator_keeps_every_rule) {
  for (const Variant variant :
       {Variant::anti_knight, Variant::anti_king | Variant::diagonal, Variant::disjoint, Variant::latin}) {
    check_invention(invent(Rules(9, variant), {}, {}, 0).value());
  }
  BOOST_CHECK_THROW(invent(Rules(4, Variant::anti_king), {}, {}, 0), std::runtime_error);
  BOOST_CHECK_THROW(invent(Rules(), {.cages = true}, {.clues = 30}, 0), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_drawing_has_its_labels_as_escaped_text) {
  VariantPuzzle puzzle = read_variant(".Cage~17~R1C1~R1C2.AntiKnight.~R5C5_7");
  puzzle.title = "<b> & \xFF";
  const std::string svg = to_svg(puzzle);
  for (const char* part :
       {">17</text>", ">7</text>", "knight's move", ">&lt;b&gt; &amp; \xEF\xBF\xBD</text>"}) {
    BOOST_TEST(svg.find(part) != std::string::npos, part);
  }
}

BOOST_AUTO_TEST_SUITE_END()
