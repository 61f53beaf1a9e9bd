// The command's tables, in the languages of man, bash and zsh.
#pragma once

#include <string>
#include <string_view>

namespace dlx::batch {

std::string manual_page(std::string_view version);
std::string bash_completion();
std::string zsh_completion();

}  // namespace dlx::batch
