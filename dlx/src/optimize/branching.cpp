#include "optimize/branching.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dlx {
namespace {

constexpr double least_fraction = 0.03;
constexpr double reliable_count = 3;
constexpr int most_probes = 8;  // At one node.
constexpr int sweeps_in_a_probe = 15;
constexpr int lookahead = 8;  // The questions that are considered after the best so far.

bool is_fractional(double level) { return level > least_fraction && level < 1 - least_fraction; }
std::uint64_t key_of(Question question) { return std::uint64_t{question.first} << 32 | question.second; }
double distance_to(bool answer, double level) { return std::max(answer ? 1 - level : level, least_fraction); }

/// The product rewards questions whose weaker answer is strong too.
double merit(const Brancher::Choice& choice, double enough) {
  const auto worth = [&](double gain) { return std::clamp(gain, 1e-6 * enough, enough); };
  return worth(choice.gains[0]) * worth(choice.gains[1]);
}

}  // namespace

bool Question::drops(bool answer, Option option, const Rows& rows) const {
  if (is_about_option()) return option == first;
  int covered = 0;
  for (const Row row : rows.of(option)) covered += row == first || row == second ? 1 : 0;
  return covered == (answer ? 1 : 2);
}

/// For each row that needs one option, the row that it is most nearly half the time covered with.
/// Where there are no such pairs, the options that are partly in use.
void Brancher::list_questions(const Remainder& node, const Program& program, std::span<const double> levels,
                              Run& run) {
  choices_.clear();
  users_.group(program.rows.size(), [&](auto put) {
    for (Program::Column column = 0; column < program.options.size(); ++column) {
      if (levels[column] == 0) continue;
      for (const Program::Equation equation : program.entries[column]) put(equation, column);
    }
  });
  shared_.assign(program.rows.size(), 0);
  for (Program::Equation first = 0; first < program.rows.size(); ++first) {
    if (program.targets[first] != 1 || node.need(program.rows[first]) != 1) continue;
    double total = 0;
    for (const Program::Column column : users_[first]) {
      total += levels[column];
      for (const Program::Equation second : program.entries[column]) shared_[second] += levels[column];
      run.spend(static_cast<Cycles>(20 + 10 * program.entries[column].size()));
    }
    Choice best;
    for (const Program::Column column : users_[first]) {
      for (const Program::Equation second : program.entries[column]) {
        const double level = std::exchange(shared_[second], 0);
        if (program.targets[second] != 1 || !is_fractional(level) || total - level < least_fraction) continue;
        if (second < first && node.need(program.rows[second]) == 1) continue;
        if (node.rows().is_clique(program.rows[second])) continue;
        if (std::abs(level - 0.5) < std::abs(best.level - 0.5)) {
          best = {{program.rows[first], program.rows[second]}, level};
        }
      }
    }
    if (best.level != 0) choices_.push_back(best);
  }
  if (!choices_.empty()) return;
  for (Program::Column column = 0; column < program.options.size(); ++column) {
    if (is_fractional(levels[column])) choices_.push_back({{program.options[column]}, levels[column]});
  }
}

void Brancher::predict(Choice& choice) const {
  const auto found = histories_.find(key_of(choice.question));
  for (const bool answer : {false, true}) {
    const History& history =
        found != histories_.end() && found->second.counts[answer] > 0 ? found->second : overall_;
    const double rate = history.counts[answer] > 0 ? history.sums[answer] / history.counts[answer] : 1;
    choice.gains[answer] = rate * distance_to(answer, choice.level);
  }
}

bool Brancher::is_familiar(Question question) const {
  const auto found = histories_.find(key_of(question));
  return found != histories_.end() && std::ranges::min(found->second.counts) >= reliable_count;
}

void Brancher::learn(const Choice& choice, bool answer, double gain) {
  if (!is_fractional(choice.level)) return;
  for (History* const history : {&histories_[key_of(choice.question)], &overall_}) {
    history->sums[answer] += std::max(gain, 0.0) / distance_to(answer, choice.level);
    ++history->counts[answer];
  }
}

Brancher::Choice Brancher::choose(Evaluator& evaluator, double enough, Run& run) {
  const Remainder& node = evaluator.node();
  const Program& program = evaluator.program();
  Relaxation& relaxation = evaluator.relaxation();
  const auto levels = relaxation.levels();
  list_questions(node, program, levels, run);
  if (choices_.empty()) {
    const auto fullest = std::ranges::max_element(levels.first(program.options.size()));
    return {{program.options[static_cast<std::size_t>(fullest - levels.begin())]}, 1, {enough, 0}};
  }
  for (Choice& choice : choices_) predict(choice);
  std::ranges::stable_sort(choices_, std::greater(),
                           [&](const Choice& choice) { return merit(choice, enough); });
  run.spend(200 * static_cast<Cycles>(choices_.size()));

  const double base = relaxation.estimate();
  const Choice* best = nullptr;
  int probes = 0;
  int since_best = 0;
  for (Choice& choice : choices_) {
    if (!is_familiar(choice.question)) {
      // Equal levels usually mean the same options, and so the same question in other words.
      const auto is_twin = [&](const Choice& other) { return other.level == choice.level; };
      if (std::any_of(choices_.data(), &choice, is_twin)) continue;
      if (++probes > most_probes) break;
      for (const bool answer : {false, true}) {
        const auto fixed_level = [&](Program::Column column) -> std::optional<double> {
          if (!choice.question.drops(answer, program.options[column], node.rows())) return std::nullopt;
          return answer && choice.question.is_about_option() ? 1 : 0;
        };
        choice.gains[answer] =
            std::min(relaxation.probe(fixed_level, sweeps_in_a_probe, run) - base, 2 * enough);
        learn(choice, answer, choice.gains[answer]);
      }
    }
    if (best == nullptr || merit(choice, enough) > merit(*best, enough)) {
      best = &choice;
      since_best = 0;
    }
    if (++since_best > lookahead || std::ranges::min(best->gains) >= enough) break;
  }
  return *best;
}

}  // namespace dlx
