// Help pages, and suggestions for mistyped words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/args/command.hpp"

namespace dlx::batch {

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
