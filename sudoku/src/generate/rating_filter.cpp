#include "generate/rating_filter.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {
namespace {

constexpr int largest_minimal_size = 9;

/// Enough that giving up takes seconds. Some ratings fit only one classic puzzle in many thousands.
int digs_for_a_rating(const Rules& rules) {
  return rules.classic() ? 200'000 : rules.size() <= largest_minimal_size ? 20'000 : 200;
}

/// How many digs a puzzle may waste before its clues start to go back; nothing if they never do.
/// A large grid is hardly ever easy once it is dug. Nor is a jigsaw or a variant, though a minimal one of the
/// other grades comes within a few digs.
std::optional<int> digs_before_easing(const Rules& rules, const GeneratorOptions& options) {
  if (options.clues) return std::nullopt;
  if (rules.size() > largest_minimal_size) return 0;
  const bool is_plain = rules.box() && !rules.has(Variant::diagonal) && !rules.has(Variant::windoku);
  return is_plain ? std::nullopt : std::optional(20);
}

}  // namespace

Sieve::Sieve(const Rules& rules, const Plan& plan, const GeneratorOptions& options, Digger& digger)
    : plan_(&plan),
      options_(&options.solver),
      digger_(&digger),
      wanted_(options.rating.value_or(RatingRange())),
      max_digs_(digs_for_a_rating(rules)),
      digs_before_easing_(digs_before_easing(rules, options)),
      ladder_(rules),
      givens_(rules.cells()),
      solutions_(rules.cells()) {}

void Sieve::sift(std::uint64_t seed, std::uint64_t first, std::size_t count, const Deliver& deliver) {
  std::vector<Quest> quests;
  for (std::size_t next = 0; (next < count || !quests.empty()) && !options_->stop.stop_requested();) {
    // Until one puzzle has shown that the rating is within reach, failing should cost the work of one.
    const std::size_t room = reached_rating_ ? digger_->capacity() : 1;
    for (; next < count && quests.size() < room; ++next) quests.push_back({next});

    // Attempts after the first good one are wasted, so a quest only gets many once it has needed many.
    const std::size_t share = std::max<std::size_t>(digger_->capacity() / quests.size(), 1);
    attempts_.clear();
    for (Quest& quest : quests) {
      for (auto more = std::min<std::uint64_t>(quest.attempts / 4 + 1, share); more > 0; --more) {
        attempts_.push_back({&quest, Random(seed + quest.attempts++, first + quest.index)});
      }
    }
    dig_attempts();
    for (std::size_t index = 0; index < attempts_.size(); ++index) judge(index, deliver);
    std::erase_if(quests, [](const Quest& quest) { return quest.is_over; });
  }
}

void Sieve::dig_attempts() {
  givens_.resize(attempts_.size());
  solutions_.resize(attempts_.size());
  digger_->dig(
      attempts_.size(), [&](std::size_t index) { return attempts_[index].random; },
      [&](std::size_t index, const Draft& draft, Seconds time_spent) {
        std::ranges::copy(draft.givens(), givens_[index].begin());
        std::ranges::copy(draft.solution(), solutions_[index].begin());
        attempts_[index].digs = draft.digs();
        attempts_[index].time_spent = time_spent;
      });
}

void Sieve::judge(std::size_t index, const Deliver& deliver) {
  const Attempt& attempt = attempts_[index];
  Quest& quest = *attempt.quest;
  if (attempt.digs == 0) quest.is_over = true;
  if (quest.is_over) return;

  const auto start = Deadline::Clock::now();
  const bool may_ease = digs_before_easing_ && quest.digs >= *digs_before_easing_;
  const Difficulty found = rate(givens_[index], solutions_[index], may_ease, attempt.random);
  quest.time_spent += attempt.time_spent + (Deadline::Clock::now() - start);
  quest.digs += attempt.digs;

  // A lower bound could stand for any higher rating on the scale.
  const bool is_bound = found.technique == Technique::nested_chains;
  const double at_most = is_bound ? logic::to_rating(logic::unbounded) : found.rating;
  if (found.status == Status::unique && found.rating >= wanted_.lowest && at_most <= wanted_.highest) {
    deliver(quest.index, givens_[index], solutions_[index]);
    quest.is_over = reached_rating_ = true;
  } else if (found.status == Status::timeout ||
             (options_->timeout && quest.time_spent > *options_->timeout)) {
    quest.is_over = true;
  } else if (quest.digs >= max_digs_) {
    throw std::runtime_error("could not reach that rating in " + std::to_string(max_digs_) +
                             " tries: widen the range, or change the clues (fewer are harder)");
  }
}

/// With `may_ease`, clues go back for as long as the puzzle is too hard.
Difficulty Sieve::rate(std::span<Digit> givens, GridView solution, bool may_ease, Random random) {
  std::vector<Orbit> blanks;
  if (may_ease) {
    const auto is_blank = [&](const Orbit& orbit) { return givens[orbit.cells()[0]] == blank; };
    std::ranges::copy_if(plan_->orbits, std::back_inserter(blanks), is_blank);
    random.shuffle(blanks);
  }
  const Deadline deadline(*options_);
  for (;; blanks.pop_back()) {
    const Difficulty found = ladder_.rate({givens, {}}, solution, deadline, wanted_.highest);
    if (found.rating <= wanted_.highest || blanks.empty()) return found;
    for (const Cell cell : blanks.back().cells()) givens[cell] = solution[cell];
  }
}

}  // namespace dlx::sudoku
