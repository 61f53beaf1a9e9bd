// Commands and their flags are described as data. Parsing, help, the manual page and the shell completions
// all read the same descriptions.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ops/choices.hpp"

namespace dlx::batch {

inline constexpr int exit_ok = 0;
inline constexpr int exit_faults = 1;   ///< The run finished, but found a bad record or no solution.
inline constexpr int exit_failure = 2;  ///< The run could not finish.

/// A mistake on the command line. Its message is followed by a pointer to the help.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws UsageError, with a message in the manner of fmt::format, if `is_wrong`.
template <class... Values>
void refuse_if(bool is_wrong, fmt::format_string<const Values&...> message, const Values&... values) {
  if (is_wrong) throw UsageError(fmt::format(message, values...));
}

struct Flag {
  std::string_view name;   ///< Without its dashes.
  std::string_view value;  ///< Empty for a switch; a placeholder such as "FILE"; or choices, "line|grid".
  std::string_view help;
  char letter = 0;
  bool is_listed = true;  ///< If false, the flag is accepted but left out of the help.
};

using Flags = std::vector<Flag>;

/// Concatenates the lists.
Flags join(std::initializer_list<Flags> lists);

class Arguments;

struct Command {
  std::string_view name;
  std::string_view operands;  ///< "[FILE...]", "[FILE]" or nothing. Parsing enforces it.
  std::string_view summary;   ///< One line, without a full stop.
  std::string_view examples;  ///< Lines of at most 78 columns, each with its line end.
  std::string_view details;   ///< Lines of at most 80 columns, each with its line end.
  Flags flags;
  int (*run)(const Arguments&);
};

/// A parsed command line. Asking for a flag that was not given, or that the command does not have, returns
/// nothing. A value that the flag does not allow throws UsageError.
class Arguments {
 public:
  Arguments(const Command& command, const std::vector<std::string>& words);

  [[nodiscard]] bool has(std::string_view flag) const { return values_.find(flag) != values_.end(); }

  [[nodiscard]] std::string_view command_name() const { return command_.name; }

  /// Throws UsageError if `flag` was given without `other`.
  void require_with(std::string_view flag, std::string_view other) const;

  /// If the flag has a list of choices, the value has been checked against it.
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;

  /// Every value of a flag that may be repeated; `text` gives the last.
  [[nodiscard]] std::vector<std::string> texts(std::string_view flag) const;

  /// The same, with each value split at its commas.
  [[nodiscard]] std::vector<std::string> list(std::string_view flag) const;

  /// Looks the flag's value up in `choices`. Returns nothing if it is not there, which happens where two
  /// commands give one flag different choices.
  template <class Value, std::size_t count>
  [[nodiscard]] std::optional<Value> choice(std::string_view flag,
                                            const Choice<Value> (&choices)[count]) const {
    const std::optional<std::string> name = text(flag);
    for (const Choice<Value>& entry : choices) {
      if (name == entry.name) return entry.value;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::uint64_t> number(
      std::string_view flag, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;

  [[nodiscard]] std::optional<int> small_number(std::string_view flag, int least, int most) const;

  /// A time above 0, which may have a fraction.
  [[nodiscard]] std::optional<double> seconds(std::string_view flag) const;

  /// The file names as they were given.
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

  /// The file names, or "-" if there are none. Throws UsageError rather than wait for input from a terminal.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  const Command& command_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> files_;
};

// Help pages, and suggestions for mistyped words.

/// Every flag that the command accepts, including `--help`.
Flags all_flags(const Command& command);

/// Those of them that the help shows.
Flags listed_flags(const Command& command);

/// The words of a value such as "line|grid". Empty for any other kind of flag.
std::vector<std::string_view> choices_of(const Flag& flag);

std::string usage_line(const Command& command);
std::string command_help(const Command& command);
std::string overview(const std::vector<Command>& commands);

/// "; did you mean 'PREFIXword'?" with the closest of `known`, or nothing if none is close.
std::string suggest(std::string_view typed, const std::vector<std::string_view>& known,
                    std::string_view prefix = {});

}  // namespace dlx::batch
