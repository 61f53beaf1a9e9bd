// Prints hard.txt. Families of puzzles are bred apart from each other: a clue is moved at random, and a
// family keeps the puzzles that cost the simd engine the most guesses.
#include <algorithm>
#include <array>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <iostream>
#include <random>
#include <set>
#include <utility>

namespace {

using namespace dlx::sudoku;

constexpr std::size_t families = 50;
constexpr std::size_t family_size = 20;
constexpr int max_generations = 150;
constexpr std::size_t mutants_per_puzzle = 400;

/// One image can be hard by the luck of the engine's tie-breaks, so a score is the sum over several.
constexpr std::size_t images_per_score = 16;

/// About what the hardest published puzzles need. Breeding on would fit the puzzles to this one engine.
constexpr std::uint64_t wanted_guesses = 100;

class Family {
 public:
  explicit Family(std::uint64_t seed) : random_(seed) {
    Puzzles founders;
    Generator(Rules(), {.seed = seed}).generate(0, 100 * family_size, founders, answers_);
    admit(founders);
  }

  [[nodiscard]] std::uint64_t least_guesses() const {
    return members_.empty() ? 0 : members_.begin()->first / images_per_score;
  }

  void breed() {
    Puzzles mutants;
    for (const Member& member : members_) {
      for (std::size_t count = 0; count < mutants_per_puzzle; ++count) {
        mutants.givens.push_back(mutant_of(member.second));
      }
    }
    admit(mutants);
  }

  /// As random images, since canonical forms all begin with their emptiest rows.
  void print() {
    for (const Member& member : members_) {
      for (const Digit digit : random_image(member.second, random_())) std::cout << ".123456789"[digit];
      std::cout << '\n';
    }
  }

 private:
  using Form = std::array<Digit, 81>;
  using Member = std::pair<std::uint64_t, Form>;  ///< With its score.

  /// Removes a clue and writes one, or two. A clash only wastes the mutant.
  Form mutant_of(Form givens) {
    const auto random_cell = [&](bool filled) -> Digit& {
      for (;;) {
        if (Digit& digit = givens[random_() % givens.size()]; (digit != blank) == filled) return digit;
      }
    };
    const std::uint64_t kind = random_() % 16;
    for (int count = kind < 3 ? 2 : 1; count > 0; --count) random_cell(true) = blank;
    for (int count = kind == 15 ? 2 : 1; count > 0; --count) {
      const Digit digit = 1 + random_() % 9;
      random_cell(false) = digit;
    }
    return givens;
  }

  /// Scores the new proper puzzles that look promising at a first solve, and keeps the hardest.
  void admit(const Puzzles& candidates) {
    solver_.solve(candidates, answers_);
    const std::uint64_t bar = least_guesses() * 2 / 3;
    std::vector<Form> forms;
    Puzzles images;
    for (std::size_t index = 0; index < candidates.givens.size(); ++index) {
      const Outcome& outcome = answers_.outcomes[index];
      if (outcome.status != Status::unique || outcome.guesses < bar) continue;
      Form form{};
      std::ranges::copy(canonical_form(candidates.givens[index]), form.begin());
      if (!seen_.insert(form).second) continue;
      forms.push_back(form);
      for (std::size_t count = 0; count < images_per_score; ++count) {
        images.givens.push_back(random_image(form, random_()));
      }
    }

    solver_.solve(images, answers_);
    auto outcome = answers_.outcomes.begin();
    for (const Form& form : forms) {
      std::uint64_t score = 0;
      for (std::size_t count = 0; count < images_per_score; ++count) score += outcome++->guesses;
      members_.emplace(score, form);
      if (members_.size() > family_size) members_.erase(members_.begin());
    }
  }

  std::mt19937_64 random_;
  Solver solver_;
  Answers answers_;
  std::set<Member> members_;
  std::set<Form> seen_;
};

}  // namespace

int main() {
  for (std::uint64_t seed = 0; seed < families; ++seed) {
    Family family(100 + seed);
    for (int generation = 0; generation < max_generations && family.least_guesses() < wanted_guesses;
         ++generation) {
      family.breed();
    }
    family.print();
  }
}
