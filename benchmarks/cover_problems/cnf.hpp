// Writes a problem in DIMACS CNF, so that SAT solvers can be timed on it.
#pragma once

#include <cmath>
#include <dlx/problem.hpp>
#include <ostream>
#include <set>
#include <vector>

namespace dlx::problems {

/// The problem must have no colours or multiplicities. Option n is variable n + 1.
class Cnf {
 public:
  explicit Cnf(const Problem& problem) : variables_(static_cast<int>(problem.option_count())) {
    std::vector<std::vector<int>> users(problem.item_count());
    for (Option option = 0; option < problem.option_count(); ++option) {
      for (const Use use : problem.uses(option)) users[use.item].push_back(static_cast<int>(option) + 1);
    }
    for (Item item = 0; item < users.size(); ++item) {
      if (problem.is_primary(item)) clauses_.insert(users[item]);
      add_at_most_one(users[item]);
    }
  }

  void write(std::ostream& out) const {
    out << "p cnf " << variables_ << ' ' << clauses_.size() << '\n';
    for (const std::vector<int>& clause : clauses_) {
      for (const int literal : clause) out << literal << ' ';
      out << "0\n";
    }
  }

 private:
  /// In pairs where there are few, and otherwise by Chen's product encoding.
  void add_at_most_one(const std::vector<int>& members) {
    constexpr std::size_t few = 24;
    if (members.size() <= few) {
      for (std::size_t later = 0; later < members.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
          clauses_.insert({-members[earlier], -members[later]});
        }
      }
      return;
    }
    const std::size_t side = static_cast<std::size_t>(std::sqrt(members.size())) + 1;
    for (const bool is_row : {true, false}) {
      std::vector<int> lines(side);
      for (int& line : lines) line = ++variables_;
      for (std::size_t place = 0; place < members.size(); ++place) {
        clauses_.insert({-members[place], lines[is_row ? place / side : place % side]});
      }
      add_at_most_one(lines);
    }
  }

  int variables_;
  std::set<std::vector<int>> clauses_;
};

}  // namespace dlx::problems
