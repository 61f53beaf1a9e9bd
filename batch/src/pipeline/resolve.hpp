// Derives an input's configuration from the options and the input's detected layout.
#pragma once

#include <optional>
#include <string>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// What the options tell format detection. Throws std::invalid_argument if the options contradict each other.
text::Hints hints_for(const Job& job, const Options& options);

/// For a job without input.
text::Layout layout_for(const text::Hints& hints);

/// `style` is that of the earlier inputs, if any. Throws std::runtime_error if this one does not fit it.
InputConfig resolve_config(const Job& job, const Options& options, std::string name, text::Layout layout,
                           const std::optional<OutputStyle>& style);

}  // namespace dlx::batch
