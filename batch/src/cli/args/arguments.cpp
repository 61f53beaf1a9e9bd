// Parses a command line with Boost.Program_options, and checks the values itself, because Boost would
// wrap -1 around to a huge unsigned number.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <sstream>

#include "cli/args/command.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

namespace po = boost::program_options;
using sudoku::text::to_number;

std::string unknown_flag_message(const Command& command, std::string_view typed) {
  typed = typed.substr(0, typed.find('='));
  std::vector<std::string_view> names;
  for (const Flag& flag : all_flags(command)) names.push_back(flag.name);
  const std::string_view name = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  return fmt::format("unknown flag '{}'{}", typed, suggest(name, names, "--"));
}

std::vector<po::option> parse(const Command& command, const std::vector<std::string>& words) {
  po::options_description description;
  for (const Flag& flag : all_flags(command)) {
    std::string names(flag.name);
    if (flag.letter != 0) names += {',', flag.letter};
    description.add_options()(names.c_str(), new po::untyped_value(flag.value.empty()));
  }
  try {
    // Boost's guessing accepts abbreviated flags, so any new flag could break somebody's script.
    constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    throw UsageError(unknown_flag_message(command, error.get_option_name()));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

void check_choice(const Command& command, std::string_view name, std::string_view value) {
  const auto flag = std::ranges::find(command.flags, name, &Flag::name);
  if (flag == command.flags.end()) return;
  const std::vector<std::string_view> choices = choices_of(*flag);
  if (choices.empty() || std::ranges::find(choices, value) != choices.end()) return;
  throw UsageError(
      fmt::format("--{} takes {}, not '{}'{}", name, flag->value, value, suggest(value, choices)));
}

}  // namespace

Flags join(std::initializer_list<Flags> lists) {
  Flags flags;
  for (const Flags& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

Arguments::Arguments(const Command& command, const std::vector<std::string>& words) : command_(command) {
  for (const po::option& option : parse(command, words)) {
    const std::string value = option.value.empty() ? "" : option.value[0];
    if (option.position_key >= 0) {
      files_.push_back(value);
      continue;
    }
    const bool lacks_value = !option.value.empty() && (value.empty() || value.starts_with("--"));
    refuse_if(lacks_value, "--{} needs a value", option.string_key);
    values_[option.string_key].push_back(value);
    check_choice(command, option.string_key, value);
  }
  const bool takes_many = command.operands.find("...") != std::string_view::npos;
  const std::size_t most = command.operands.empty() ? 0 : 1;
  if (!takes_many && files_.size() > most) {
    throw UsageError(fmt::format("unexpected argument '{}': dlx {} reads {}", files_[most], command.name,
                                 most == 0 ? "no file" : "only one file"));
  }
}

void Arguments::require_with(std::string_view flag, std::string_view other) const {
  refuse_if(has(flag) && !has(other), "--{} needs --{}", flag, other);
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  const auto found = values_.find(flag);
  // The last one wins, so that a flag in a shell alias can be overridden.
  return found == values_.end() ? std::nullopt : std::optional(found->second.back());
}

std::vector<std::string> Arguments::texts(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::vector<std::string> Arguments::list(std::string_view flag) const {
  std::vector<std::string> words;
  for (const std::string& value : texts(flag)) {
    std::istringstream in(value);
    for (std::string word; std::getline(in >> std::ws, word, ',');) words.push_back(word);
  }
  return words;
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  const std::optional<std::uint64_t> number = to_number<std::uint64_t>(*value);
  if (number && *number >= least && *number <= most) return number;
  const std::string limit =
      most == std::numeric_limits<std::uint64_t>::max() ? " up" : fmt::format(" to {}", most);
  throw UsageError(fmt::format("--{} takes a whole number from {}{}, not '{}'{}", flag, least, limit, *value,
                               value->find(',') != std::string::npos ? "; leave out the commas" : ""));
}

std::optional<int> Arguments::small_number(std::string_view flag, int least, int most) const {
  const std::optional<std::uint64_t> value = number(flag, least, most);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<double> Arguments::seconds(std::string_view flag) const {
  constexpr double longest = 1e9;  // Much more would overflow a clock's count of nanoseconds.
  const std::optional<std::string> value = text(flag);
  if (!value) return std::nullopt;
  const std::optional<double> number = to_number<double>(*value);
  if (number && *number > 0) return std::min(*number, longest);
  throw UsageError(fmt::format("--{} takes a number of seconds above 0, not '{}'", flag, *value));
}

std::vector<std::string> Arguments::inputs() const {
  if (!files_.empty()) return files_;
  if (isatty(STDIN_FILENO) == 0) return {"-"};
  throw UsageError(
      fmt::format("no input: name a file, or give '-' to type or paste it\n{}", usage_line(command_)));
}

}  // namespace dlx::batch
