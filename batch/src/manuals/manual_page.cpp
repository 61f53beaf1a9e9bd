#include <fmt/format.h>

#include "cli/help.hpp"
#include "manuals/manuals.hpp"

namespace dlx::batch {
namespace {

constexpr std::string_view opening = R"(.SH NAME
dlx \- solve Sudoku files and exact-cover problems
.SH SYNOPSIS
.B dlx
.I COMMAND
.RI [ OPTION ...]\ [ FILE ...]
.SH DESCRIPTION
.B dlx
reads puzzles as lists, tables, JSON, drawn grids or arrays, plain or compressed.
Without a file, or for the file \-, it reads standard input.
Results go to standard output in the order of the input, and messages to standard error.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH ENVIRONMENT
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
Every record was fine; for cover, there is a solution, or a shard ran to its end.
.TP
.B 1
The run finished, and some record was not fine; for cover, there is no solution.
.TP
.B 2
The job could not be done.
.SH SEE ALSO
The full manual, in share/doc/dlx under the installation's prefix.
)";

/// Text that troff shows as it is, so that commands can be copied from the page.
std::string escaped(std::string_view text) {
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

std::string entry(const Flag& flag) {
  const std::string letter = flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "";
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", escaped(fmt::format("{}--{}", letter, flag.name)),
                     escaped(flag.value), escaped(flag.help));
}

}  // namespace

std::string manual_page(std::string_view version) {
  std::string page = fmt::format(".TH DLX 1 \"\" \"dlx {}\" \"User Commands\"\n{}", version, opening);
  for (const Command& command : commands()) {
    page += fmt::format(".SS \"dlx {} [OPTION...] {}\"\n{}.\n{}", command.name, command.operands,
                        escaped(command.summary), escaped(command.details));
    for (const Flag& flag : command.flags) page += entry(flag);
    page += fmt::format(".PP\n.EX\n{}.EE\n", escaped(command.examples));
  }
  return page.append(closing);
}

}  // namespace dlx::batch
