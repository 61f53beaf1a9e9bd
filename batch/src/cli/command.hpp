// Subcommands and their flags, as data: parsing, help and suggestions all read the same tables.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "names/choices.hpp"

namespace dlx::batch {

inline constexpr int exit_fine = 0;
inline constexpr int exit_faults = 1;
inline constexpr int exit_failure = 2;

/// A mistake on the command line. Its message is followed by a pointer to the help.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Flag {
  std::string_view name;   ///< Without its dashes.
  std::string_view value;  ///< Empty for a switch; a placeholder such as "FILE"; or choices, "line|grid".
  std::string_view help;
  char letter = 0;
};

using Flags = std::vector<Flag>;

/// The lists, one after another.
Flags join(std::initializer_list<Flags> lists);

/// The two numbers of "2x3" or "2/7", which one of `separators` parts. What is not a number gives 0.
std::pair<std::uint32_t, std::uint32_t> number_pair(std::string_view text, std::string_view separators);

class Arguments;

struct Command {
  std::string_view name;
  std::string_view operands;  ///< "[FILE...]", "[FILE]" or nothing; parsing holds the user to it.
  std::string_view summary;   ///< One line, without a full stop.
  std::string_view details;  ///< Wrapped at 80 columns, with a line end after each line, as are the examples.
  std::string_view examples;
  Flags flags;
  int (*run)(const Arguments&);
};

/// Every subcommand, in the order of the help.
const std::vector<Command>& commands();

/// A parsed command line. A flag that is absent, or that the command lacks, gives nothing.
/// Everything here throws UsageError.
class Arguments {
 public:
  Arguments(const Command& command, const std::vector<std::string>& words);

  [[nodiscard]] bool has(std::string_view flag) const { return values_.find(flag) != values_.end(); }

  /// Where the flag has choices, it is one of them.
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;

  /// Every value of a flag that may be repeated; `text` gives the last.
  [[nodiscard]] std::vector<std::string> texts(std::string_view flag) const;

  /// What the flag's value means in this table; nothing for a name that only this command gives the flag.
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

  /// Above 0; fractions are allowed.
  [[nodiscard]] std::optional<double> seconds(std::string_view flag) const;

  /// The operands as they were given.
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

  /// The operands, or else "-" unless standard input is a terminal.
  [[nodiscard]] std::vector<std::string> inputs() const;

 private:
  const Command& command_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> files_;
};

}  // namespace dlx::batch
