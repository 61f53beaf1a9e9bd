// The cheapest roster for five days of two shifts. Shows named items, multiplicities and costs.
#include <array>
#include <dlx/dlx.hpp>
#include <iostream>
#include <string>

namespace {

struct Worker {
  std::string name;
  dlx::Multiplicity shifts;        // How many in the week.
  std::array<dlx::Cost, 2> rates;  // For an early and a late shift.
  std::string day_off;
};

}  // namespace

int main() {
  const std::array<std::string, 5> days{"Mon", "Tue", "Wed", "Thu", "Fri"};
  const std::array<std::string, 2> times{" early", " late"};
  const std::array<Worker, 4> workers{{{"A", {3, 4}, {10, 15}, "Mon"},
                                       {"B", {3, 4}, {12, 13}, "Tue"},
                                       {"C", {2, 4}, {11, 18}, "Fri"},
                                       {"D", {0, 5}, {16, 17}, ""}}};

  dlx::ProblemBuilder builder;
  for (const std::string& day : days) {
    builder.add_primary(day + times[0], {2});  // Two people work early, and one late.
    builder.add_primary(day + times[1]);
  }
  for (const Worker& worker : workers) {
    const dlx::Item week = builder.add_primary(worker.name, worker.shifts);
    for (const std::string& day : days) {
      if (day == worker.day_off) continue;
      const dlx::Item one_shift_a_day = builder.add_secondary();
      for (const int time : {0, 1}) {
        builder.add_option({week, builder.item(day + times[time]), one_shift_a_day}, worker.rates[time]);
      }
    }
  }
  const dlx::Problem problem = builder.build();

  for (const auto& [cost, options] : dlx::Solver(problem).cheapest(1)) {
    std::cout << "Cost " << cost << '\n';
    for (const dlx::Option option : options) {
      const auto uses = problem.uses(option);
      std::cout << problem.name(uses[0].item) << ": " << problem.name(uses[1].item) << '\n';
    }
  }
}
