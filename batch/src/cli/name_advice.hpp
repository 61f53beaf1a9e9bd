// A name chooses the compression, so users may expect it to choose the format too.
#pragma once

#include <dlx/batch/files.hpp>
#include <string>

namespace dlx::batch {

// Each of these gives a sentence for the user, or nothing.

/// For a name such as f.npy or f.pdf, which promises something that is not text.
std::string advise_on_binary_name(const std::string& output);

/// For a name such as f.csv, where the format was left to default to another.
std::string advise_on_format_name(const std::string& output, Format format, bool has_input);

}  // namespace dlx::batch
