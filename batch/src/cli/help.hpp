// Help pages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace dlx::batch {

/// The command's flags, and `--help`.
Flags flags_with_help(const Command& command);

/// None unless the flag's value is a list such as "line|grid".
std::vector<std::string_view> choices_of(const Flag& flag);

std::string usage_line(const Command& command);
std::string command_help(const Command& command);
std::string overview();

}  // namespace dlx::batch
