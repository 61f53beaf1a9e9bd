// Reads on past a puzzle's first fault, so that one message can name every rule that is not supported.
#pragma once

#include <algorithm>
#include <vector>

#include "variants/read/errors.hpp"

namespace dlx::sudoku {

class ErrorCollector {
 public:
  /// Calls `read`, and keeps any std::invalid_argument for later.
  void collect(auto read) {
    try {
      read();
    } catch (const UnsupportedRule& error) {
      const std::string rule = error.rule();
      if (rules_.size() <= most_named && std::ranges::count(rules_, rule) == 0) rules_.push_back(rule);
    } catch (const std::invalid_argument& error) {
      if (first_other_.empty()) first_other_ = error.what();
    }
  }

  /// Rules go first, since the other faults may only follow from not knowing them.
  void throw_if_any() const {
    if (rules_.size() == 1) throw UnsupportedRule(rules_[0]);
    if (!rules_.empty()) {
      std::string list = rules_[0];
      for (std::size_t index = 1; index + 1 < rules_.size(); ++index) list += ", " + rules_[index];
      list += " and " + (rules_.size() > most_named ? "more" : rules_.back());
      throw std::invalid_argument("the rules " + list + " are not supported");
    }
    if (!first_other_.empty()) throw std::invalid_argument(first_other_);
  }

 private:
  static constexpr std::size_t most_named = 30;

  std::vector<std::string> rules_;
  std::string first_other_;
};

}  // namespace dlx::sudoku
