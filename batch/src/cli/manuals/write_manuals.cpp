// A build step, `dlx_write_manuals FOLDER VERSION`, which writes the manual page and the completions for bash
// and zsh from the descriptions of the commands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/report/terminal.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

constexpr std::string_view manual_start = R"(.SH NAME
dlx \- solve Sudoku files and exact-cover problems
.SH SYNOPSIS
.B dlx
.I COMMAND
.RI [ FLAG ...]\ [ FILE ...]
.SH DESCRIPTION
.B dlx
reads puzzles as lists, tables, JSON, drawn grids or arrays, plain or compressed.
A record is one puzzle in a file, with any other columns or fields that it has.
If no file is named, or the name is \-, it reads standard input.
Results go to standard output in the order of the input, and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view manual_end = R"(.SH ENVIRONMENT
.TP
.B DLX_SIMD
Forces one of the instruction sets that
.B dlx \-\-version
lists.
.TP
.B NO_COLOR
Turns highlighting off.
.SH EXIT STATUS
.TP
.B 0
The command found nothing wrong. For cover: there is a solution, or the shard was searched to its end.
.TP
.B 1
The command finished, but reported a bad record. For cover: there is no solution.
.TP
.B 2
The command could not finish: for example, a flag is wrong or a file is unreadable.
.SH SEE ALSO
The full manual, in share/doc/dlx under the installation's prefix.
)";

/// Escapes text so that troff shows it as it is, and commands can be copied from the page.
std::string troff_escaped(std::string_view text) {
  std::string troff;
  for (const char character : text) {
    switch (character) {
      case '\\': troff += "\\e"; break;
      case '-': troff += "\\-"; break;
      case '\'': troff += "\\(aq"; break;
      case '.': troff += troff.empty() || troff.back() == '\n' ? "\\&." : "."; break;
      default: troff += character;
    }
  }
  return troff;
}

std::string manual_entry(const Flag& flag) {
  const std::string letter = flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "";
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                     troff_escaped(fmt::format("{}--{}", letter, flag.name)), troff_escaped(flag.value),
                     troff_escaped(flag.help));
}

std::string manual_page(std::string_view version) {
  std::string page = fmt::format(".TH DLX 1 \"\" \"dlx {}\" \"User Commands\"\n{}", version, manual_start);
  for (const Command& command : commands()) {
    page += fmt::format(".SS \"dlx {} [FLAG...] {}\"\n{}.\n{}", command.name, command.operands,
                        troff_escaped(command.summary), troff_escaped(command.details));
    for (const Flag& flag : command.flags) page += flag.is_listed ? manual_entry(flag) : "";
    page += fmt::format(".PP\n.EX\n{}.EE\n", troff_escaped(command.examples));
  }
  return page.append(manual_end);
}

/// Escapes a description that stands within single quotes and square brackets.
std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("[]:\\").find(character) != std::string_view::npos) escaped += '\\';
    escaped += character == '\'' ? R"('\'')" : std::string(1, character);
  }
  return escaped;
}

std::string zsh_specification(const Flag& flag) {
  const std::string names =
      flag.letter != 0 ? fmt::format("{{-{},--{}}}", flag.letter, flag.name) : fmt::format("--{}", flag.name);
  std::string value;
  if (!choices_of(flag).empty()) {
    value = fmt::format(":{}:({})", flag.name, fmt::join(choices_of(flag), " "));
  } else if (!flag.value.empty()) {
    value = fmt::format(":{}:{}", zsh_escaped(flag.value), flag.value == "FILE" ? "_files" : " ");
  }
  return fmt::format("{}'[{}]{}'", names, zsh_escaped(flag.help), value);
}

std::string bash_completion() {
  std::string names;
  std::string choices;
  std::string flags;
  for (const Command& command : commands()) {
    names += fmt::format("{} ", command.name);
    flags += fmt::format("      {}) words='", command.name);
    for (const Flag& flag : listed_flags(command)) {
      flags += fmt::format(" --{}", flag.name);
      if (choices_of(flag).empty()) continue;
      choices += fmt::format("      '{} --{}') words='{}' ;;\n", command.name, flag.name,
                             fmt::join(choices_of(flag), " "));
    }
    flags += "' ;;\n";
  }
  return fmt::format(R"sh(_dlx() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $typed == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _dlx dlx
)sh",
                     names, flags, choices);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += fmt::format("    '{}:{}'\n", command.name, zsh_escaped(command.summary));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Flag& flag : listed_flags(command)) cases += " \\\n    " + zsh_specification(flag);
    cases += command.operands.empty() ? " ;;\n" : " '*:file:_files' ;;\n";
  }
  return fmt::format(R"sh(#compdef dlx
if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

}  // namespace
}  // namespace dlx::batch

int main(int argc, char** argv) try {
  using namespace dlx::batch;
  if (argc != 3) throw std::invalid_argument("usage: dlx_write_manuals FOLDER VERSION");
  const std::string folder = argv[1];
  write_whole_output(folder + "/dlx.1", manual_page(argv[2]));
  write_whole_output(folder + "/dlx.bash", bash_completion());
  write_whole_output(folder + "/dlx.zsh", zsh_completion());
} catch (const std::exception& error) {
  dlx::batch::print_error(std::string(error.what()) + '\n');
  return 1;
}
