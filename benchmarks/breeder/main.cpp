// Breeds 9x9 puzzles that are slow for the default engine, and prints the slowest of each kind.
//
//     breed_slow_puzzles SECONDS [SEED [KIND...]]
//
// A family keeps the mutants that cost the most guesses, which no noise affects, and is founded anew once it
// stops improving. Each new champion is timed alone, in the processor time of this thread.
#include <algorithm>
#include <array>
#include <ctime>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/solver.hpp>
#include <iomanip>
#include <iostream>
#include <limits>
#include <span>
#include <vector>

#include "specimen.hpp"

namespace {

using namespace dlx::sudoku;
using breeder::Random;
using breeder::Specimen;

constexpr std::size_t family_size = 12;
constexpr int stall_limit = 40;  ///< Generations without a new champion.

/// A puzzle that takes this many guesses has made its point.
const SolverOptions solver_options{.max_guesses = 2'000'000};

enum class Kind { unsolvable, sparse, multiple, proper, variant, layout, jigsaw };
constexpr std::array<std::string_view, 7> kind_names{"unsolvable", "sparse", "multiple", "proper",
                                                     "variant",    "layout", "jigsaw"};

bool has_regions(Kind kind) { return kind == Kind::layout || kind == Kind::jigsaw; }

bool belongs_to(Kind kind, const Specimen& specimen, Status status) {
  switch (kind) {
    case Kind::unsolvable: return status != Status::unique && status != Status::multiple;
    case Kind::sparse: return specimen.clues() <= 14;
    case Kind::multiple: return status == Status::multiple;
    case Kind::proper: return status == Status::unique;
    default: return true;
  }
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

struct Record {
  double seconds = 0;
  Specimen specimen;
  Status status = Status::invalid;
  std::uint64_t tried = 0;

  /// A time that would be a record must hold up three times.
  void challenge(const Specimen& challenger) {
    double least = std::numeric_limits<double>::max();
    Answer answer;
    for (int run = 0; run < 3 && least > seconds && answer.status != Status::timeout; ++run) {
      const double start = thread_seconds();
      answer = Solver(challenger.rules(), solver_options).solve(challenger.givens);
      least = std::min(least, thread_seconds() - start);
    }
    if (least > seconds) *this = {least, challenger, answer.status, tried};
  }
};

class Family {
 public:
  Family(Kind kind, Random& random, Record& record) : kind_(kind), random_(random), record_(record) {
    Specimen founder;
    if (kind == Kind::proper) {
      Puzzles puzzles;
      Generator(Rules(), {.seed = random()}).generate(0, 1, puzzles, answers_);
      std::ranges::copy(puzzles.givens[0], founder.givens.begin());
    } else {
      if (kind == Kind::variant) founder.variant = static_cast<Variant>(1 + random() % 3);
      if (has_regions(kind)) founder.regions = breeder::box_regions();
      for (auto trades = has_regions(kind) ? random() % 100 : 0; trades > 0; --trades) {
        breeder::trade_cells(founder.regions, random);
      }
      const Rules rules = founder.rules();
      for (auto clues = kind == Kind::layout ? 0 : 4 + random() % 20; clues > 0; --clues) {
        breeder::add_clue(founder, rules, random);
      }
    }
    members_.push_back({0, founder});
  }

  void breed_until(double deadline) {
    for (int stalled = 0; stalled < stall_limit && thread_seconds() < deadline; ++stalled) {
      const std::uint64_t best = members_.front().guesses;
      breed();
      if (members_.front().guesses == best) continue;
      record_.challenge(members_.front().specimen);
      stalled = 0;
    }
  }

 private:
  struct Member {
    std::uint64_t guesses;
    Specimen specimen;
  };

  /// One litter, whose puzzles share their rules and so make one batch.
  void breed() {
    Specimen parent = members_[random_() % members_.size()].specimen;
    if (kind_ == Kind::layout || (kind_ == Kind::jigsaw && random_() % 2 == 0)) {
      breeder::trade_cells(parent.regions, random_);
    }
    const Rules rules = parent.rules();
    std::vector<Specimen> litter(kind_ == Kind::layout ? 1 : kind_ == Kind::jigsaw ? 8 : 256, parent);
    Puzzles puzzles;
    for (Specimen& mutant : litter) {
      if (kind_ != Kind::layout) mutate(mutant, rules);
      puzzles.givens.push_back(mutant.givens);
    }
    Solver(rules, solver_options).solve(puzzles, answers_);
    record_.tried += litter.size();
    for (std::size_t index = 0; index < litter.size(); ++index) {
      admit(litter[index], answers_.outcomes[index]);
    }
  }

  void mutate(Specimen& mutant, const Rules& rules) {
    for (auto count = random_() % 3; count > 0; --count) breeder::remove_clue(mutant, random_);
    for (auto count = random_() % 4; count > 0; --count) breeder::add_clue(mutant, rules, random_);
  }

  void admit(const Specimen& mutant, const Outcome& outcome) {
    if (!belongs_to(kind_, mutant, outcome.status)) return;
    if (std::ranges::find(members_, mutant, &Member::specimen) != members_.end()) return;
    members_.insert(std::ranges::lower_bound(members_, outcome.guesses, std::greater(), &Member::guesses),
                    {outcome.guesses, mutant});
    if (members_.size() > family_size) members_.pop_back();
  }

  Kind kind_;
  Random& random_;
  Record& record_;
  std::vector<Member> members_;  ///< The champion first.
  Answers answers_;
};

void report(std::string_view name, double seconds, Random& random) {
  const auto* const found = std::ranges::find(kind_names, name);
  if (found == kind_names.end()) throw std::invalid_argument("unknown kind '" + std::string(name) + "'");
  Record record;
  for (const double deadline = thread_seconds() + seconds; thread_seconds() < deadline;) {
    Family(static_cast<Kind>(found - kind_names.begin()), random, record).breed_until(deadline);
  }
  std::cout << "| " << name << " | " << record.tried << " | " << std::setprecision(3) << 1000 * record.seconds
            << " | " << to_string(record.status) << " | `" << record.specimen.text() << "` |\n"
            << std::flush;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: breed_slow_puzzles SECONDS [SEED [KIND...]]");
  const double seconds = std::stod(argv[1]);
  Random random(argc > 2 ? std::stoull(argv[2]) : 0);
  std::vector<std::string_view> names(argv + std::min(argc, 3), argv + argc);
  if (names.empty()) names.assign(kind_names.begin(), kind_names.end());

  std::cout
      << "| Kind | Puzzles tried | Slowest, in milliseconds | Status | Puzzle |\n|---|--:|--:|---|---|\n";
  for (const std::string_view name : names) report(name, seconds / static_cast<double>(names.size()), random);
} catch (const std::exception& error) {
  std::cerr << "breed_slow_puzzles: " << error.what() << '\n';
  return 2;
}
