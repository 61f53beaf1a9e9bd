// Help pages, and suggestions for mistyped words.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/args/command.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t help_column = 26;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::string flag_help(const Flag& flag) {
  std::string line = flag.letter != 0 ? fmt::format("  -{}, --{}", flag.letter, flag.name)
                                      : fmt::format("      --{}", flag.name);
  if (!flag.value.empty()) line += fmt::format(" {}", flag.value);
  std::string text;
  if (line.size() > page_width) {  // Wrap a long list of choices.
    const std::size_t rest = line.rfind('|', page_width - 1) + 1;
    text = line.substr(0, rest) + '\n';
    line.replace(0, rest, line.size() - flag.value.size(), ' ');
  }
  if (line.size() + 2 > help_column) text += std::exchange(line, "") + '\n';
  line.resize(help_column - 1, ' ');
  for (const std::string_view word : split(flag.help, ' ')) {
    if (line.size() + 1 + word.size() > page_width) {
      text += std::exchange(line, std::string(help_column - 1, ' ')) + '\n';
    }
    line += fmt::format(" {}", word);
  }
  return text + line + '\n';
}

/// The fewest insertions, deletions, replacements and swaps of neighbours between two words.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

Flags all_flags(const Command& command) {
  return join({command.flags, {{"help", "", "Show this help", 'h'}}});
}

Flags listed_flags(const Command& command) {
  Flags flags = all_flags(command);
  std::erase_if(flags, [](const Flag& flag) { return !flag.is_listed; });
  return flags;
}

std::vector<std::string_view> choices_of(const Flag& flag) {
  const bool is_list = !flag.value.empty() && flag.value[0] >= 'a' && flag.value[0] <= 'z';
  return is_list ? split(flag.value, '|') : std::vector<std::string_view>();
}

std::string usage_line(const Command& command) {
  return fmt::format("Usage: dlx {} [FLAG...]{}{}", command.name, command.operands.empty() ? "" : " ",
                     command.operands);
}

std::string command_help(const Command& command) {
  std::string page = fmt::format("{}.\n\nExamples:\n", command.summary);
  for (const std::string_view line : split(command.examples, '\n')) page += fmt::format("  {}\n", line);
  page += fmt::format("\n{}\n\n{}\nFlags:\n", usage_line(command), command.details);
  for (const Flag& flag : listed_flags(command)) page += flag_help(flag);
  return page;
}

std::string overview(const std::vector<Command>& commands) {
  std::string page = R"(Solve, check and generate Sudoku puzzles, and solve any exact-cover problem.

Examples:
  dlx solve puzzles.csv.gz -o solved.csv   # solve every puzzle in a file
  dlx typo grids.txt                       # find mistyped cells
  dlx cover problem.dlx --count            # count a problem's exact covers

Usage: dlx COMMAND [FLAG...] [FILE...]

Commands:
)";
  for (const Command& command : commands) page += fmt::format("  {:<10}{}\n", command.name, command.summary);
  return page + R"(
Flags:
  -h, --help     Show this help; for one command, run 'dlx COMMAND --help'
      --version  Show the version, and the vector instructions that dlx can use

A record is one puzzle in a file, with any other columns or fields that it has.

Exit codes:
  0  The command found nothing wrong.
  1  It finished, but reported a bad record or found no solution.
  2  It could not finish: for example, a flag is wrong or a file is unreadable.
)";
}

std::string suggest(std::string_view typed, const std::vector<std::string_view>& known,
                    std::string_view prefix) {
  std::string_view best;
  std::size_t least = typed.size() / 3 + 2;
  for (const std::string_view word : known) {
    const std::size_t cost =
        typed.size() > 1 && word.starts_with(typed) ? 1 : edit_distance(typed.substr(0, 64), word);
    if (cost < least && cost < word.size()) {
      least = cost;
      best = word;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean '{}{}'?", prefix, best);
}

}  // namespace dlx::batch
