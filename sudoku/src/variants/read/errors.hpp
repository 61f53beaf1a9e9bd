// The errors of the readers of variant puzzles.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

/// Input text for a message: in quotes, shortened, and without control characters.
inline std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string shown;
  for (const char character : word.substr(0, longest)) {
    shown += character >= ' ' && character <= '~' ? character : '?';
  }
  return '"' + shown + (word.size() > longest ? "...\"" : "\"");
}

struct UnsupportedRule : std::invalid_argument {
  explicit UnsupportedRule(const std::string& name)
      : std::invalid_argument("the rule " + name + " is not supported"), rule(name) {}

  std::string rule;  ///< As the message names it.
};

[[noreturn]] inline void throw_unsupported(std::string_view name, std::string_view detail = "") {
  throw UnsupportedRule(in_quotes(name) + std::string(detail));
}

/// Lets a reader go on after an error, so that one message can name every rule that is not supported.
class ErrorCollector {
 public:
  /// Calls `read`, and keeps any std::invalid_argument for later.
  void collect(auto read) {
    try {
      read();
    } catch (const UnsupportedRule& error) {
      const std::string& rule = error.rule;
      if (rules_.size() <= most_named && std::ranges::count(rules_, rule) == 0) rules_.push_back(rule);
    } catch (const std::invalid_argument& error) {
      if (first_other_.empty()) first_other_ = error.what();
    }
  }

  /// Unsupported rules are reported first, since the other errors may only follow from them.
  void throw_if_any() const {
    if (rules_.size() == 1) throw UnsupportedRule(rules_[0]);
    if (!rules_.empty()) {
      std::string list = rules_[0];
      for (std::size_t index = 1; index + 1 < rules_.size(); ++index) {
        list += (list.ends_with(',') ? " " : ", ") + rules_[index];
      }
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
