// The `dlx` command: finds the subcommand, and turns whatever goes wrong into a message and exit code 2.
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <dlx/sudoku/solver.hpp>
#include <new>

#include "cli/commands/commands.hpp"
#include "cli/report/terminal.hpp"
#include "cli/signals.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

/// If a standard stream is closed, the next file to be opened would get its descriptor, and with it our
/// messages. So /dev/null takes the descriptor, opened in the wrong direction so that using it still fails.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void choose_instruction_set() {
  const char* name = std::getenv("DLX_SIMD");
  if (name == nullptr || *name == '\0') return;
  try {
    sudoku::use_instruction_set(name);
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(fmt::format("DLX_SIMD: {}", error.what()));
  }
}

std::string version() {
  return fmt::format("dlx {}\nInstruction set in use: {}\nInstruction sets on offer: {}\n", DLX_VERSION,
                     sudoku::instruction_set(), fmt::join(sudoku::instruction_sets(), " "));
}

int show(const std::string& text) {
  write_whole_output("-", text);
  return exit_ok;
}

const Command& find_command(const std::string& name) {
  std::vector<std::string_view> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    const std::string hint = suggest(name, {"--help", "--version"});
    throw UsageError(
        fmt::format("unknown flag '{}'{}", name,
                    hint.empty() ? "; put flags after the command, as in 'dlx solve -q'" : hint));
  }
  const bool is_file = access(name.c_str(), F_OK) == 0 && suggest(name, names).empty();
  throw UsageError(
      fmt::format("unknown command '{}'{}", name,
                  is_file ? fmt::format("; did you mean 'dlx solve {}'?", name) : suggest(name, names)));
}

/// Appends the subcommand's name to `program`, so that an error can point to the right help page.
int dispatch(const std::vector<std::string>& words, std::string& program) {
  if (words.empty()) {
    print_error(overview(commands()));
    return exit_failure;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    return show(words.size() > 1 ? command_help(find_command(words[1])) : overview(commands()));
  }
  choose_instruction_set();
  if (words[0] == "--version") return show(version());
  const Command& command = find_command(words[0]);
  program += fmt::format(" {}", command.name);
  const Arguments arguments(command, {words.begin() + 1, words.end()});
  return arguments.has("help") ? show(command_help(command)) : command.run(arguments);
}

}  // namespace
}  // namespace dlx::batch

int main(int argc, char** argv) {
  using namespace dlx::batch;
  reserve_closed_streams();
  handle_signals();
  std::string program = "dlx";
  try {
    return dispatch({argv + std::min(argc, 1), argv + argc}, program);
  } catch (const UsageError& error) {
    print_error("dlx: " + std::string(error.what()) + "\nTry '" + program + " --help'.\n");
  } catch (const std::bad_alloc&) {
    print_error("dlx: out of memory; try fewer --threads or a smaller input\n");
  } catch (const std::exception& error) {
    print_error("dlx: " + std::string(error.what()) + '\n');
  }
  end_if_signalled();
  return exit_failure;
}
