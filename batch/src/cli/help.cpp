// Lays out help from the command tables.
#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

std::string describe(const Flag& flag) {
  std::string line = flag.letter != 0 ? fmt::format("  -{}, --{}", flag.letter, flag.name)
                                      : fmt::format("      --{}", flag.name);
  if (!flag.value.empty()) line += fmt::format(" {}", flag.value);
  std::string text;
  if (line.size() > page_width) {  // A long list of choices goes on below its start.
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

}  // namespace

Flags flags_with_help(const Command& command) {
  return join({command.flags, {{"help", "", "Show this help", 'h'}}});
}

std::vector<std::string_view> choices_of(const Flag& flag) {
  const bool is_list = !flag.value.empty() && flag.value[0] >= 'a' && flag.value[0] <= 'z';
  return is_list ? split(flag.value, '|') : std::vector<std::string_view>();
}

std::string usage_line(const Command& command) {
  return fmt::format("Usage: dlx {} [OPTION...]{}{}", command.name, command.operands.empty() ? "" : " ",
                     command.operands);
}

std::string command_help(const Command& command) {
  std::string page =
      fmt::format("{}\n\n{}.\n{}\nOptions:\n", usage_line(command), command.summary, command.details);
  for (const Flag& flag : flags_with_help(command)) page += describe(flag);
  page += "\nExamples:\n";
  for (const std::string_view line : split(command.examples, '\n')) page += fmt::format("  {}\n", line);
  return page;
}

std::string overview() {
  std::string page =
      "Usage: dlx COMMAND [OPTION...] [FILE...]\n\n"
      "Solves and audits Sudoku files, and solves any exact-cover problem.\n\nCommands:\n";
  for (const Command& command : commands()) {
    page += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return page +
         "\nOptions:\n"
         "  -h, --help     Show this help; 'dlx COMMAND --help' shows a command's\n"
         "      --version  Show the release and the instruction sets\n"
         "\nExit codes: 0 if every record was fine, 1 if some was not, 2 if the job failed.\n"
         "\nExamples:\n"
         "  dlx solve puzzles.csv.gz -o solved.csv\n"
         "  dlx typo grids.txt\n";
}

}  // namespace dlx::batch
