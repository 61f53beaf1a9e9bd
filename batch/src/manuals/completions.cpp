#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/help.hpp"
#include "manuals/manuals.hpp"

namespace dlx::batch {
namespace {

/// For a description, within single quotes and square brackets.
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

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string choices;
  std::string flags;
  for (const Command& command : commands()) {
    names += fmt::format("{} ", command.name);
    flags += fmt::format("      {}) words='", command.name);
    for (const Flag& flag : flags_with_help(command)) {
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
    for (const Flag& flag : flags_with_help(command)) cases += " \\\n    " + zsh_specification(flag);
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

}  // namespace dlx::batch
