// Suggestions for mistyped words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dlx::batch {

/// "; did you mean 'PREFIXword'?" with the closest of `known`, or nothing if none is close.
std::string suggest(std::string_view typed, const std::vector<std::string_view>& known,
                    std::string_view prefix = {});

}  // namespace dlx::batch
