// Counting by symmetry and up to symmetry, against brute force and published counts.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/batch/cover.hpp>
#include <map>
#include <numeric>
#include <set>

#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "shell.hpp"
#include "symmetry/isomorph_rejection.hpp"
#include "symmetry/orbital_branching.hpp"

namespace dlx::test {
namespace {

using Contents = std::set<std::pair<Item, Colour>>;

/// Renames the items, and swaps the colours 0 and 1 of those that are in `swapped`.
struct Renaming {
  std::vector<Item> items;
  unsigned swapped = 0;

  Contents operator()(const Contents& contents) const {
    Contents image;
    for (const auto& [item, colour] : contents) {
      image.emplace(items[item], colour == no_colour ? colour : colour ^ (swapped >> item & 1));
    }
    return image;
  }
};

/// The images of a few random options under a few random renamings. Secondary items come last, and have two
/// colours.
Problem random_symmetric_problem(std::mt19937& random, Item primary, Item secondary, std::size_t options) {
  const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
  const Item counted = below(2) * below(primary + 1);
  const Multiplicity multiplicity{below(3), 2 + below(2)};
  std::vector<Renaming> renamings(1 + below(2));
  for (auto& [items, swapped] : renamings) {
    items.resize(primary + secondary);
    std::iota(items.begin(), items.end(), 0);
    std::shuffle(items.begin(), items.begin() + counted, random);
    std::shuffle(items.begin() + counted, items.begin() + primary, random);
    std::shuffle(items.begin() + primary, items.end(), random);
    swapped = below(1 << 16);
  }
  ProblemBuilder builder;
  for (Item item = 0; item < primary; ++item) {
    builder.add_primary({}, item < counted ? multiplicity : Multiplicity{});
  }
  for (Item item = 0; item < secondary; ++item) builder.add_secondary();
  for (std::size_t added = 0, tries = 0; tries < 6; ++tries) {
    std::vector<Contents> orbit(1);
    for (unsigned length = 1 + below(3); length > 0; --length) orbit[0].emplace(below(primary), no_colour);
    if (secondary > 0 && below(3) > 0) {
      orbit[0].emplace(primary + below(secondary), below(4) == 0 ? no_colour : below(2));
    }
    for (std::size_t next = 0; next < orbit.size(); ++next) {
      for (const Renaming& renaming : renamings) {
        if (std::ranges::count(orbit, renaming(orbit[next])) == 0) orbit.push_back(renaming(orbit[next]));
      }
    }
    if (added + orbit.size() > options) continue;
    added += orbit.size();
    for (const Contents& contents : orbit) {
      std::vector<Use> uses;
      for (const auto& [item, colour] : contents) uses.emplace_back(item, colour);
      builder.add_option(uses);
    }
  }
  return builder.build();
}

/// Tries every renaming of such a problem.
class BruteForceGroup {
 public:
  explicit BruteForceGroup(const Problem& problem) : contents_(problem.option_count()) {
    unsigned coloured = 0;
    for (Option option = 0; option < contents_.size(); ++option) {
      for (const auto [item, colour] : problem.uses(option)) {
        contents_[option].emplace(item, colour);
        coloured |= colour == no_colour ? 0 : 1U << item;
      }
    }
    const std::multiset<Contents> all(contents_.begin(), contents_.end());
    Renaming renaming{std::vector<Item>(problem.item_count())};
    std::iota(renaming.items.begin(), renaming.items.end(), 0);
    const std::vector<Item> items = renaming.items;
    const auto keeps_kind = [&](Item item) {
      return problem.is_primary(item) == problem.is_primary(renaming.items[item]) &&
             problem.multiplicity(item) == problem.multiplicity(renaming.items[item]);
    };
    Solution everything(contents_.size());
    std::iota(everything.begin(), everything.end(), 0);
    do {
      if (!std::ranges::all_of(items, keeps_kind)) continue;
      for (renaming.swapped = 0; renaming.swapped <= coloured; ++renaming.swapped) {
        if ((renaming.swapped & ~coloured) == 0 && image_of(everything, renaming) == all) {
          renamings_.push_back(renaming);
        }
      }
    } while (std::ranges::next_permutation(renaming.items).found);
  }

  /// Options with the same contents can be swapped too.
  [[nodiscard]] std::uint64_t size() const {
    std::uint64_t size = renamings_.size();
    std::map<Contents, std::uint64_t> copies;
    for (const Contents& contents : contents_) size *= ++copies[contents];
    return size;
  }

  [[nodiscard]] std::set<std::multiset<Contents>> classes_of(const std::vector<Solution>& solutions) const {
    std::set<std::multiset<Contents>> classes;
    for (const Solution& solution : solutions) {
      std::multiset<Contents> least = image_of(solution, renamings_.front());
      for (const Renaming& renaming : renamings_) least = std::min(least, image_of(solution, renaming));
      classes.insert(least);
    }
    return classes;
  }

 private:
  [[nodiscard]] std::multiset<Contents> image_of(const Solution& options, const Renaming& renaming) const {
    std::multiset<Contents> image;
    for (const Option option : options) image.insert(renaming(contents_[option]));
    return image;
  }

  std::vector<Contents> contents_;
  std::vector<Renaming> renamings_;
};

std::vector<Solution> classes_by_isomorph_rejection(const Problem& problem) {
  std::vector<Solution> found;
  const Solver::Visitor keep = [&](SolutionView solution) {
    found.emplace_back(solution.begin(), solution.end());
    return true;
  };
  Statistics statistics;
  batch::SolverPool pool(problem, {.threads = 1}, statistics);
  batch::list_without_isomorphs(pool, keep);
  return found;
}

Count sum_of_shards(const Problem& problem, batch::ParallelOptions options, std::uint32_t shards) {
  Count total;
  for (std::uint32_t index = 1; index <= shards; ++index) {
    // Each machine may choose these for itself.
    options.threads = static_cast<int>(index);
    options.solver.search = index % 2 == 0 ? Search::links : Search::automatic;
    options.shard = {index, shards};
    total += batch::ParallelSolver(problem, options).count();
  }
  return total;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cover_symmetry, Shell)

BOOST_AUTO_TEST_CASE(orbital_branching_keeps_the_count) {
  int reduced = 0;
  for (unsigned seed = 0; reduced < 150; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_symmetric_problem(random, 3 + seed % 5, seed % 4, seed % 2 == 0 ? 12 : 24);
    Solver plain(problem, {.search = Search::links, .memo_bytes = 0});
    batch::OrbitalBranching branching(problem, {}, [] { return Limits(); });
    while (branching.can_advance()) branching.advance({.work = 1e30, .work_per_node = 1e20}, 1e30);
    Count total;
    bool has_weights = false;
    for (const auto& [part, weight] : branching.terms()) {
      total += plain.count(part) *= weight;
      has_weights = has_weights || weight > 1;
    }
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE_EQUAL(total, problem.option_count() <= 12 ? brute_force(problem).size() : plain.count());
    reduced += has_weights && total > 0 ? 1 : 0;
  }
}

BOOST_AUTO_TEST_CASE(classes_agree_with_brute_force) {
  int merged = 0;
  for (unsigned seed = 0; merged < 100; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_symmetric_problem(random, 2 + seed % 4, seed % 3, 8 + seed % 9);
    const BruteForceGroup group(problem);
    const std::vector<Solution> all = sorted(solutions_of(Solver(problem, {Search::links})));
    const auto classes = group.classes_of(all);
    merged += classes.size() < all.size() ? 1 : 0;

    BOOST_TEST_INFO_SCOPE("seed " << seed);
    batch::ParallelSolver solver(problem, {.threads = 1, .up_to_symmetry = true});
    BOOST_REQUIRE_EQUAL(solver.count(), classes.size());
    BOOST_REQUIRE_EQUAL(solver.symmetries(), group.size());
    BOOST_REQUIRE_EQUAL(sum_of_shards(problem, {.up_to_symmetry = true}, 2), classes.size());
    for (const std::vector<Solution>& listed :
         {solutions_of(solver), classes_by_isomorph_rejection(problem)}) {
      BOOST_REQUIRE(std::ranges::includes(all, sorted(listed)));
      BOOST_REQUIRE(listed.size() == classes.size() && group.classes_of(listed) == classes);
    }
  }
}

BOOST_AUTO_TEST_CASE(published_counts_and_classes) {
  const auto classes_of = [](const Problem& problem) {
    return batch::ParallelSolver(problem, {.threads = 2, .up_to_symmetry = true}).count();
  };
  BOOST_TEST(classes_of(problems::soma()) == 240);
  BOOST_TEST(classes_of(problems::pentominoes(20, 3)) == 2);
  BOOST_TEST(classes_of(problems::queens(11)) == 341);
  BOOST_TEST(classes_of(problems::no_three_in_line(8)) == 57);
  BOOST_TEST(classes_of(problems::queen_domination(8, 5)) == 638);
  BOOST_TEST(classes_of(problems::tilings(8, 8, {"##"})) == 1'629'189);
  BOOST_TEST(classes_of(problems::set_partitions(9)) == 30);
  BOOST_TEST(classes_of(problems::steiner_triples(13)) == 2);
  BOOST_TEST(classes_of(problems::all_latin_squares(6)) == 12);
  BOOST_TEST(classes_of(problems::one_factorisations(8)) == 6);
  BOOST_TEST(batch::ParallelSolver(problems::steiner_triples(13)).count() == 1'197'504'000);
  BOOST_TEST(batch::ParallelSolver(problems::regular_matrices(9, 3)).count() == 12'025'780'892'160ULL);
}

// With this limit on guesses, a shard that only searched would be interrupted.
BOOST_AUTO_TEST_CASE(threads_shards_and_checkpoints_keep_the_gains) {
  const batch::ParallelOptions limited{.solver = {.max_guesses = 1'000'000}};
  const Problem dominoes = problems::shuffled(problems::tilings(12, 12, {"##"}), 1);
  const std::pair<Problem, Count> cases[]{
      {dominoes, 53'060'477'521'960'000},
      {problems::all_latin_squares(6), 812'851'200},
      {side_by_side({dominoes, problems::steiner_triples(9), problems::queens(6)}),
       Count(53'060'477'521'960'000) *= 840 * 4},
      {side_by_side({problems::steiner_triples(13), problems::all_latin_squares(6)}),
       1'197'504'000ULL * 812'851'200}};
  int number = 0;
  for (const auto& [problem, expected] : cases) {
    BOOST_TEST(sum_of_shards(problem, limited, 3) == expected);
    BOOST_TEST(batch::ParallelSolver(problem, limited).count({{path(std::to_string(++number))}}) == expected);
  }
  BOOST_TEST(sum_of_shards(problems::tilings(8, 8, {"##"}),
                           {.solver = limited.solver, .up_to_symmetry = true}, 2) == 1'629'189);
}

// Visiting every solution of any of these would take hours.
BOOST_AUTO_TEST_CASE(few_classes_of_many_solutions_are_quick) {
  ProblemBuilder matchings(0, 5000);
  for (Item vertex = 0; vertex < 20; ++vertex) {
    matchings.add_primary({}, {0, 1});
    for (Item other = 0; other < vertex; ++other) matchings.add_option({5000 + other, 5000 + vertex});
  }
  BOOST_TEST(batch::ParallelSolver(matchings.build(), {.up_to_symmetry = true}).count() == 11);
  const Problem choices = side_by_side(std::vector(30, parse("a | x/a/a x").problem));
  BOOST_TEST(batch::ParallelSolver(choices, {.up_to_symmetry = true}).count() == 31);
}

BOOST_AUTO_TEST_CASE(the_command_counts_and_lists_classes) {
  write("q.dlx", to_text(problems::queens(8)));
  const RunResult counted = run("dlx cover q.dlx --count --up-to-symmetry");
  BOOST_TEST((counted.out == "12\n" && has(counted.err, "12 solutions up to symmetry (8 symmetries)")));
  BOOST_TEST(run("dlx cover q.dlx --all --up-to-symmetry --format jsonl | wc -l").out == "12\n");
  BOOST_TEST(run("dlx cover q.dlx --count --up-to-symmetry --checkpoint c").out == "12\n");
  BOOST_TEST(run("dlx cover --count --up-to-symmetry", "a\na |1\na |2\n").out == "1\n");
  for (const std::string flags :
       {"--up-to-symmetry", "--up-to-symmetry --usage", "--usage --shard 1/2", "--count --memory 0",
        "--count --up-to-symmetry --shard 1/2 --checkpoint d"}) {
    BOOST_TEST(run("dlx cover q.dlx " + flags).code == 2, flags);
  }
}

// At most one of x, y and z. Only the negative cost needs an added option, and no row is an equation.
BOOST_AUTO_TEST_CASE(the_costs_of_an_mps_file_do_not_hide_its_symmetries) {
  write("p.mps",
        "NAME p\nROWS\n N cost\n L a\n L b\n L c\nCOLUMNS\n x cost -1 a 1\n x b 1\n y b 1 c 1\n z a 1 c 1\n"
        "RHS\n rhs a 1 b 1\n rhs c 1\nBOUNDS\n BV bound x\n BV bound y\n BV bound z\nENDATA\n");
  BOOST_TEST(run("dlx cover p.mps --count; dlx cover p.mps --count --up-to-symmetry").out == "4\n2\n");
  write("none.mps",
        "NAME p\nROWS\n N cost\n L a\n E b\nCOLUMNS\n x a 1\n y b 1\nRHS\n rhs b 1\nBOUNDS\n FX bound x 1\n "
        "BV bound y\nENDATA\n");
  BOOST_TEST(run("dlx cover none.mps --count --up-to-symmetry").out == "0\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
